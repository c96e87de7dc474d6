package workspace

import (
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Edit is one change to a file.
type Edit struct {
	// Before is the text that it replaced.
	Before []byte
	*step
}

// Rewind shows visit the edits of each file, newest first, until it returns false or the file's path begins. Uncommitted work
// is an edit like any other. One walk of the history serves all files. A history that cannot be read shows nothing more.
func (s *Snapshot) Rewind(files []*File, visit func(*File, Edit) bool) {
	p := s.past
	if p.head == nil {
		return
	}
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
