package workspace

import (
	"runtime"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Edit is one change to a file.
type Edit struct {
	// Before is the text that it replaced.
	Before []byte
	*step
}

// Rewind shows visit the edits of each file, newest first, until it returns false or the file's path begins. Uncommitted work
// is an edit like any other. A history that cannot be read shows nothing more. Each processor walks the history once for
// its share of the files, so visit may be called for two files at once.
func (s *Snapshot) Rewind(files []*File, visit func(*File, Edit) bool) {
	if s.past.head == nil || len(files) == 0 {
		return
	}
	share := (len(files)-1)/min(runtime.GOMAXPROCS(0), maxWalks) + 1
	parallel.Each(slices.Collect(slices.Chunk(files, share)), func(own []*File) { s.past.rewind(own, visit) })
}

// maxWalks bounds the work that walks beside each other repeat.
const maxWalks = 4

func (p *past) rewind(files []*File, visit func(*File, Edit) bool) {
	show := func(f *File, st *step) bool {
		item := source.Find(st.before, f.RepoPath())
		return item.Kind == history.File && visit(f, Edit{textOf(st.before, item), st})
	}
	q, byPath := history.Query{From: p.head}, map[string]*File{}
	for _, f := range files {
		if committed := p.committed().entry(f.RepoPath()); committed != nil && (committed.ID() == f.ID() || show(f, p.uncommitted())) {
			q.Paths, byPath[f.RepoPath()] = append(q.Paths, f.RepoPath()), f
		}
	}
	q.PassOver = func(name string, c *history.Commit) bool {
		st := p.stepOf(c)
		return st != nil && show(byPath[name], st)
	}
	if q.Paths != nil {
		_, _ = p.repo.Trace(q)
	}
}
