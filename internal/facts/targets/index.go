package targets

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Index answers for all build files of one kind, so that a command need not ask each.
type Index struct {
	// Names are all their targets, sorted.
	Names []string
	// Programs are those that some package is likely to install, as a dependency's.
	Programs map[string]bool
	// Definers are the files that define each target themselves.
	Definers map[string][]*workspace.File

	// byPackage has them by the last part of their package's name and of their folder, and byWord by that folder's first word.
	byPackage, byWord map[string][]*workspace.File
	isUndefined       func(target string) bool
}

// IndexOf takes the kind of a command.
func IndexOf(s *workspace.Snapshot, kind filetype.Build) *Index {
	if x := indexes(s)[kind]; x != nil {
		return x()
	}
	return newIndex(nil)
}

var indexes = workspace.Fact(func(s *workspace.Snapshot) map[filetype.Build]func() *Index {
	all := map[filetype.Build]func() *Index{}
	for kind, files := range All(s) {
		all[kind] = sync.OnceValue(func() *Index { return newIndex(files) })
	}
	return all
})

func newIndex(files []*workspace.File) *Index {
	x := &Index{Programs: map[string]bool{}, Definers: map[string][]*workspace.File{}, byPackage: map[string][]*workspace.File{}, byWord: map[string][]*workspace.File{}}
	for _, f := range files {
		d := definitionsOf(f)
		for _, name := range d.names {
			x.Definers[name] = append(x.Definers[name], f)
		}
		for _, name := range d.programs {
			x.Programs[name] = true
		}
		for _, name := range []string{path.Base(d.packageName), path.Base(f.Parent.RepoPath())} {
			x.byPackage[name] = append(x.byPackage[name], f)
		}
		word := string(wordsIn([]byte(f.Parent.Name))[0])
		x.byWord[word] = append(x.byWord[word], f)
	}
	x.Names = slices.Sorted(maps.Keys(x.Definers))
	x.isUndefined = memo.ByKey(func(target string) bool {
		return !slices.ContainsFunc(files, func(f *workspace.File) bool { return Ask(f, target) != Undefined })
	})
	return x
}

// wordsIn ends with an empty word, which stands for a name that has none.
func wordsIn(text []byte) [][]byte { return append(slices.Collect(textfile.NameRuns(text)), nil) }

// Packages returns the files that a workspace filter means. One may recur.
func (x *Index) Packages(filter string) []*workspace.File {
	return slices.DeleteFunc(slices.Clone(x.byPackage[path.Base(path.Clean(filter))]), func(f *workspace.File) bool { return !IsPackage(f, filter) })
}

// InFoldersNamedBy returns the files whose folder's name is a word of a text. One may recur.
func (x *Index) InFoldersNamedBy(text []byte) (found []*workspace.File) {
	for _, word := range wordsIn(text) {
		for _, f := range x.byWord[string(word)] {
			if textfile.HasWord(text, f.Parent.Name) {
				found = append(found, f)
			}
		}
	}
	return found
}

// IsUndefined reports whether none of the files can answer to a target.
func (x *Index) IsUndefined(target string) bool { return x.isUndefined(target) }
