package history

import (
	"container/heap"
	"maps"
	"slices"
	"strings"
	"time"
)

// Outcome says how the search for a path's last change ended.
type Outcome uint8

// The outcomes of a trace.
const (
	// Hidden means that the search met the boundary of a shallow clone.
	Hidden Outcome = iota
	// Found means that Touch.Commit made the change.
	Found
	// Older means that nothing changed within the query's bounds.
	Older
	// Never means that no commit holds the path.
	Never
)

// Touch is the answer for one path.
type Touch struct {
	Outcome Outcome
	Commit  *Commit
}

// Query asks for the last change to some paths.
type Query struct {
	From *Commit
	// Paths are relative to the repository root, and may name folders.
	Paths []string
	// Presence counts only a path's appearance or disappearance as a change.
	Presence bool
	// Since ends the search at commits older than this. The zero time sets no bound.
	Since time.Time
	// PassOver, if set, sees each change that is found. Where it is true, the search goes on from the first parent.
	PassOver func(path string, c *Commit) bool
}

// Trace answers as `git log -1 -- PATH` would for each path, but in one walk. Like git, it hands a path
// to the first parent that has it unchanged, so a change is dated by its own commit and not by the merge.
func (r *Repo) Trace(q Query) (map[string]Touch, error) {
	t := &tracer{
		repo: r, trees: comparer{repo: r}, presence: q.Presence, passOver: q.PassOver, wanted: newTrie(q.Paths),
		answers: make(map[string]Touch, len(q.Paths)), waiting: map[ID]pathSet{},
	}
	all := make(pathSet, len(q.Paths))
	for _, path := range q.Paths {
		all[path] = struct{}{}
	}
	t.hand(q.From, all)
	ahead := r.sendScout(q.From, q.Since)
	defer ahead.recall()
	for len(t.queue) > 0 {
		ahead.follow()
		c := t.queue.pop()
		paths := t.waiting[c.ID]
		delete(t.waiting, c.ID)
		switch {
		case r.shallow[c.ID] && len(c.Parents) > 0:
			t.settle(paths, Touch{Outcome: Hidden})
		case c.Time.Before(q.Since):
			t.settle(paths, Touch{Outcome: Older})
		default:
			if err := t.step(c, paths); err != nil {
				return t.answers, err
			}
		}
	}
	return t.answers, nil
}

type pathSet map[string]struct{}

type tracer struct {
	repo     *Repo
	presence bool
	passOver func(string, *Commit) bool
	wanted   *trie // the paths without an answer
	answers  map[string]Touch
	queue    newestFirst
	waiting  map[ID]pathSet // the paths to examine at each queued commit
	trees    comparer
}

func (t *tracer) step(c *Commit, paths pathSet) error {
	if len(c.Parents) == 0 {
		added, err := t.takeChanged(ID{}, c.Tree, t.wanted, paths)
		t.settle(added, Touch{Found, c})
		t.settle(paths, Touch{Outcome: Never})
		return err
	}
	wanted := t.wanted
	for i, id := range c.Parents {
		parent, err := t.repo.Commit(id)
		if err != nil {
			return err
		}
		if i > 0 {
			wanted = newTrie(slices.Collect(maps.Keys(paths)))
		}
		changed, err := t.takeChanged(parent.Tree, c.Tree, wanted, paths)
		if err != nil {
			return err
		}
		t.hand(parent, paths)
		if paths = changed; len(paths) == 0 {
			return nil
		}
	}
	if t.passOver != nil {
		if err := t.handOn(c, paths); err != nil {
			return err
		}
	}
	t.settle(paths, Touch{Found, c})
	return nil
}

// handOn moves the paths whose change in c is passed over to its first parent.
func (t *tracer) handOn(c *Commit, paths pathSet) error {
	parent, err := t.repo.Commit(c.Parents[0])
	if err != nil {
		return err
	}
	further := pathSet{}
	for path := range paths {
		if t.passOver(path, c) {
			further[path] = struct{}{}
			delete(paths, path)
		}
	}
	t.hand(parent, further)
	return nil
}

// takeChanged moves the paths that differ between two trees out of paths, and returns them.
func (t *tracer) takeChanged(older, newer ID, wanted *trie, paths pathSet) (pathSet, error) {
	var changed pathSet
	err := t.diff(older, newer, wanted, func(path string) {
		if _, ok := paths[path]; ok {
			if changed == nil {
				changed = pathSet{}
			}
			changed[path] = struct{}{}
			delete(paths, path)
		}
	})
	return changed, err
}

func (t *tracer) diff(older, newer ID, wanted *trie, report func(path string)) error {
	if older == newer || len(wanted.below) == 0 {
		return nil
	}
	changes, err := t.trees.changes(older, newer)
	if err != nil {
		return err
	}
	for _, c := range changes {
		node := wanted.below[c.name]
		if node == nil {
			continue
		}
		if node.path != "" && (!t.presence || c.was.kind == Absent || c.is.kind == Absent) {
			report(node.path)
		}
		if err := t.diff(c.was.subtree(), c.is.subtree(), node, report); err != nil {
			return err
		}
	}
	return nil
}

// hand queues paths at a commit. It takes the set over, merging the smaller set into the larger.
func (t *tracer) hand(c *Commit, paths pathSet) {
	if len(paths) == 0 {
		return
	}
	there, queued := t.waiting[c.ID]
	if !queued {
		heap.Push(&t.queue, c)
	}
	if len(there) < len(paths) {
		there, paths = paths, there
	}
	maps.Copy(there, paths)
	t.waiting[c.ID] = there
}

func (t *tracer) settle(paths pathSet, answer Touch) {
	for path := range paths {
		t.answers[path] = answer
		t.wanted.remove(path)
	}
}

// trie holds paths by folder, so that a diff enters only the subtrees that matter.
type trie struct {
	path  string // set where a path ends
	below map[string]*trie
}

func newTrie(paths []string) *trie {
	root := &trie{}
	for _, path := range paths {
		node := root
		for name := range strings.SplitSeq(path, "/") {
			if node.below == nil {
				node.below = map[string]*trie{}
			}
			if node.below[name] == nil {
				node.below[name] = &trie{}
			}
			node = node.below[name]
		}
		node.path = path
	}
	return root
}

func (t *trie) remove(path string) {
	name, rest, deeper := strings.Cut(path, "/")
	node := t.below[name]
	if deeper {
		node.remove(rest)
	} else {
		node.path = ""
	}
	if node.path == "" && len(node.below) == 0 {
		delete(t.below, name)
	}
}
