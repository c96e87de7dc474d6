package source

import (
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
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
	// byEnding has each file under its name, under its folder and name, and so on.
	byEnding func() map[string][]Item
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
		s.byEnding = sync.OnceValue(func() map[string][]Item {
			byEnding := map[string][]Item{}
			for _, item := range s.items {
				for ending := range endings(item.Path) {
					byEnding[ending] = append(byEnding[ending], item)
				}
			}
			return byEnding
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
