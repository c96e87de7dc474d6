package dream

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Base is a commit to compare with.
type Base struct {
	Commit history.ID
	Tree   *source.Watched
}

// CompareWith makes Run compare with a base, or say why it has none. Call it before Run, and once.
func (d *Dream) CompareWith(base Base, unavailable error) {
	if d.noBase = unavailable; unavailable == nil {
		d.base, d.baseSnapshot = base, d.Snapshot.Base(base.Commit, base.Tree)
	}
}

// MergeBase finds in the clone where the checked-out commit left a revision.
func (d *Dream) MergeBase(revision string) (*history.Commit, error) {
	if d.Head == nil {
		return nil, d.Snapshot.HistoryGap()
	}
	other, err := d.Repo.Resolve(revision)
	if err != nil {
		if remote, remoteErr := d.Repo.Resolve("origin/" + revision); remoteErr == nil {
			other, err = remote, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return d.Repo.MergeBase(d.Head, other)
}

// openBase takes the base from the clone. Only a clone that lacks it is no fault of the caller.
func (d *Dream) openBase(revision string) error {
	c, err := d.MergeBase(revision)
	switch {
	case err == nil:
		d.CompareWith(Base{c.ID, source.Watch(source.Tree(d.Repo, c.Tree))}, nil)
	case d.Head != nil && d.Repo.Shallow() && errors.Is(err, history.ErrMissing):
		d.CompareWith(Base{}, fmt.Errorf("the clone is shallow and lacks %s; fetch more history", revision))
	case d.Repo != nil && d.Head == nil:
		d.CompareWith(Base{}, err)
	default:
		return fmt.Errorf("cannot compare with %s: %w", revision, err)
	}
	return nil
}

// checkBase uses the same configuration, clock and dates as the head, so that only the change makes a difference.
func (d *Dream) checkBase(inScope func(string) bool) *Outcome {
	if head := inScope; head != nil {
		change := d.Snapshot.Since(d.baseSnapshot)
		inScope = func(name string) bool { return head(name) || head(change.PathNow(name)) }
	}
	base := d.check(d.baseSnapshot, inScope)
	base.Report.Commit = d.base.Commit.String()
	quote(base.Report, d.baseSnapshot, d.options.Suites, false)
	return base
}

func (d *Dream) compare(head, base *Outcome, inScope func(string) bool) {
	if d.noBase = errors.Join(d.base.Tree.Err(), base.Crash); d.noBase != nil {
		if errors.Is(d.noBase, history.ErrMissing) && d.Repo != nil && d.Repo.Partial() {
			d.noBase = errors.New("the clone was made with a filter and lacks files of the base; clone without one")
		}
		return
	}
	r := head.Report
	c := &change{Change: d.Snapshot.Since(d.baseSnapshot), head: d.Snapshot, hider: newHider(head), renames: map[string]string{}}
	r.Compare(base.Report, c)
	for i, f := range r.Findings {
		if f.IsNew() {
			r.Findings[i].Cause = c.causeOf(f)
		}
	}
	d.countLoweredByRole(head, c.Change)
	if r.Comparison.ConfigChanged = slices.ContainsFunc(d.configPaths(), c.Edited); r.Comparison.ConfigChanged {
		r.Comparison.Silence(byConfiguration, d.countSilencedByConfig(head, inScope))
	}
}

func (d *Dream) configPaths() []string {
	if d.options.ConfigPath == "" {
		return config.FileNames()
	}
	abs, _ := filepath.Abs(d.options.ConfigPath) // a path that was just read has an absolute form
	rel, _ := filepath.Rel(d.Dir, abs)
	return []string{filepath.ToSlash(rel)}
}

// CompareWithFork takes as the base where the checked-out branch left the default one. On that branch, or without one, it is HEAD.
func (d *Dream) CompareWithFork() error {
	branch := d.Snapshot.Home().DefaultBranch
	var fork *history.Commit
	for _, revision := range []string{branch, "origin/" + branch} { // either may lag behind the other
		c, err := d.MergeBase(revision)
		if err == nil && fork != nil {
			if common, _ := d.Repo.MergeBase(fork, c); common == nil || common.ID != fork.ID {
				continue
			}
		}
		if err == nil {
			fork = c
		}
	}
	if fork == nil {
		return d.openBase("HEAD")
	}
	return d.openBase(fork.ID.String())
}
