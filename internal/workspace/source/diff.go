package source

import (
	"bytes"
	"cmp"
	"hash/fnv"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

const (
	// minSimilarity is the share of content that a renamed file keeps, as in git.
	minSimilarity = 0.5
	// maxCandidates bounds the added files compared with one removed file.
	maxCandidates = 400
)

// Diff is the files that one of two sources lacks. Renames are worked out only for the paths asked about.
type Diff struct {
	before, after  Source
	removed, added side

	mu       sync.Mutex
	profiles map[Item]profile
}

// side is the files that only one source has.
type side struct {
	source Source
	items  []Item // by path
	byID   func() map[history.ID][]Item
	// counterparts are by path. Each finding in a file asks for its own.
	counterparts sync.Map
}

// Compare finds what differs. What cannot be listed counts as absent.
func Compare(before, after Source) *Diff {
	d := &Diff{
		before: before, after: after, removed: side{source: before}, added: side{source: after},
		profiles: map[Item]profile{},
	}
	d.compare(before.Root(), after.Root())
	for _, s := range []*side{&d.removed, &d.added} {
		slices.SortFunc(s.items, func(a, b Item) int { return strings.Compare(a.Path, b.Path) })
		s.byID = sync.OnceValue(func() map[history.ID][]Item {
			byID := map[history.ID][]Item{}
			for _, item := range s.items {
				id := s.source.Identify(item)
				byID[id] = append(byID[id], item)
			}
			return byID
		})
	}
	return d
}

func (d *Diff) compare(was, is Item) {
	switch {
	case isLeaf(was) && isLeaf(is), was.Kind == is.Kind && !was.ID.IsZero() && was.ID == is.ID:
		return
	case isLeaf(was):
		d.removed.items = append(d.removed.items, was)
	case isLeaf(is):
		d.added.items = append(d.added.items, is)
	}
	older := children(d.before, was)
	for name, item := range children(d.after, is) {
		d.compare(older[name], item)
		delete(older, name)
	}
	for _, item := range older {
		d.compare(item, Item{})
	}
}

func isLeaf(item Item) bool { return item.Kind != history.Absent && item.Kind != history.Dir }

func children(s Source, dir Item) map[string]Item {
	if dir.Kind != history.Dir {
		return nil
	}
	items, _ := s.List(dir)
	byPath := make(map[string]Item, len(items))
	for _, item := range items {
		byPath[item.Path] = item
	}
	return byPath
}

// Added reports whether only the later source has the file.
func (d *Diff) Added(name string) bool {
	_, ok := d.added.find(name)
	return ok
}

// Removed reports whether the file, or a file in the folder, is gone from the later source.
func (d *Diff) Removed(name string) bool {
	_, ok := d.removed.find(name)
	return ok || len(d.removed.below(name)) > 0
}

// Destination returns the new path of a removed file or folder, or "" if it was not renamed.
func (d *Diff) Destination(name string) string {
	if item, ok := d.removed.find(name); ok {
		return d.counterpart(item, &d.removed, &d.added)
	}
	// A folder went where most of its files went under their own names.
	inside := d.removed.below(name)
	inside = inside[:min(len(inside), maxCandidates)]
	votes := map[string]int{}
	for _, item := range inside {
		if dir, ok := strings.CutSuffix(d.counterpart(item, &d.removed, &d.added), item.Path[len(name):]); ok {
			votes[dir]++
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(votes)) {
		// To move files into a folder of another name that was there already is no rename.
		if votes[dir]*2 > len(inside) && (path.Base(dir) == path.Base(name) || Find(d.before, dir).Kind == history.Absent) {
			return dir
		}
	}
	return ""
}

// Origin returns the old path of an added file, or "" if it is new.
func (d *Diff) Origin(name string) string {
	if item, ok := d.added.find(name); ok {
		return d.counterpart(item, &d.added, &d.removed)
	}
	return ""
}

func (d *Diff) counterpart(item Item, own, other *side) string {
	found, known := own.counterparts.Load(item.Path)
	if !known {
		found = d.findCounterpart(item, own, other)
		own.counterparts.Store(item.Path, found)
	}
	return found.(string)
}

// findCounterpart finds the file on the other side that is the same as item, or most like it.
// Among equals the one whose path shares the longer ending wins; a tie has no answer.
func (d *Diff) findCounterpart(item Item, own, other *side) string {
	id := own.source.Identify(item)
	if id.IsZero() || id == history.BlobID(nil) || item.Kind == history.Submodule {
		return "" // an empty file is like every other
	}
	score := func(Item) float64 { return 1 }
	candidates := other.byID()[id]
	if len(candidates) == 0 {
		candidates = other.lookAlikes(item, own)
		score = func(candidate Item) float64 {
			return d.profile(own.source, item).similarity(d.profile(other.source, candidate))
		}
	}
	best, bestScore, bestEnding := "", minSimilarity, -1
	for _, candidate := range candidates {
		s, ending := score(candidate), sharedEnding(item.Path, candidate.Path)
		switch order := cmp.Or(cmp.Compare(s, bestScore), cmp.Compare(ending, bestEnding)); {
		case order > 0:
			best, bestScore, bestEnding = candidate.Path, s, ending
		case order == 0:
			best = ""
		}
	}
	return best
}

// lookAlikes returns the files worth comparing with item: same extension, and not already
// the unchanged copy of another file.
func (s *side) lookAlikes(item Item, other *side) []Item {
	var found []Item
	for _, candidate := range s.items {
		if candidate.Kind == item.Kind && sameType(candidate.Path, item.Path) {
			found = append(found, candidate)
		}
	}
	if len(found) > maxCandidates {
		found = slices.DeleteFunc(found, func(c Item) bool { return path.Base(c.Path) != path.Base(item.Path) })
	}
	return slices.DeleteFunc(found[:min(len(found), maxCandidates)], func(c Item) bool { return other.byID()[s.source.Identify(c)] != nil })
}

// sameType also pairs a file with its conversion, such as run.js and run.ts.
func sameType(a, b string) bool {
	x, y := path.Ext(a), path.Ext(b)
	return x == y || strings.TrimSuffix(path.Base(a), x) == strings.TrimSuffix(path.Base(b), y)
}

func (s *side) search(name string) (int, bool) {
	return slices.BinarySearchFunc(s.items, name, func(item Item, name string) int { return strings.Compare(item.Path, name) })
}

func (s *side) find(name string) (Item, bool) {
	if i, ok := s.search(name); ok {
		return s.items[i], true
	}
	return Item{}, false
}

func (s *side) below(dir string) []Item {
	first, _ := s.search(dir + "/")
	end, _ := s.search(dir + "0") // the byte after the slash
	return s.items[first:end]
}

// sharedEnding counts the last names that two paths have in common.
func sharedEnding(a, b string) int {
	n := 0
	for ; a != "." && b != "." && path.Base(a) == path.Base(b); n++ {
		a, b = path.Dir(a), path.Dir(b)
	}
	return n
}

// profile is a file's content as bytes per distinct line.
type profile struct {
	lines map[uint64]int
	size  int
}

func (d *Diff) profile(s Source, item Item) profile {
	d.mu.Lock()
	defer d.mu.Unlock()
	p, ok := d.profiles[item]
	if !ok {
		data, _ := s.Read(item) // an unreadable file is like no other
		data = textfile.Decode(data)
		p.lines = map[uint64]int{}
		hash := fnv.New64a()
		for line := range bytes.Lines(data) {
			line = bytes.TrimSpace(line)
			hash.Reset()
			hash.Write(line)
			p.lines[hash.Sum64()] += len(line)
			p.size += len(line)
		}
		d.profiles[item] = p
	}
	return p
}

func (p profile) similarity(q profile) float64 {
	shared := 0
	for line, size := range p.lines {
		shared += min(size, q.lines[line])
	}
	return float64(shared) / float64(max(p.size, q.size, 1))
}
