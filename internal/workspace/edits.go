package workspace

import (
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Edit is one commit's change to a file.
type Edit struct {
	// Before is the text that the commit replaced.
	Before []byte
	*step
}

// Rewind shows visit the edits of each file, newest first, until it returns false or the file's path begins. One walk
// of the history serves all files. A history that cannot be read shows nothing more.
func (s *Snapshot) Rewind(files []*File, visit func(*File, Edit) bool) {
	p := s.past
	if p.head == nil || len(files) == 0 {
		return
	}
	q, byPath := history.Query{From: p.head}, map[string]*File{}
	for _, f := range files {
		if p.committed().entry(f.RepoPath()) != nil {
			q.Paths, byPath[f.RepoPath()] = append(q.Paths, f.RepoPath()), f
		}
	}
	q.PassOver = func(name string, c *history.Commit) bool {
		st := p.stepOf(c)
		if st == nil {
			return false
		}
		item := source.Find(st.before, name)
		return item.Kind == history.File && visit(byPath[name], Edit{textOf(st.before, item), st})
	}
	_, _ = p.repo.Trace(q)
}
