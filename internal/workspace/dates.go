package workspace

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// errShallow names the cure, since the default checkout of a workflow is shallow.
var errShallow = errors.New("the clone is shallow, which hides when files changed; check out with fetch-depth: 0")

// traced remembers the answers of history walks.
type traced struct {
	mu      sync.Mutex
	answers map[string]history.Touch
	bounds  map[string]time.Time // for an Older answer, the bound that it holds for
	err     error
}

// trace walks the history once for the paths that have no answer yet. Unanswered paths read as hidden.
func (p *past) trace(cache *traced, q history.Query) (map[string]history.Touch, error) {
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.answers == nil {
		cache.answers, cache.bounds = map[string]history.Touch{}, map[string]time.Time{}
	}
	asked := q.Paths
	q.From, q.Paths = p.head, nil
	for _, name := range asked {
		if touch, ok := cache.answers[name]; !ok || touch.Outcome == history.Older && q.Since.Before(cache.bounds[name]) {
			q.Paths = append(q.Paths, name)
		}
	}
	if len(q.Paths) > 0 {
		found, err := p.repo.Trace(q)
		if err != nil {
			cache.err = err
		}
		for _, name := range q.Paths {
			cache.answers[name], cache.bounds[name] = found[name], q.Since
		}
	}
	answers := make(map[string]history.Touch, len(asked))
	for _, name := range asked {
		answers[name] = cache.answers[name]
	}
	return answers, cache.err
}

// Date is when a file last changed.
type Date struct {
	// Time is zero when the date is unknown, or older than was asked.
	Time time.Time
	// Unknown says why there is no date. It is nil for a date that is known or merely older.
	Unknown error
}

// Before reports whether the file is known to be unchanged since t, which is not before the bound asked for.
func (d Date) Before(t time.Time) bool { return d.Unknown == nil && d.Time.Before(t) }

// Dates returns, in one walk of the history, the time of the last commit that touched each file.
// A file with uncommitted changes, or outside git, has its time on disk. The walk ends at since, unless that is zero.
func (s *Snapshot) Dates(files []*File, since time.Time) []Date {
	p := s.past
	dates := make([]Date, len(files))
	var touches map[string]history.Touch
	unknown := p.unreadable
	if p.head != nil {
		paths := make([]string, len(files))
		for i, f := range files {
			paths[i] = f.RepoPath()
		}
		var err error
		unknown = errShallow
		if touches, err = p.trace(&p.dates, history.Query{Paths: paths, Since: since}); err != nil {
			unknown = fmt.Errorf("the history cannot be read: %w", err)
		}
	}
	uncommitted := parallel.Map(files, p.isUncommitted)
	for i, f := range files {
		switch touch := touches[f.RepoPath()]; {
		case uncommitted[i]:
			dates[i].Time = p.disk.Modified(f.RepoPath())
		case touch.Outcome == history.Found:
			dates[i].Time = touch.Commit.Time
		case touch.Outcome != history.Older:
			dates[i].Unknown = unknown
		}
	}
	return dates
}

// Date is Dates for one file, without a bound.
func (f *File) Date() Date { return f.snapshot.Dates([]*File{f}, time.Time{})[0] }

func (p *past) isUncommitted(f *File) bool {
	// Where the repository cannot be read, a time on disk may be only that of the checkout.
	if p.disk == nil || p.unreadable != nil && !errors.Is(p.unreadable, history.ErrNoCommits) {
		return false
	}
	name := f.RepoPath()
	if !p.disk.Tracks(name) {
		return !p.disk.Modified(name).IsZero()
	}
	if p.head == nil {
		return false
	}
	// A base's file is dated like the head's file of that path.
	if f.snapshot == p.base {
		f = p.base.twin.Lookup(f.Path)
	}
	committed := p.committed().entry(name)
	return f.IsRegular() && (committed == nil || committed.ID() != f.ID())
}

// entry finds a path from the repository root without following symlinks.
func (s *Snapshot) entry(repoPath string) *File {
	f := s.root
	for name := range strings.SplitSeq(repoPath, "/") {
		f = f.Child(name)
	}
	return f
}

// Log calls visit for each commit, newest first, until it returns false. The error says why
// the log may be incomplete. Outside git there are no commits and no error.
func (s *Snapshot) Log(visit func(*history.Commit) bool) error {
	p := s.past
	if p.head == nil {
		return p.unreadable
	}
	stopped := false
	err := p.repo.Log(p.head, func(c *history.Commit) bool {
		stopped = !visit(c)
		return !stopped
	})
	if err == nil && !stopped && p.repo.Shallow() {
		return errShallow
	}
	return err
}

// HistoryGap says why removals and renames may be unknown, or is nil when the whole history is there.
func (s *Snapshot) HistoryGap() error {
	switch p := s.past; {
	case p.repo == nil:
		return errors.New("the folder is not in a git repository")
	case p.head == nil:
		return p.unreadable
	case p.repo.Shallow():
		return errShallow
	}
	return nil
}

// InGit reports whether the snapshot is of a repository, so that nothing of it lies above its root.
func (s *Snapshot) InGit() bool { return s.past.repo != nil }

// HasCommits reports whether there is a history to ask.
func (s *Snapshot) HasCommits() bool { return s.past.head != nil }

func (s *Snapshot) atCommit(c *history.Commit) *Snapshot {
	return s.At(source.Tree(s.past.repo, c.Tree), c)
}
