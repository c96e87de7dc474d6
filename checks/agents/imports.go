package agents

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxImportHops is how deep Claude Code follows imports.
const maxImportHops = 4

var importSyntax = regexp.MustCompile(`(?:^|\s)@((?:\\ |[^\s@\x60<>()\[\],;*])+)`)

// imported is an @path in a memory file.
type imported struct {
	written string
	span    markdown.Range
}

func importsIn(f *workspace.File) []imported {
	return workspace.MemoFile(f, func(f *workspace.File) []imported {
		doc, err := f.Document()
		if err != nil || bytes.IndexByte(doc.Text, '@') < 0 {
			return nil
		}
		var found []imported
		for _, m := range importSyntax.FindAllSubmatchIndex(doc.Text, -1) {
			written, _, _ := strings.Cut(strings.TrimRight(string(doc.Text[m[2]:m[3]]), `.:!?"'`), "#")
			// A path in the home folder or from the file system's root is not the repository's to have.
			if written != "" && written[0] != '~' && written[0] != '/' && !markdown.IsOnMachine(written) && doc.InProse(m[2]) {
				found = append(found, imported{written, markdown.Range{Start: m[2], End: m[2] + len(written)}})
			}
		}
		return found
	})
}

func (i imported) pathFrom(f *workspace.File) string {
	return path.Join(f.Parent.Path, strings.ReplaceAll(i.written, `\ `, " "))
}

// withImports returns the files, then all that they import, each once.
func withImports(s *workspace.Snapshot, files []*workspace.File) []*workspace.File {
	seen := map[*workspace.File]bool{}
	var loaded []*workspace.File
	for hop := 0; hop <= maxImportHops; hop++ {
		var next []*workspace.File
		for _, f := range files {
			if !f.IsRegular() || seen[f] {
				continue
			}
			seen[f], loaded = true, append(loaded, f)
			if markdown.IsMarkdown(f.Name) {
				for _, i := range importsIn(f) {
					next = append(next, s.Lookup(i.pathFrom(f)))
				}
			}
		}
		files = next
	}
	return loaded
}

// looksLikeFile tells an import from a handle, a package or a decorator, which also start with @.
func looksLikeFile(written string) bool {
	return strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../") || markdown.IsMarkdown(written) ||
		slices.Contains([]string{".txt", ".json", ".yaml", ".yml", ".toml", ".ts", ".tsx", ".py", ".go", ".rs", ".sh", ".sql"}, path.Ext(written))
}

// isModule reports whether a path is how code names a file, by an alias such as @lib or in a scoped package.
func isModule(s *workspace.Snapshot, written string) bool {
	scope, rest, _ := strings.Cut(written, "/")
	return rest != "" && scope[0] != '.' && !markdown.IsMarkdown(written) && s.Lookup(scope) == nil && (workspace.Memo(s, readScopes)[scope] || strings.HasPrefix(path.Ext(written), ".ts") && s.Lookup("src/"+written) != nil)
}

// scopes are the names after an @ that the project's packages and aliases have.
type scopes map[string]bool

var scopeName = regexp.MustCompile(`"@([\w-]+)/`)

func readScopes(s *workspace.Snapshot) scopes {
	found := scopes{}
	for _, f := range s.Files() {
		if f.Name == "package.json" || strings.HasPrefix(f.Name, "tsconfig") {
			for _, m := range scopeName.FindAllSubmatch(f.Text(), -1) {
				found[string(m[1])] = true
			}
		}
	}
	return found
}

func reportDeadImports(p *checks.Pass) {
	s := p.Workspace
	var roots []*workspace.File
	for _, it := range inventory.Of(s).Items {
		if it.Kind == inventory.Memory && (it.Host == inventory.Claude || it.Name == "GEMINI" || it.File.Parent.Lookup("CLAUDE.md") == it.File) {
			roots = append(roots, it.File)
		}
	}
	type dead struct {
		imported
		from *workspace.File
	}
	var found []dead
	var paths []string
	loaded := withImports(s, roots)
	for _, f := range loaded {
		if !markdown.IsMarkdown(f.Name) || !s.Dir().Holds(f) || !p.Examine(f.Path) {
			continue
		}
		reportUnreadBody(p, f)
		for _, i := range importsIn(f) {
			if name := i.pathFrom(f); looksLikeFile(i.written) && isMissing(s, name) && !refs.IsExamplePath(i.written) && !strings.Contains(name, ".local.") {
				found, paths = append(found, dead{i, f}), append(paths, name)
			}
		}
	}
	removals, _ := s.Moves(paths, nil)
	var deadBefore workspace.PerFile[map[string]bool]
	for n, d := range found {
		f := checks.Finding{Path: d.from.Path, Span: d.span, Key: "@" + d.written, Target: paths[n], Message: "imports @" + d.written + ", which "}
		removal, removed := removals[paths[n]]
		switch fromRoot := s.Lookup(d.written); {
		case removed:
			f.Message += fate(&f, removal, d.from.Parent, d.written)
		case fromRoot == nil && isModule(s, d.written):
			continue
		case fromRoot != nil:
			f.Message += "does not exist: an import starts at this file's folder, so it would be @" + workspace.Relative(d.from.Parent.RepoPath(), fromRoot.RepoPath())
			// A skill, a prompt or an agent is mostly read on its own, where the path is no import and starts at the root.
			if it := inventory.Of(s).Item(d.from); it != nil && it.Kind != inventory.Memory && it.Kind != inventory.Instruction {
				f.Severity = checks.Info
			} else if it == nil && slices.Contains(loaded, fromRoot) {
				f.Severity, f.Message = checks.Info, f.Message+" (another import loads it)"
			}
		default:
			f.Message += "does not exist"
			if s.HistoryGap() == nil && deadBefore.Of(d.from, func() map[string]bool { return settledImports(s, d.from) })[d.written] { // a tool or each user may supply it
				f.Severity, f.Message = checks.Warn, f.Message+" (it is not known to have worked)"
			}
		}
		p.Report(f)
	}
}

// settledImports returns the imports of f, as written, that were already dead before the latest work.
func settledImports(s *workspace.Snapshot, f *workspace.File) map[string]bool {
	dead := map[string]bool{}
	if before := loadedBefore(s, f); before.IsRegular() {
		for _, i := range importsIn(before) {
			dead[i.written] = age.SettledAt(s, i.pathFrom(before)) == nil
		}
	}
	return dead
}
