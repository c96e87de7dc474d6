package drift

import (
	"hash/maphash"
	"iter"
	"path"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// stepIndex says which of the files that a step changed had a name in them. One commit may bring thousands of mentions
// and change thousands of files, so each file is read once and not for each mention.
type stepIndex struct {
	versions []workspace.Version
	// The rest are positions in versions: by the hash of a run of name bytes, where the clone lacks the text, and all.
	holders      map[uint64][]int32
	lacking, all []int32
	seed         maphash.Seed
	// near has positions by what nearness gives for their paths.
	near map[string][]int32
}

// kindOf is equal for the files between which a text may move.
func kindOf(name string) string {
	if filetype.IsProse(name) {
		return ".md"
	}
	return path.Ext(name)
}

var stepIndexes = workspace.StepFact(func(st *workspace.Step) map[string]func() *stepIndex {
	byKind := map[string][]workspace.Version{}
	for v := range st.Versions() {
		if v.Kind == history.File {
			byKind[kindOf(v.Path)] = append(byKind[kindOf(v.Path)], v)
		}
	}
	indexes := map[string]func() *stepIndex{}
	for kind, versions := range byKind {
		indexes[kind] = sync.OnceValue(func() *stepIndex { return newStepIndex(versions) })
	}
	return indexes
})

func newStepIndex(versions []workspace.Version) *stepIndex {
	index := &stepIndex{versions: versions, holders: map[uint64][]int32{}, seed: maphash.MakeSeed(), near: map[string][]int32{}}
	for i, v := range versions {
		index.all = append(index.all, int32(i))
		for _, key := range nearness(v.Path) {
			index.near[key] = append(index.near[key], int32(i))
		}
		text, err := v.Text()
		if err != nil {
			index.lacking = append(index.lacking, int32(i))
		}
		for run := range textfile.NameRuns(text) {
			key := maphash.Bytes(index.seed, run)
			if known := index.holders[key]; len(known) == 0 || known[len(known)-1] != int32(i) {
				index.holders[key] = append(known, int32(i))
			}
		}
	}
	return index
}

// nearness returns what a path has in common with the likeliest sources of its text, the likeliest first: the same name
// in a folder of the same name, the same folder, and the same name. Each has a form of its own.
func nearness(name string) []string {
	dir, base := path.Dir(name), path.Base(name)
	return []string{path.Base(dir) + "/" + base, dir + "/", base}
}

// maxOrigins bounds the files that are read for one mention, as git bounds the search for a rename.
const maxOrigins = 1000

// possibleOrigins yields the other files of a version's step that may have had a word until then, the likeliest first.
func possibleOrigins(arrived workspace.Version, word string) iter.Seq[workspace.Version] {
	return func(yield func(workspace.Version) bool) {
		indexOf := stepIndexes(arrived.Step)[kindOf(arrived.Path)]
		if indexOf == nil {
			return
		}
		index, seen := indexOf(), map[int32]bool{}
		var holders, candidates [][]int32
		for run := range textfile.NameRuns([]byte(word)) {
			holders = append(holders, index.holders[maphash.Bytes(index.seed, run)])
		}
		for _, key := range nearness(arrived.Path) {
			candidates = append(candidates, index.near[key])
		}
		if holders == nil { // a word of another script
			holders = [][]int32{index.all}
		}
		candidates = append(candidates, index.lacking, slices.MinFunc(holders, func(a, b []int32) int { return len(a) - len(b) }))
		for _, positions := range candidates {
			for _, i := range positions {
				mayHold := has(index.lacking, i) || !slices.ContainsFunc(holders, func(list []int32) bool { return !has(list, i) })
				if v := index.versions[i]; mayHold && !seen[i] && v.Path != arrived.Path {
					if seen[i] = true; !yield(v) || len(seen) == maxOrigins {
						return
					}
				}
			}
		}
	}
}

func has(ordered []int32, i int32) bool {
	_, found := slices.BinarySearch(ordered, i)
	return found
}
