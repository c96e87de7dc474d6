package searchindex

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxIndexedSize is the largest file that the engine indexes.
const maxIndexedSize = 1 << 20

// Index is a search index, with its rows matched to the files of a snapshot.
type Index struct {
	// Path is the index's own. It is empty for one that the environment names.
	Path string
	// Err says why it could not be read. The other fields are then empty.
	Err error
	// Expected are the Markdown files that the engine would index.
	Expected []*workspace.File
	// Gone are the paths of rows whose file no longer exists, sorted.
	Gone []string
	// HasVectors is false when no row has an embedding: the tables exist even when they are unused.
	HasVectors bool

	rows map[*workspace.File][]row
}

// Name is the index's path, or a description where it has none.
func (x *Index) Name() string { return cmp.Or(x.Path, "the search index") }

// Has reports whether a file has a row.
func (x *Index) Has(f *workspace.File) bool { return len(x.rows[f]) > 0 }

// IsEmbedded reports whether a file has an embedding.
func (x *Index) IsEmbedded(f *workspace.File) bool {
	return slices.ContainsFunc(x.rows[f], func(r row) bool { return r.embedded })
}

// Differs reports whether the index has the file's body, and only in another form.
// Rows from intake hold the text that was submitted, not the file, and prove nothing.
func (x *Index) Differs(f *workspace.File) bool {
	proves, body := false, bodyHash(f.Text())
	for _, r := range x.rows[f] {
		pathHash := sha256.Sum256([]byte(r.path))
		if r.isIngested() || r.id == hex.EncodeToString(pathHash[:16]) {
			if proves = true; r.body == body {
				return false
			}
		}
	}
	return proves
}

func (r row) isIngested() bool { return strings.HasPrefix(r.id, "ws:") }

func bodyHash(text []byte) [32]byte {
	return sha256.Sum256(bytes.TrimSpace(bytes.ReplaceAll(markdown.New(text).Body(), []byte("\r\n"), []byte("\n"))))
}

// Of returns the indexes of the checked folder and of its knowledge bases. They are usually git-ignored.
func Of(s *workspace.Snapshot) []*Index { return indexesOf(s) }

var indexesOf = workspace.Fact(func(s *workspace.Snapshot) []*Index {
	if s.Dir() == nil {
		return nil
	}
	if file := s.Outside().SearchIndex; file != "" {
		db := database{file: file}
		if _, err := os.Stat(file + "-wal"); err == nil {
			db.log = file + "-wal"
		}
		rows, err := db.read()
		return []*Index{match(s, s.Dir(), "", rows, err)}
	}
	configured := map[*workspace.File]string{s.Dir(): ""}
	for _, b := range nodes.Of(s).All {
		configured[b.Root] = b.Config.Value.Get("engine", "index_db").Text()
	}
	var all []*Index
	for _, root := range slices.SortedFunc(maps.Keys(configured), func(a, b *workspace.File) int { return strings.Compare(a.Path, b.Path) }) {
		for _, name := range []string{".optimal/index.db", configured[root], ".system/index.db"} {
			if f := s.Local().Lookup(path.Join(root.Path, name)); f.IsRegular() {
				rows, err := readFile(f)
				all = append(all, match(s, root, f.Path, rows, err))
				break
			}
		}
	}
	return all
})

func readFile(f *workspace.File) ([]row, error) {
	if db := (database{file: f.OSPath()}); db.file != "" {
		if log := f.Parent.Child(f.Name + "-wal"); log.IsRegular() {
			db.log = log.OSPath()
		}
		return db.read()
	}
	data, err := f.Read() // it is in a commit, and SQLite needs a file
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp("", "dreamcheck-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is only a copy
	if _, err = file.Write(data); errors.Join(err, file.Close()) != nil {
		return nil, errors.New("it cannot be copied to a temporary file")
	}
	return database{file: file.Name()}.read()
}

func match(s *workspace.Snapshot, root *workspace.File, name string, rows []row, err error) *Index {
	x := &Index{Path: name, Err: err, rows: map[*workspace.File][]row{}}
	if err != nil {
		return x
	}
	prefix, onlySignals := oldRoot(root, rows), len(rows) > 0
	for _, r := range rows {
		onlySignals, x.HasVectors = onlySignals && r.isIngested(), x.HasVectors || r.embedded
		rel, ok := strings.CutPrefix(slashed(r.path), prefix)
		if f := root.Lookup(rel); ok && f != nil {
			x.rows[f] = append(x.rows[f], r)
		} else if gone := path.Join(root.Path, rel); ok && s.Local().Lookup(gone) == nil && !s.Ignored(gone) {
			x.Gone = append(x.Gone, gone)
		}
	}
	slices.Sort(x.Gone)
	x.Gone = slices.Compact(x.Gone)
	for _, f := range s.Documents() {
		if isIndexable(root, f) && (!onlySignals || nodes.Of(s).Locate(f).Kind == nodes.Signal) {
			x.Expected = append(x.Expected, f)
		}
	}
	return x
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// oldRoot infers where the folder lay on the machine that indexed it: the prefix that maps most rows onto files.
func oldRoot(root *workspace.File, rows []row) string {
	votes := map[string]int{}
	for _, r := range rows {
		name := slashed(r.path)
		for start := 0; start < len(name); start++ {
			if (start == 0 || name[start-1] == '/') && name[start] != '/' && root.Lookup(name[start:]).IsRegular() {
				votes[name[:start]]++
			}
		}
	}
	best := ""
	for _, prefix := range slices.Sorted(maps.Keys(votes)) {
		if votes[prefix] > votes[best] {
			best = prefix
		}
	}
	return best
}

// isIndexable mirrors the engine's own rules.
func isIndexable(root, f *workspace.File) bool {
	if !root.Holds(f) || path.Ext(f.Name) != ".md" || nodes.IsSummary(f) || len(f.Text()) == 0 || len(f.Text()) > maxIndexedSize {
		return false
	}
	for ; f != root; f = f.Parent {
		hidden := f.Name[0] == '.' || f.Name[0] == '_' && f.Name != "_memories" && f.Name != "_skills"
		if hidden || slices.Contains([]string{"node_modules", "engine", "tasks", "tools"}, f.Name) {
			return false
		}
	}
	return true
}
