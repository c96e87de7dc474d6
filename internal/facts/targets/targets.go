// Package targets says which commands a repository's build files define: npm scripts, and make, just and Task targets.
package targets

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Answer is what a build file says of a target.
type Answer uint8

// The answers, from the least to the most that a command can hope for.
const (
	// NoFile means that there is no build file to ask.
	NoFile Answer = iota
	Undefined
	// Unknown is for a file that computes its targets, includes an absent one, or cannot be read.
	Unknown
	Defined
)

// definitions is what one file says, without those that it includes.
type definitions struct {
	// packageName and isPrivate are a package.json's.
	packageName string
	isPrivate   bool
	// pastLimit is why the file was not read, if a limit is the cause.
	pastLimit string
	names     []string
	has       map[string]bool // the same
	// recipes are what a script or a make target runs.
	recipes map[string]string
	// patterns have a % for any text.
	patterns []string
	// programs are likely names of what the dependencies install.
	programs []string
	includes []include
	// computes is set where a variable stands for whole targets, and isOpen where any target may exist.
	computes, isOpen bool
	// values are the lines that set variables or call functions.
	values []byte
}

// include is a file or folder whose targets count too, after a prefix.
type include struct{ path, prefix string }

var definitionsOf = workspace.ContentFact(func(f *workspace.File) (d definitions) {
	if _, err := f.Document(); err != nil {
		d.isOpen = true
		if errors.Is(err, source.ErrTooLarge) {
			d.pastLimit = err.Error()
		}
		return d
	}
	return read(f.Name, f.Text())
})

// read takes a file of any other name for a part of a Makefile.
func read(name string, text []byte) (d definitions) {
	switch kind := filetype.BuildOf(name); {
	case kind == filetype.PackageJSON:
		d = readPackage(text)
	case path.Ext(name) == ".yml" || path.Ext(name) == ".yaml":
		d = readTaskfile(text)
	case kind == filetype.Justfile:
		d = readJustfile(text)
	default:
		d = readMakefile(text)
	}
	d.has = make(map[string]bool, len(d.names))
	for _, target := range d.names {
		d.has[target] = true
	}
	return d
}

// Version is the text that a build file once had. It is not safe for concurrent use.
type Version struct {
	FileName string
	Text     []byte

	has map[string]bool // once it is parsed
}

// Defines reports whether the text itself has a target.
func (v *Version) Defines(target string) bool {
	// Most texts are spared the parser: a colon follows every definition, at least on its line.
	for rest := v.Text; v.has == nil; {
		i := textfile.IndexWord(rest, target)
		if i < 0 {
			return false
		}
		rest = rest[i+len(target):]
		if line, _, _ := bytes.Cut(rest, []byte("\n")); bytes.ContainsAny(line, `:\`) {
			v.has = read(v.FileName, v.Text).has
		}
	}
	return v.has[target]
}

// Successor returns the one new target that does just what a lost one did, or "".
func Successor(before, now *workspace.File, lost string) string {
	was := definitionsOf(before)
	var found []string
	for _, name := range byRecipe(now)[was.recipes[lost]] {
		if !was.has[name] {
			found = append(found, name)
		}
	}
	if len(found) != 1 || !shell.IsPlain(found[0]) {
		return ""
	}
	return found[0]
}

var byRecipe = workspace.ContentFact(func(f *workspace.File) map[string][]string {
	names := map[string][]string{}
	for name, recipe := range definitionsOf(f).recipes {
		if recipe != "" {
			names[recipe] = append(names[recipe], name)
		}
	}
	return names
})

// fileNames are what each tool looks for, in its order.
var fileNames = map[filetype.Build][]string{
	filetype.PackageJSON: {"package.json"},
	filetype.Makefile:    {"GNUmakefile", "makefile", "Makefile"},
	filetype.Justfile:    {"justfile", "Justfile", ".justfile", "JUSTFILE"},
	filetype.Taskfile:    {"Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml", "Taskfile.dist.yaml"},
}

// FileIn returns a folder's own build file of a kind, or nil.
func FileIn(dir *workspace.File, kind filetype.Build) *workspace.File {
	for _, name := range fileNames[kind] {
		if f := dir.Child(name).Resolve(); f.IsRegular() {
			return f
		}
	}
	return nil
}

// FileFor returns the build file that a tool reads when it starts in a folder. All but make look upwards.
func FileFor(dir *workspace.File, kind filetype.Build) *workspace.File {
	for ; dir != nil; dir = dir.Parent {
		if f := FileIn(dir, kind); f != nil || kind == filetype.Makefile {
			return f
		}
	}
	return nil
}

// Ask says whether a build file, which may be nil, defines a target.
func Ask(f *workspace.File, target string) Answer {
	if f == nil {
		return NoFile
	}
	return ask(f, f.Parent, target, map[*workspace.File]bool{})
}

func ask(f, start *workspace.File, target string, seen map[*workspace.File]bool) Answer {
	d, answer := definitionsOf(f), Undefined
	if d.has[target] || slices.ContainsFunc(d.patterns, func(pattern string) bool { return matches(pattern, target) }) {
		return Defined
	}
	if d.isOpen || d.computes && textfile.HasWord(d.values, target) {
		answer = Unknown
	}
	seen[f] = true
	for _, in := range d.includes {
		rest, applies := strings.CutPrefix(target, in.prefix)
		if !applies {
			continue
		}
		parts := included(f, start, in)
		if parts == nil {
			answer = Unknown
		}
		for _, part := range parts {
			if !seen[part] {
				answer = max(answer, ask(part, start, rest, seen))
			}
		}
	}
	return answer
}

func matches(pattern, target string) bool {
	prefix, suffix := pattern[:strings.IndexByte(pattern, '%')], pattern[strings.LastIndexByte(pattern, '%')+1:]
	return strings.HasPrefix(target, prefix) && strings.HasSuffix(target, suffix)
}

// included is nil where the repository does not hold the file. Make starts where it was started, and the others beside
// the including file. A leading variable mostly stands for one of those, or for the root.
func included(f, start *workspace.File, in include) []*workspace.File {
	for _, dir := range []*workspace.File{start, f.Parent, f.Snapshot().Root()} {
		folder, pattern := path.Split(in.path)
		var found []*workspace.File
		for _, part := range dir.Lookup(folder).Children() {
			if ok, _ := path.Match(pattern, part.Name); ok && part.IsDir() {
				part = FileIn(part, filetype.BuildOf(f.Name))
			} else if !ok {
				continue
			}
			if part.Resolve().IsRegular() {
				found = append(found, part.Resolve())
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// Names returns the targets that a file itself defines.
func Names(f *workspace.File) []string { return definitionsOf(f).names }

// Defines reports whether a target is among the Names of a file.
func Defines(f *workspace.File, target string) bool { return definitionsOf(f).has[target] }

// PastLimit names the limit that keeps a build file from being read, or is empty.
func PastLimit(f *workspace.File) string { return definitionsOf(f).pastLimit }

// IsPrivate reports whether a package is never published, so that its README is for those who have its folder.
func IsPrivate(f *workspace.File) bool { return f != nil && definitionsOf(f).isPrivate }

// IsPackage reports whether a workspace filter, which is a name or a folder, means a package.json.
func IsPackage(f *workspace.File, filter string) bool {
	name := definitionsOf(f).packageName
	return filter == name || strings.HasSuffix(name, "/"+filter) || path.Clean(filter) == f.Parent.RepoPath()
}

// All returns the repository's own build files, and their parts, by kind.
var All = workspace.Fact(func(s *workspace.Snapshot) map[filetype.Build][]*workspace.File {
	all := map[filetype.Build][]*workspace.File{}
	for f := range s.Root().Descendants() {
		if kind := filetype.BuildOf(f.Name); kind != "" && f.IsRegular() && (role.IsRead(f.Parent) || isTestSuite(f.Parent)) {
			all[kind] = append(all[kind], f)
		}
	}
	return all
})

// isTestSuite recognises a folder such as tests/e2e, whose build file is the project's own.
func isTestSuite(dir *workspace.File) bool {
	return dir.Parent != nil && (dir.Parent.Name == "test" || dir.Parent.Name == "tests") && !strings.Contains(dir.Name, "fixture") && !strings.Contains(dir.Path, "node_modules/")
}

// IsGenerated reports whether a folder's Makefile is made by CMake, Autoconf or Perl, so that the repository lacks it.
func IsGenerated(dir *workspace.File) bool {
	return dir.Child("CMakeLists.txt") != nil || dir.Child("configure.ac") != nil || dir.Child("Makefile.PL") != nil
}
