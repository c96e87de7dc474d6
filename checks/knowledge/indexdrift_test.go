package knowledge_test

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

const base = "-- .gitignore --\n.optimal/\n-- 01-a/context.md --\n---\nkind: x\n---\nFacts\n-- 01-a/signals/2026-05-02-x.md --\nEvent\n-- _drafts/d.md --\nNot indexed\n"

func fullRow(name, content string) string {
	sum := sha256.Sum256([]byte("/home/kb/" + name))
	return fmt.Sprintf("INSERT INTO contexts VALUES ('%x', '/home/kb/%s', '%s');", sum[:16], name, content)
}

func TestSearchIndex(t *testing.T) {
	const table = "CREATE TABLE contexts (id, path, content);"
	facts, event := fullRow("01-a/context.md", "---\nkind: old\n---\n\nFacts"), fullRow("01-a/signals/2026-05-02-x.md", "Event")
	for name, c := range map[string]struct {
		sql  string
		want []string
	}{
		"in step": {facts + event + "INSERT INTO contexts VALUES ('n', NULL, 'no path');", nil},
		"drifted": {fullRow("01-a/context.md", "Old facts") + fullRow("01-a/gone.md", "x"), []string{
			"error index-drift 01-a/context.md has changed", "error index-drift 01-a/gone.md is in the search index, but",
			"error index-drift 01-a/signals/2026-05-02-x.md is not in the search index",
		}},
		"only ingested signals":   {"INSERT INTO contexts VALUES ('ws:0:x', 'C:\\kb\\01-a\\signals\\2026-05-02-x.md', 'Event');", nil},
		"intake text is no proof": {facts + "INSERT INTO contexts VALUES ('made-up', '/home/kb/01-a/signals/2026-05-02-x.md', 'As typed');", nil},
	} {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.NewGit(t, 1, base+"-- .optimal/index.db | sql --\n"+table+c.sql)
			r := checktest.Run(t, repo.Dir, "index-drift", "embeddings")
			checktest.Want(t, r.Findings, c.want...)
			if checktest.Check(t, r, "index-drift").State == report.Skipped || checktest.Check(t, r, "embeddings").Reason != "no vector store" {
				t.Errorf("checks: %+v", r.Checks)
			}
		})
	}
}

func TestRowsInTheWriteAheadLogCountAndNothingIsWritten(t *testing.T) {
	repo := testrepo.New(t, base+"-- .optimal/index.db | sql --\nPRAGMA journal_mode=WAL; CREATE TABLE contexts (id, path, content);"+fullRow("01-a/context.md", "Facts"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift").Findings, "error index-drift 01-a/signals/2026-05-02-x.md is not")
	if entries, _ := os.ReadDir(repo.Path(".optimal")); len(entries) != 1 {
		t.Errorf("side files were left: %v", entries)
	}
	db, err := sql.Open("sqlite", repo.Path(".optimal/index.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	if _, err := db.Exec(fullRow("01-a/signals/2026-05-02-x.md", "Event")); err != nil {
		t.Fatal(err)
	}
	before := repo.Read(".optimal/index.db") + repo.Read(".optimal/index.db-wal")
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift").Findings)
	if repo.Read(".optimal/index.db")+repo.Read(".optimal/index.db-wal") != before {
		t.Error("the index changed")
	}
}

func TestUnusableIndex(t *testing.T) {
	corrupt := testrepo.New(t, base+"-- .optimal/index.db --\n"+strings.Repeat("not a database\n", 100))
	checktest.Want(t, checktest.Run(t, corrupt.Dir, "index-drift", "broken-refs").Findings, "warn index-drift .optimal/index.db cannot be read as a search index:")
	for _, layout := range []string{
		"CREATE TABLE other (x);",
		"CREATE VIEW contexts AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, 'a' path, '' content FROM n;",
	} {
		repo := testrepo.New(t, base+"-- .optimal/index.db | sql --\n"+layout)
		if c := checktest.Check(t, checktest.Run(t, repo.Dir), "index-drift"); c.State != report.Skipped || !strings.Contains(c.Reason, ".optimal/index.db has an unknown layout") {
			t.Errorf("got %+v", c)
		}
	}
}

// A checkout may hold the log without the shared memory beside it, in a folder that cannot be written.
func TestAWriteAheadLogAlone(t *testing.T) {
	live := testrepo.New(t, "-- index.db | sql --\nPRAGMA journal_mode=WAL; CREATE TABLE contexts (id, path, content);"+fullRow("01-a/context.md", "Facts"))
	db, err := sql.Open("sqlite", live.Path("index.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	if _, err := db.Exec(fullRow("01-a/gone.md", "x")); err != nil {
		t.Fatal(err)
	}
	repo := testrepo.New(t, base)
	for _, name := range []string{"index.db", "index.db-wal"} {
		repo.Write(".optimal/"+name, live.Read(name))
	}
	if err := os.Chmod(repo.Path(".optimal"), 0o555); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(repo.Path(".optimal"), 0o755) })
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift").Findings, "error index-drift 01-a/gone.md is in the search index,", "error index-drift 01-a/signals/2026-05-02-x.md is not")
	if entries, _ := os.ReadDir(repo.Path(".optimal")); len(entries) != 2 {
		t.Errorf("the folder now holds %v", entries)
	}
}
