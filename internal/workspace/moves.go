package workspace

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// maxRenames bounds a chain of renames, which may be a loop.
const maxRenames = 8

// step is one change: a commit, the uncommitted work, or everything since a base.
type step struct {
	commit string // abbreviated; empty for the other two
	before source.Source
	diff   func() *source.Diff
}

func newStep(before, after source.Source, commit string) *step {
	return &step{commit, before, sync.OnceValue(func() *source.Diff { return source.Compare(before, after) })}
}

// When ends a sentence with the commit, as " in 3f2a1c9". It is empty for a change that is
// uncommitted, or known only from the base.
func (st *step) When() string {
	if st.commit == "" {
		return ""
	}
	return " in " + st.commit
}

// Removal is how a path that once existed went away.
type Removal struct {
	// Now is where renames have taken the file. It is nil if the file was deleted.
	Now *File
	*step
}

// TextBefore returns what a file held just before the change, even if that renamed it.
func (st *step) TextBefore(f *File) []byte {
	item := source.Find(st.before, f.RepoPath())
	if item.Kind == history.Absent {
		if origin := st.diff().Origin(f.RepoPath()); origin != "" {
			item = source.Find(st.before, origin)
		}
	}
	return textOf(st.before, item)
}

func textOf(src source.Source, item source.Item) []byte {
	if item.Kind != history.File {
		return nil
	}
	raw, _ := src.Read(item) // what cannot be read held nothing that can be proved
	return textfile.Decode(raw)
}

// Moves says, for the missing paths that git knew, when each was removed and where it went; and for the files
// that were renamed to their present path, the path before that. One walk of the history serves both.
func (s *Snapshot) Moves(missing []string, files []*File) (map[string]Removal, map[*File]Origin) {
	var all []string
	for _, name := range missing {
		if s.isInRepository(name) {
			all = append(all, s.RepoPath(name))
		}
	}
	for _, f := range files {
		all = append(all, f.RepoPath())
	}
	s.past.touches(all)
	return s.removals(missing), s.origins(files)
}

func (s *Snapshot) isInRepository(name string) bool {
	repoPath := s.RepoPath(name)
	return repoPath != "." && !strings.HasPrefix(repoPath+"/", "../")
}

func (s *Snapshot) removals(paths []string) map[string]Removal {
	removals := map[string]Removal{}
	following := map[string][]string{} // a repository path, and the paths asked about that led to it
	for _, name := range paths {
		if repoPath := s.RepoPath(name); s.isInRepository(name) {
			following[repoPath] = append(following[repoPath], name)
		}
	}
	for range maxRenames {
		next := map[string][]string{}
		for repoPath, st := range s.lastSteps(slices.Collect(maps.Keys(following)), (*source.Diff).Removed) {
			to := st.diff().Destination(repoPath)
			var now *File
			if to != "" {
				if now = s.Lookup(s.relative(to)); now == nil {
					next[to] = append(next[to], following[repoPath]...)
				}
			}
			for _, name := range following[repoPath] {
				removal, seen := removals[name]
				if !seen {
					removal = Removal{step: st}
				}
				removal.Now = now
				removals[name] = removal
			}
		}
		following = next
	}
	return removals
}

// Origin is a path that a file had before a rename.
type Origin struct {
	Path string
	*step
}

func (s *Snapshot) origins(files []*File) map[*File]Origin {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.RepoPath()
	}
	steps := s.lastSteps(paths, (*source.Diff).Added)
	origins := map[*File]Origin{}
	for _, f := range files {
		if st := steps[f.RepoPath()]; st != nil {
			if from := st.diff().Origin(f.RepoPath()); from != "" {
				origins[f] = Origin{s.relative(from), st}
			}
		}
	}
	return origins
}

func (p *past) touches(paths []string) map[string]history.Touch {
	if p.head == nil {
		return nil
	}
	// A history that cannot be read explains nothing; the findings stand without it.
	touches, _ := p.trace(&p.presence, history.Query{Paths: paths, Presence: true})
	return touches
}

// lastSteps finds, for each path, the latest change of which happened is true.
func (s *Snapshot) lastSteps(paths []string, happened func(*source.Diff, string) bool) map[string]*step {
	p, steps := s.past, map[string]*step{}
	touches := p.touches(paths)
	for i, st := range parallel.Map(paths, func(name string) *step {
		var candidates []*step
		if p.head != nil && p.disk != nil && (p.committed().entry(name) == nil) != (s.entry(name) == nil) {
			candidates = append(candidates, p.uncommitted())
		}
		if touch := touches[name]; touch.Outcome == history.Found {
			candidates = append(candidates, p.stepOf(touch.Commit))
		}
		if p.base != nil && (p.base.entry(name) == nil) != (s.entry(name) == nil) {
			candidates = append(candidates, p.sinceBase)
		}
		if i := slices.IndexFunc(candidates, func(st *step) bool { return st != nil && happened(st.diff(), name) }); i >= 0 {
			return candidates[i]
		}
		return nil
	}) {
		if st != nil {
			steps[paths[i]] = st
		}
	}
	return steps
}

// stepOf returns nil for a first commit, which renames and removes nothing.
func (p *past) stepOf(c *history.Commit) *step {
	parents, err := p.repo.Parents(c)
	if err != nil || len(parents) == 0 {
		return nil
	}
	st, _ := p.steps.LoadOrStore(c.ID, newStep(source.Tree(p.repo, parents[0].Tree), source.Tree(p.repo, c.Tree), history.Short(c.ID)))
	return st.(*step)
}
