package workspace

import (
	"iter"
	"maps"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Timeline is every state that a repository's files have had along first parents. Its paths start at the repository's root.
// A snapshot's own begins with the work that no commit holds, or with all that changed since its base.
type Timeline struct {
	// Earlier is the rest of a snapshot's own, which it shares with its base. It is nil in that rest.
	Earlier *Timeline
	byPath  map[string][]Version
	removed map[string][]Version // by the last name of the path
	facts   memo.Table
}

// Step is one change of a timeline.
type Step struct {
	// Age counts from 0 for the latest.
	Age    int
	commit *history.Commit // its last, if it has one
	isOpen bool            // it may go on after that commit
	tree   source.Source   // before it
	edits  []history.Edit
	owner  *Snapshot
	open   sync.Once
	before *Snapshot
	facts  memo.Table
}

// Version is what stood at a path just before a step changed it.
type Version struct {
	*history.Edit
	Step *Step
}

// Timeline reads the history once for all checks, and for a head and its base.
func (s *Snapshot) Timeline() *Timeline {
	if s == s.past.base {
		return s.past.committedLine()
	}
	return s.past.ownLine()
}

// lineTo returns the timeline that ends with a commit, which may be nil.
func (s *Snapshot) lineTo(last *history.Commit) *Timeline {
	t, repo := newTimeline(nil), s.past.repo
	if last != nil {
		for i, l := range repo.Line(last) {
			t.add(&Step{Age: i + 1, commit: l.Commit, tree: source.Tree(repo, l.Parent.Tree), owner: s}, l.Edits)
		}
	}
	return t
}

func (s *Snapshot) lineOfWork() *Timeline {
	p := s.past
	t, st := newTimeline(p.committedLine()), &Step{isOpen: true, owner: s}
	switch {
	case p.base != nil:
		st.commit, st.tree = p.head, p.base.source
	case p.head != nil && p.disk != nil:
		st.tree = source.Tree(p.repo, p.head.Tree)
	default:
		return t
	}
	t.add(st, source.EditsBetween(st.tree, s.source, filetype.IsWritten, s.identify))
	return t
}

// identify shares the reading of a file with the checks.
func (s *Snapshot) identify(item source.Item) history.ID {
	if f := s.entry(item.Path); f != nil && f.item == item {
		return f.ID()
	}
	return s.source.Identify(item)
}

func newTimeline(earlier *Timeline) *Timeline {
	return &Timeline{Earlier: earlier, byPath: map[string][]Version{}, removed: map[string][]Version{}}
}

func (t *Timeline) add(st *Step, edits []history.Edit) {
	st.edits = edits
	for i, e := range edits {
		v := Version{&edits[i], st}
		t.byPath[e.Path] = append(t.byPath[e.Path], v)
		if e.IsRemoval {
			t.removed[path.Base(e.Path)] = append(t.removed[path.Base(e.Path)], v)
		}
	}
}

// IsEmpty reports whether no change is known.
func (t *Timeline) IsEmpty() bool { return t == nil || len(t.byPath) == 0 && t.Earlier.IsEmpty() }

// Versions returns the earlier states of a path, newest first.
func (t *Timeline) Versions(name string) []Version {
	if t == nil {
		return nil
	}
	return joined(t.byPath[name], t.Earlier.Versions(name))
}

// Removed returns the files and folders of a name, in any folder, that were removed, newest first.
func (t *Timeline) Removed(name string) []Version {
	if t == nil {
		return nil
	}
	return joined(t.removed[name], t.Earlier.Removed(name))
}

func joined(newer, older []Version) []Version {
	if newer == nil {
		return older
	}
	if older == nil {
		return newer
	}
	return slices.Concat(newer, older)
}

// Own returns the versions of each path, leaving out Earlier.
func (t *Timeline) Own() iter.Seq2[string, []Version] { return maps.All(t.byPath) }

// TimelineFact is Fact for a timeline.
func TimelineFact[T any](compute func(*Timeline) T) func(*Timeline) T {
	return memo.Declare(func(t *Timeline) *memo.Table { return &t.facts }, compute)
}

// StepFact is Fact for a step.
func StepFact[T any](compute func(*Step) T) func(*Step) T {
	return memo.Declare(func(st *Step) *memo.Table { return &st.facts }, compute)
}

// Text returns a version's decoded content. It fails where the clone lacks it.
func (v Version) Text() ([]byte, error) {
	if v.Kind != history.File {
		return nil, nil
	}
	raw, err := v.Step.owner.past.repo.Blob(v.Was)
	return textfile.Decode(raw), err
}

// IsDir reports whether the version is a folder.
func (v Version) IsDir() bool { return v.Kind == history.Dir }

// Versions returns all that the step changed.
func (st *Step) Versions() iter.Seq[Version] {
	return func(yield func(Version) bool) {
		for i := range st.edits {
			if !yield(Version{&st.edits[i], st}) {
				return
			}
		}
	}
}

// Before returns the repository just before the step. Its files are read as they are asked for.
func (st *Step) Before() *Snapshot {
	st.open.Do(func() { st.before = newSnapshot(st.tree, st.owner.prefix) })
	return st.before
}

// Follows reports whether the step was committed after a time.
func (st *Step) Follows(t time.Time) bool { return !st.isOpen && st.commit.Time.After(t) }

// maxBlamed bounds the commits of a merged branch that Blame reads.
const maxBlamed = 300

// Blame returns the commit after which a version's file was no longer as isAsBefore says. Where the step is a merge, or
// several commits, that is one of its own. It is nil for work that is uncommitted, or that a shallow clone hides.
func (v Version) Blame(isAsBefore func(text []byte) bool) *history.Commit {
	repo, known := v.Step.owner.past.repo, map[history.ID]bool{}
	isChanged := func(c *history.Commit) bool {
		id := repo.At(c.Tree, v.Path).ID
		if _, ok := known[id]; !ok {
			var raw []byte
			if !id.IsZero() {
				raw, _ = repo.Blob(id) // what the clone lacks reads as empty
			}
			known[id] = !isAsBefore(textfile.Decode(raw))
		}
		return known[id]
	}
	c := v.Step.commit
	if c == nil || v.Step.isOpen && !isChanged(c) {
		return nil
	}
	if !v.Step.isOpen && len(c.Parents) == 1 {
		return c
	}
	for range maxBlamed {
		parents, _ := repo.Parents(c) // without them, the trail ends
		if len(parents) == 0 {
			break
		}
		i := slices.IndexFunc(parents, isChanged)
		if i < 0 {
			return c
		}
		c = parents[i]
	}
	if v.Step.isOpen {
		return nil
	}
	return v.Step.commit
}
