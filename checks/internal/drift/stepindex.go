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
	// holders and lacking are positions in versions: by the hash of a run of name bytes, and where the clone lacks the text.
	holders map[uint64][]int32
	lacking []int32
	seed    maphash.Seed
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
	index := &stepIndex{versions: versions, holders: map[uint64][]int32{}, seed: maphash.MakeSeed()}
	for i, v := range versions {
		text, err := v.Text()
		if err != nil {
			index.lacking = append(index.lacking, int32(i))
		}
		for run := range nameRuns(text) {
			key := maphash.Bytes(index.seed, run)
			if known := index.holders[key]; len(known) == 0 || known[len(known)-1] != int32(i) {
				index.holders[key] = append(known, int32(i))
			}
		}
	}
	return index
}

// mayHold returns, in the step's order, the files of a kind that may have had a word before it.
func mayHold(st *workspace.Step, kind, word string) (found []workspace.Version) {
	indexOf := stepIndexes(st)[kind]
	if indexOf == nil {
		return nil
	}
	index := indexOf()
	var lists [][]int32
	for run := range nameRuns([]byte(word)) {
		lists = append(lists, index.holders[maphash.Bytes(index.seed, run)])
	}
	if lists == nil {
		return index.versions
	}
	held := slices.DeleteFunc(slices.Clone(slices.MinFunc(lists, func(a, b []int32) int { return len(a) - len(b) })), func(i int32) bool {
		return slices.ContainsFunc(lists, func(list []int32) bool { _, ok := slices.BinarySearch(list, i); return !ok })
	})
	held = append(held, index.lacking...)
	slices.Sort(held)
	for _, i := range held {
		found = append(found, index.versions[i])
	}
	return found
}

func nameRuns(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start, end := 0, 0; start < len(text); start = end + 1 {
			for end = start; end < len(text) && textfile.IsNameByte(text[end]); {
				end++
			}
			if end > start && !yield(text[start:end]) {
				return
			}
		}
	}
}
