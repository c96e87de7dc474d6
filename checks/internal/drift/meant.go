package drift

import (
	"path"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isMeant reports whether a path that does not say where it starts meant the one that was removed. The shorter it is, and
// the farther its start from the document's folder, the more likely it means another file, or one of the reader's own.
func (d DeadPath) isMeant(starts []string, folder string) bool {
	isNear := slices.Contains(starts, d.start) || isWithin(folder, d.start)
	switch {
	case d.isAnyProjects(folder), d.mayMeanNamesake(isNear && d.start != "."):
		return false
	case d.Form == mentions.Tree, strings.Contains(d.rest, "/") && isNear:
		return isNear
	case d.removed.IsDir():
		return isNear && d.Form <= mentions.Span && d.rest[0] != '.' && (d.start == folder || isForHere(d.From))
	case d.start == folder || isNear && strings.HasPrefix(d.Text, "./"):
		return true
	}
	return d.Form == mentions.Span && !d.IsRun && d.isOnlyOne()
}

// isOnlyOne judges a file that is written from an unnamed folder. History must have just one, among the project's own
// source and documents.
func (d DeadPath) isOnlyOne() bool {
	isWritten := filetype.IsCode(d.rest) || filetype.IsProse(d.rest)
	if !isWritten || !isWithin(d.start, reachOf(d.From)) || isAside(d.start) || strings.HasPrefix(d.Text, "./") ||
		strings.Contains(d.rest, "/") && !isForHere(d.From) && !textfile.HasWord(d.From.Text(), path.Base(d.start)) {
		return false
	}
	before := d.removed.Step.Before().Root()
	return !slices.ContainsFunc(d.From.Snapshot().Timeline().Removed(path.Base(d.rest)), func(other workspace.Version) bool {
		_, ends := startOf(other.Path, d.rest)
		return ends && other.Path != d.removed.Path && before.Lookup(other.Path) != nil
	})
}

// isForHere reports whether a document is written for those who work on this repository.
func isForHere(f *workspace.File) bool {
	it := itemOf(f)
	return isForContributors(f) || it != nil && it.InProject()
}

// isAside recognises the folders of samples, test data and tools, which no document speaks of without naming them.
func isAside(dir string) bool { return asideFolder.MatchString(dir + "/") }

var asideFolder = regexp.MustCompile(`(?i)(?:^|/)(?:testdata|_*fixtures?_*|examples?|samples?|demos?|templates?|dist|build|archived?|\.changeset)/`)

// mayMeanNamesake reports whether a present path ends the same way. It is no excuse where the path starts in the
// document's own package, nor where it is just the place that the file has moved to.
func (d DeadPath) mayMeanNamesake(isOwn bool) bool {
	s, isShort := d.From.Snapshot(), !strings.Contains(d.rest, "/")
	namesakes := endingWith(s)(d.rest)
	if isOwn {
		namesakes = atOrBelow(namesakes, d.start)
	}
	if len(namesakes) != 1 || d.Form == mentions.Tree {
		return len(namesakes) > 0 && d.Form != mentions.Tree
	}
	now := namesakes[0]
	start, _ := startOf(now.RepoPath(), d.rest)
	return isShort && !d.removed.IsDir() || d.removed.Step.Before().Lookup(now.Path) != nil || textfile.HasWord(d.From.Text(), start)
}

// endingWith gives the files and folders whose path ends with some names, by path.
var endingWith = workspace.Fact(func(s *workspace.Snapshot) func(rest string) []*workspace.File {
	return memo.ByKey(func(rest string) []*workspace.File {
		found := slices.DeleteFunc(slices.Concat(refs.EndingWith(s, rest), foldersOf(s)[path.Base(rest)]), func(f *workspace.File) bool {
			_, ends := startOf(f.RepoPath(), rest)
			return !ends
		})
		slices.SortFunc(found, func(a, b *workspace.File) int { return strings.Compare(a.RepoPath()+"/", b.RepoPath()+"/") })
		return found
	})
})

// atOrBelow narrows what endingWith returned to a folder.
func atOrBelow(files []*workspace.File, dir string) []*workspace.File {
	from := func(name string) int {
		return sort.Search(len(files), func(i int) bool { return files[i].RepoPath()+"/" >= name })
	}
	return files[from(dir+"/"):from(dir+"0")] // the byte after the slash
}

// usualNames are files and folders that any project may have.
var usualNames = strings.Fields("package.json package-lock.json yarn.lock pnpm-lock.yaml bun.lock tsconfig.json requirements.txt pyproject.toml setup.py setup.cfg uv.lock poetry.lock " +
	"go.mod go.sum Cargo.toml Cargo.lock pom.xml docker-compose.yml docker-compose.yaml config.json config.yaml config.yml config.toml settings.json plugin.json " +
	"README.md CHANGELOG.md CLAUDE.md AGENTS.md GEMINI.md SKILL.md index.md index.html index.js index.ts main.py main.go main.rs app.py server.py __init__.py vendor node_modules dist build")

// isAnyProjects reports whether the path is one that a manual gives for its reader's project, unless the document stands
// right beside it in a package.
func (d DeadPath) isAnyProjects(folder string) bool {
	if d.Form == mentions.Tree || d.mayStandBeside() && d.start == folder && folder != "." {
		return false
	}
	// What is installed in other projects means theirs, unless it cites its own part of this one.
	return d.isAnyProjectsName() || reachOf(d.From) != "." && !isWithin(d.removed.Path, topOf(d.From))
}

func (d DeadPath) mayStandBeside() bool { return d.Form == mentions.Tree || d.From.Stem() == "README" }

// isAnyProjectsName knows a usual name, and a tool's settings in a document that is not for those who work here.
func (d DeadPath) isAnyProjectsName() bool {
	isSettings := d.rest[0] == '.' && strings.Count(strings.TrimPrefix(d.rest, ".github/workflows"), "/") < 2
	isData := !strings.Contains(d.Text, "/") && !filetype.IsCode(d.rest) && !filetype.IsProse(d.rest)
	return slices.Contains(usualNames, d.rest) || (isSettings || isData) && !isForHere(d.From)
}

func topOf(f *workspace.File) string {
	top, _, _ := strings.Cut(f.RepoPath(), "/")
	return top
}

var foldersOf = workspace.Fact(func(s *workspace.Snapshot) map[string][]*workspace.File {
	byName := map[string][]*workspace.File{}
	for _, dir := range s.Dirs() {
		byName[dir.Name] = append(byName[dir.Name], dir)
	}
	return byName
})
