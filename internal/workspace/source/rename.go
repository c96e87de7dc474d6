package source

import (
	"bytes"
	"cmp"
	"hash/fnv"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

const (
	// minSimilarity is the share of content that a renamed file keeps, as in git.
	minSimilarity = 0.5
	// maxCandidates bounds the added files compared with one removed file.
	maxCandidates = 400
)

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
	if counts := slices.Sorted(maps.Values(votes)); len(counts) > 1 && counts[len(counts)-2]*4 > len(inside) { // it was split
		return ""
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
		if moved := other.namesakes(item); len(moved) == 1 && isRespelled(own.source, item, other.source, moved[0]) {
			return moved[0].Path
		}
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
		if len(found) > maxCandidates {
			namesakes := s.namesakes(item)
			found = slices.Clone(namesakes[:min(len(namesakes), maxCandidates)])
			break
		}
	}
	return slices.DeleteFunc(found, func(c Item) bool { return other.byID()[s.source.Identify(c)] != nil })
}

// namesakes returns the files whose path shares the longest ending with that of item.
func (s *side) namesakes(item Item) []Item {
	for ending := range endings(item.Path) {
		if found := s.byEnding()[ending]; found != nil {
			return found
		}
	}
	return nil
}

// endings yields a path, and then what follows each of its folders.
func endings(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for deeper := true; deeper && yield(name); {
			_, name, deeper = strings.Cut(name, "/")
		}
	}
}

// isRespelled reports whether two files differ at most in naming their own folders, as after a move with a search and replace.
func isRespelled(a Source, x Item, b Source, y Item) bool {
	from, to := strings.Split(x.Path, "/"), strings.Split(y.Path, "/")
	for len(from) > 1 && len(to) > 1 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	folders := strings.NewReplacer(path.Join(from...)+"/", "", path.Join(to...)+"/", "")
	without := func(s Source, item Item) string {
		data, _ := s.Read(item) // an unreadable file is like no other
		return folders.Replace(string(data))
	}
	rest := without(a, x)
	return rest != "" && rest == without(b, y)
}

// sameType also pairs a file with its conversion, such as run.js and run.ts.
func sameType(a, b string) bool {
	x, y := path.Ext(a), path.Ext(b)
	return x == y || strings.TrimSuffix(path.Base(a), x) == strings.TrimSuffix(path.Base(b), y)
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
