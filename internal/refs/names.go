package refs

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// names finds the repository's files by the end of their path, in any letter case. A note's extension is optional.
type names struct {
	byName map[string][]*workspace.File // each list is ordered by path
	// all gives the files with an ending, ordered by path.
	all func(ending string) []*workspace.File
	// inFolder groups the files of one name by their folder's name.
	inFolder func(name string) map[string][]*workspace.File
}

var namesOf = workspace.Fact(func(s *workspace.Snapshot) *names {
	s.Files() // lists in parallel
	n := &names{byName: map[string][]*workspace.File{}}
	n.all, n.inFolder = memo.ByKey(n.find), memo.ByKey(n.groupByFolder)
	for f := range s.Root().Descendants() {
		if f.IsDir() {
			continue
		}
		name := strings.ToLower(f.Name)
		n.byName[name] = append(n.byName[name], f)
		if markdown.IsMarkdown(name) {
			stem := strings.TrimSuffix(name, path.Ext(name))
			n.byName[stem] = append(n.byName[stem], f)
		}
	}
	for _, files := range n.byName {
		slices.SortFunc(files, byRepoPath)
	}
	return n
})

func byRepoPath(a, b *workspace.File) int { return strings.Compare(a.RepoPath(), b.RepoPath()) }

func foldName(name string) string { return strings.ToLower(textfile.Composed(name)) }

func (n *names) find(ending string) []*workspace.File {
	dir, name := path.Split(strings.TrimPrefix(foldName(ending), "/"))
	if dir == "" {
		return n.byName[name]
	}
	var found []*workspace.File
	for _, f := range n.inFolder(name)[path.Base(dir)] {
		if strings.HasSuffix("/"+foldName(f.Parent.RepoPath())+"/", "/"+dir) {
			found = append(found, f)
		}
	}
	return found
}

func (n *names) groupByFolder(name string) map[string][]*workspace.File {
	byFolder := map[string][]*workspace.File{}
	for _, f := range n.byName[name] {
		folder := foldName(path.Base(f.Parent.RepoPath()))
		byFolder[folder] = append(byFolder[folder], f)
	}
	return byFolder
}

// within returns the files below dir whose path has an ending.
func (n *names) within(dir *workspace.File, ending string) []*workspace.File {
	return below(dir, n.all(ending))
}

func below(dir *workspace.File, files []*workspace.File) []*workspace.File {
	if dir.Parent == nil {
		return files
	}
	folder := dir.RepoPath()
	// search finds the first path from folder+next on.
	search := func(next byte) int {
		return sort.Search(len(files), func(i int) bool {
			name := files[i].RepoPath()
			if len(name) > len(folder) && name[:len(folder)] == folder {
				return name[len(folder)] >= next
			}
			return name > folder
		})
	}
	return files[search('/'):search('/'+1)]
}

// nearest returns those of files that share the lowest folder with from.
func nearest(from *workspace.File, files []*workspace.File) []*workspace.File {
	for dir := from.Parent; dir != nil && len(files) > 0; dir = dir.Parent {
		if found := below(dir, files); len(found) > 0 {
			return found
		}
	}
	return nil
}

// EndingWith returns the repository's files whose path ends with the given names, ignoring letter case.
func EndingWith(s *workspace.Snapshot, ending string) []*workspace.File {
	return namesOf(s).all(ending)
}

// Nearest returns those of EndingWith that share the lowest folder with from.
func Nearest(s *workspace.Snapshot, from *workspace.File, ending string) []*workspace.File {
	return nearest(from, namesOf(s).all(ending))
}
