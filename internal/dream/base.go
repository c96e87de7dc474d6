package dream

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
	"github.com/dreamcheck/dreamcheck/report"
)

// Base is a commit to compare with.
type Base struct {
	Commit history.ID
	Tree   *source.Watched
}

// CompareWith makes Run compare with a base, or say why it has none. Call it before Run, and once.
func (d *Dream) CompareWith(base Base, unavailable error) {
	if d.noBase = unavailable; unavailable == nil {
		d.base, d.baseSnapshot = base, d.Snapshot.Base(base.Tree)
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

func (d *Dream) compare(r *report.Report, base *Outcome) {
	if d.noBase = errors.Join(d.base.Tree.Err(), base.Crash); d.noBase != nil {
		if errors.Is(d.noBase, history.ErrMissing) && d.Repo != nil && d.Repo.Partial() {
			d.noBase = errors.New("the clone was made with a filter and lacks files of the base; clone without one")
		}
		return
	}
	s, change := d.Snapshot, d.Snapshot.Since(d.baseSnapshot)
	renames := map[string]string{}
	r.Compare(base.Report, func(name string) string {
		if _, known := renames[name]; !known {
			renames[name] = change.PathNow(name)
		}
		return renames[name]
	})
	// No commit holds an ignored file, so no change answers for one.
	r.Excuse(func(f report.Finding) bool { return f.Path != "" && s.Lookup(f.Path) == nil && s.Ignored(f.Path) })
	// A severity also rests on what surrounds a file. An old fault that only looks graver now is not the change's doing.
	touched := func(name string) bool { return name != "" && change.Edited(name) }
	r.Excuse(func(f report.Finding) bool {
		if f.Check == "broken-refs" {
			old, had := refs.Of(s).InBase(f.Path, f.Key())
			return (f.IsRaised() || old.IsUnknownRoute()) && (!had || !d.madeWorse(old, f, change))
		}
		return f.IsRaised() && f.Path != "" && !touched(f.Path) && !touched(f.Target)
	})
	r.Comparison.ConfigChanged = slices.ContainsFunc(d.configPaths(), change.Edited)
	for i, f := range r.Findings {
		if f.IsNew() {
			r.Findings[i].Cause = d.causeOf(f, change)
		}
	}
}

// madeWorse is asked of a link that did not work in the base either. The change answers for it if it took away
// the file that the link evidently meant, or made a living document of a record or a template.
func (d *Dream) madeWorse(old refs.Link, f report.Finding, change workspace.Change) bool {
	return old.To != nil && old.To != old.From && change.Removed(old.To.Path) ||
		role.Of(d.baseSnapshot, old.From) > role.Of(d.Snapshot, d.Snapshot.Lookup(f.Path))
}

func (d *Dream) configPaths() []string {
	if d.options.ConfigPath == "" {
		return config.FileNames()
	}
	abs, _ := filepath.Abs(d.options.ConfigPath) // a path that was just read has an absolute form
	rel, _ := filepath.Rel(d.Dir, abs)
	return []string{filepath.ToSlash(rel)}
}

// causeOf names what the change did elsewhere to bring a finding about, or nothing if it is in the file itself.
func (d *Dream) causeOf(f report.Finding, change workspace.Change) string {
	target := f.Target
	// A wikilink or a route names no path, but the base knows what it reached.
	if f.Check == "broken-refs" {
		if old, _ := refs.Of(d.Snapshot).InBase(f.Path, f.Key()); old.To != nil {
			target = old.To.Path
		}
	}
	switch {
	case target == "" || target == f.Path:
	case change.PathNow(target) == f.Path:
	case change.PathNow(target) != target:
		return "renamed " + target + " to " + change.PathNow(target)
	case change.Removed(target):
		return "deleted " + target
	case change.Edited(target):
		return "edited " + target
	}
	if before := change.PathBefore(f.Path); before != f.Path {
		return "moved this file from " + before
	}
	return ""
}
