package workspace

import (
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// past answers questions about history. A head and its base share one, so both see the same dates.
type past struct {
	*committedPast
	uncommitted func() *step // from the head commit to the work
	base        *Snapshot    // nil without one
	sinceBase   *step
	// committedLine ends at the base, or else at the head commit. ownLine leads on from there to the work.
	committedLine, ownLine func() *Timeline
}

// committedPast is the part that no edit changes. Every state of the work shares it.
type committedPast struct {
	repo       *history.Repo
	head       *history.Commit // nil without history
	unreadable error           // why a repository has no head
	disk       *source.Folder  // nil for a commit
	workTree   *Snapshot       // of that folder

	committed       func() *Snapshot // the head commit
	dates, presence traced
	steps           sync.Map // commit id to *step
}

func newPast(s *Snapshot, repo *history.Repo, head *history.Commit, disk *source.Folder) *past {
	c := &committedPast{repo: repo, head: head, disk: disk}
	c.committed = sync.OnceValue(func() *Snapshot { return s.atCommit(c.head) })
	return c.leadingTo(s, sync.OnceValue(func() *Timeline { return s.lineTo(c.head) }))
}

func (c *committedPast) leadingTo(s *Snapshot, committedLine func() *Timeline) *past {
	return &past{
		committedPast: c, committedLine: committedLine, ownLine: sync.OnceValue(s.lineOfWork),
		uncommitted: sync.OnceValue(func() *step { return newStep(source.Tree(c.repo, c.head.Tree), s.source, "") }),
	}
}

// of returns the past of another state of the work, which has the same commits and the same base.
func (p *past) of(other *Snapshot) *past {
	own := p.leadingTo(other, p.committedLine)
	if p.base != nil {
		own.compareWith(p.base, other)
	}
	return own
}

func (p *past) compareWith(base, head *Snapshot) {
	p.base, p.sinceBase = base, newStep(base.source, head.source, "")
}
