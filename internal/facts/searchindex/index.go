// Package searchindex reads the SQLite search index of a node knowledge base, without changing it.
package searchindex

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// readTimeout ends a query on a database that was built never to answer.
const readTimeout = 30 * time.Second

// ErrLayout means that the file is a sound database, but not an index that dreamcheck knows.
var ErrLayout = errors.New("it has no contexts table with id, path and content")

// row is one entry of the index.
type row struct {
	id, path string
	body     [32]byte
	embedded bool
}

// database is where the files lie. log is empty when there is no write-ahead log.
type database struct{ file, log string }

// read opens the file as immutable, since a read-only connection would leave side files behind. That mode
// misses the rows in a write-ahead log, so a database with one is read from a copy.
func (d database) read() (rows []row, err error) {
	options := "?mode=ro&immutable=1"
	if d.log != "" {
		dir, err := os.MkdirTemp("", "dreamcheck-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }() // it is only a copy
		copied := filepath.Join(dir, "index.db")
		if err := errors.Join(copyFile(d.file, copied), copyFile(d.log, copied+"-wal")); err != nil {
			return nil, err
		}
		d.file, options = copied, ""
	}
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(d.file)}).EscapedPath()+options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	return query(ctx, db)
}

func query(ctx context.Context, db *sql.DB) ([]row, error) {
	has, err := columns(ctx, db)
	if err != nil {
		return nil, err
	}
	if !has["contexts.id"] || !has["contexts.path"] || !has["contexts.content"] {
		return nil, ErrLayout
	}
	embedded := "0"
	if has["vectors.context_id"] {
		embedded += " OR id IN (SELECT context_id FROM vectors)"
	}
	if has["chunks.id"] && has["chunks.signal_id"] && has["chunk_embeddings.chunk_id"] {
		embedded += " OR id IN (SELECT signal_id FROM chunks JOIN chunk_embeddings ON chunk_id = chunks.id)"
	}
	var rows []row
	err = each(ctx, db, fmt.Sprintf("SELECT coalesce(id, ''), path, coalesce(content, ''), coalesce(%s, 0) FROM contexts WHERE path <> '' ORDER BY path, id", embedded),
		func(result *sql.Rows) error {
			var r row
			var content []byte
			err := result.Scan(&r.id, &r.path, &content, &r.embedded)
			r.body = bodyHash(content)
			rows = append(rows, r)
			return err
		})
	return rows, err
}

// columns lists "table.column" for the real tables of interest. A view could run anything, and is not read.
func columns(ctx context.Context, db *sql.DB) (map[string]bool, error) {
	has := map[string]bool{}
	err := each(ctx, db, `SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.rootpage > 0 AND t.name IN ('contexts', 'vectors', 'chunks', 'chunk_embeddings')`,
		func(result *sql.Rows) error {
			var name string
			err := result.Scan(&name)
			has[strings.ToLower(name)] = true
			return err
		})
	return has, err
}

func each(ctx context.Context, db *sql.DB, statement string, scan func(*sql.Rows) error) error {
	result, err := db.QueryContext(ctx, statement)
	if err != nil {
		return err
	}
	for err == nil && result.Next() {
		err = scan(result)
	}
	return errors.Join(err, result.Err(), result.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	target, err := os.Create(to)
	if err == nil {
		_, err = io.Copy(target, source)
		err = errors.Join(err, target.Close())
	}
	return errors.Join(err, source.Close())
}
