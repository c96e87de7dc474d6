package agents

import (
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// tool is a kind of file that defines targets.
type tool string

const (
	packageJSON tool = "package.json"
	makefile    tool = "Makefile"
	justfile    tool = "justfile"
)

var (
	makeRule    = regexp.MustCompile(`^([^\s:=#][^:=#]*?)\s*::?(?:$|[^=])(.*)`)
	makeInclude = regexp.MustCompile(`^\s*[-s]?include\s+(\S.*)`)
	justRecipe  = regexp.MustCompile(`^(?:alias +|mod\?? +|@)?([\w-]+)`)
)

// targets is what all of a repository's files of one kind define. A command may be meant for any
// of its folders, so only a target that none defines is dead.
type targets struct {
	names    map[string]bool
	patterns []string
	// programs are likely names of what the dependencies install.
	programs []string
	// open is set where further targets are made by means that cannot be followed.
	open bool
	// unread are the files past a limit, with the cause.
	unread map[*workspace.File]string
}

func (t *targets) has(name string) bool {
	return t.names[name] || slices.ContainsFunc(t.patterns, func(pattern string) bool {
		prefix, suffix, _ := strings.Cut(pattern, "%")
		return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
	})
}

var targetsOf = workspace.Fact(func(s *workspace.Snapshot) map[tool]*targets {
	defined := map[tool]*targets{}
	own := map[tool]bool{} // a test suite's build file does not show that the project uses the tool
	of := func(kind tool, f *workspace.File) *targets {
		own[kind] = own[kind] || role.IsRead(f.Parent)
		if defined[kind] == nil {
			defined[kind] = &targets{names: map[string]bool{}, unread: map[*workspace.File]string{}}
		}
		if _, err := f.Document(); errors.Is(err, source.ErrTooLarge) {
			defined[kind].unread[f] = err.Error()
		}
		return defined[kind]
	}
	for f := range s.Root().Descendants() {
		name := strings.ToLower(f.Name)
		switch {
		case f.IsDir() || !role.IsRead(f.Parent) && !isTestSuite(f.Parent):
		case f.Name == "Makefile.PL":
			of(makefile, f).open = true
		case name == "package.json":
			of(packageJSON, f).readPackage(f)
		case name == "makefile" || name == "gnumakefile" || isMakefilePart(name) && !f.IsDocument():
			of(makefile, f).readMakefile(s, f)
		case name == "justfile" || path.Ext(name) == ".justfile" || path.Ext(name) == ".just":
			of(justfile, f).readJustfile(f)
		}
	}
	maps.DeleteFunc(defined, func(kind tool, _ *targets) bool { return !own[kind] })
	// A generated Makefile is not in the repository.
	if t := defined[makefile]; t != nil && (s.Lookup("CMakeLists.txt") != nil || s.Lookup("configure.ac") != nil) {
		t.open = true
	}
	return defined
})

// isTestSuite recognises a folder such as tests/e2e, whose build file is the project's own.
func isTestSuite(dir *workspace.File) bool {
	return dir.Parent != nil && (dir.Parent.Name == "test" || dir.Parent.Name == "tests") && !strings.Contains(dir.Name, "fixture") && !strings.Contains(dir.Path, "node_modules/")
}

func isMakefilePart(name string) bool {
	return slices.Contains([]string{".mk", ".mak", ".make", ".makefile"}, path.Ext(name)) || strings.HasPrefix(name, "makefile.") || strings.HasPrefix(name, "makefile-")
}

// readPackage counts dependencies too, since pnpm and yarn run their programs like scripts.
func (t *targets) readPackage(f *workspace.File) {
	manifest, fault := yamldoc.ParseJSON(yamldoc.WithoutComments(f.Text()))
	if t.open = t.open || fault != nil; fault != nil && fault.PastLimit {
		t.unread[f] = fault.Cause
	}
	for _, key := range []string{"scripts", "dependencies", "devDependencies"} {
		for name := range manifest.Get(key).Fields() {
			t.names[name] = true
			if scope, rest, scoped := strings.Cut(name, "/"); scoped && name[0] == '@' { // its program is called as one of these
				t.programs = append(t.programs, scope[1:], rest)
			} else if name == "typescript" {
				t.programs = append(t.programs, "tsc")
			}
		}
	}
}

func (t *targets) readJustfile(f *workspace.File) {
	for line := range strings.Lines(string(f.Text())) {
		if m := justRecipe.FindStringSubmatch(line); m != nil {
			t.names[m[1]] = true
		}
	}
}

// escapedColon stands in while a rule is split at its first plain colon.
const escapedColon = "\x00"

func (t *targets) readMakefile(s *workspace.Snapshot, f *workspace.File) {
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\:`, escapedColon).Replace(string(f.Text()))) {
		line = strings.TrimRight(line, "\r\n")
		if m := makeInclude.FindStringSubmatch(line); m != nil {
			for name := range strings.FieldsSeq(m[1]) {
				part := s.Lookup(path.Join(f.Parent.Path, name))
				t.open = t.open || !strings.Contains(name, ".env") && (strings.Contains(name, "$") || !part.IsRegular() || !role.IsRead(part.Parent))
			}
		}
		m := makeRule.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		if m[1] == ".PHONY" {
			_, m[1], _ = strings.Cut(line, ":")
		}
		for name := range strings.FieldsSeq(m[1]) {
			name = strings.ReplaceAll(name, escapedColon, ":")
			t.names[name] = true
			if strings.Contains(name, "%") {
				t.patterns = append(t.patterns, name)
			}
			// A variable that makes a path names files, not commands.
			t.open = t.open || name == ".DEFAULT" || strings.Contains(name, "$") && !strings.ContainsAny(name, "/.")
		}
	}
}
