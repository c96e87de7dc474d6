package dream

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
	"github.com/dreamcheck/dreamcheck/report"
)

// Replay checks the latest commits of the checked-out branch, oldest first, straight from git. Each is judged
// at its own time, with today's configuration and no local state.
func (d *Dream) Replay(limit int) (*report.History, error) {
	if d.Head == nil {
		return nil, fmt.Errorf("there is no history to replay: %w", d.Snapshot.HistoryGap())
	}
	h := &report.History{}
	// One commit more than asked for gives the oldest something to have changed from.
	commits := []*history.Commit{d.Head}
	for c := d.Head; len(commits) <= limit && len(c.Parents) > 0; commits = append(commits, c) {
		parents, err := d.Repo.Parents(c)
		if err != nil || parents == nil {
			h.Gap = cmp.Or(err, d.Snapshot.HistoryGap()).Error()
			break
		}
		c = parents[0]
	}
	previous := d.Snapshot
	for i, c := range slices.Backward(commits) {
		tree := source.Watch(source.Tree(d.Repo, c.Tree))
		s, then := previous.At(tree, c), *d
		then.options.Now = c.Time
		outcome := then.check(s, nil)
		if outcome.Crash != nil {
			return nil, outcome.Crash
		}
		s.Forget()
		previous, outcome.Report.Commit = s, c.ID.String()
		h.Add(outcome.Report, c.Subject(), i < limit, tree.Err())
	}
	return h, nil
}
