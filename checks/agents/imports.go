package agents

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxImportHops is how deep Claude Code follows imports.
const maxImportHops = 4

var importSyntax = regexp.MustCompile(`(?:^|\s)@((?:\\ |[^\s@\x60<>()\[\],;*])+)`)

// importsIn returns the @paths of a memory file.
var importsIn = workspace.FileFact(func(f *workspace.File) (found []refs.Ref) {
	doc, err := f.Document()
	if err != nil || bytes.IndexByte(doc.Text, '@') < 0 {
		return nil
	}
	for _, m := range importSyntax.FindAllSubmatchIndex(doc.Text, -1) {
		written, _, _ := strings.Cut(strings.TrimRight(string(doc.Text[m[2]:m[3]]), `.:!?"'`), "#")
		// A path in the home folder or from the file system's root is not the repository's to have.
		if written != "" && written[0] != '~' && written[0] != '/' && !markdown.IsOnMachine(written) && doc.InProse(m[2]) {
			at := textfile.Span{Start: m[2], End: m[2] + len(written)}
			found = append(found, refs.PlainPath(f, at, written, f.Parent, strings.ReplaceAll(written, `\ `, " ")))
		}
	}
	return found
})

// punctuationAfter returns what Claude Code takes into an import's path, which runs to the next space.
func punctuationAfter(l refs.Ref) string {
	rest := l.From.Text()[l.At.End:]
	if len(rest) > 0 && bytes.ContainsAny(rest[:1], ",:;.)!?") {
		return string(rest[:1])
	}
	return ""
}

// withImports returns the files, then all that they import, each once.
func withImports(files []*workspace.File) []*workspace.File {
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
				for _, l := range importsIn(f) {
					if punctuationAfter(l) == "" {
						next = append(next, l.To)
					}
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
	return rest != "" && scope[0] != '.' && !markdown.IsMarkdown(written) && s.Lookup(scope) == nil && (scopesOf(s)[scope] || strings.HasPrefix(path.Ext(written), ".ts") && s.Lookup("src/"+written) != nil)
}

var scopeName = regexp.MustCompile(`"@([\w-]+)/`)

// scopesOf returns the names after an @ that the project's packages and aliases have.
var scopesOf = workspace.Fact(func(s *workspace.Snapshot) map[string]bool {
	found := map[string]bool{}
	for _, f := range s.Files() {
		if f.Name == "package.json" || strings.HasPrefix(f.Name, "tsconfig") {
			for _, m := range scopeName.FindAllSubmatch(f.Text(), -1) {
				found[string(m[1])] = true
			}
		}
	}
	return found
})

func deadImports(p *checks.Pass) (dead []deadRef) {
	s := p.Workspace
	var roots, claudes, lone []*workspace.File
	for _, it := range inventory.Of(s).Items {
		switch dir := it.File.Parent; {
		case it.Kind != hosts.Memory:
		case it.Host == hosts.Claude, dir.Lookup("CLAUDE.md") == it.File:
			roots, claudes = append(roots, it.File), append(claudes, it.File)
		case it.Host.Context.HasImports:
			roots = append(roots, it.File)
		case it.File.Name == "AGENTS.md" && cmp.Or(dir.Child("CLAUDE.md"), s.Lookup("CLAUDE.md"), s.Lookup(".claude/CLAUDE.md")) == nil && inventory.SkillFolder(it.File) == nil:
			lone = append(lone, it.File) // newer versions of Claude Code load it, and to other hosts it names a file to read
		}
	}
	sure, loaded := withImports(roots), withImports(append(roots, lone...))
	reportPunctuatedImports(p, withImports(claudes))
	for _, f := range loaded {
		if !markdown.IsMarkdown(f.Name) || !s.Dir().Holds(f) || !p.Examine(f.Path) {
			continue
		}
		reportUnreadBody(p, f)
		for _, l := range importsIn(f) {
			fromRoot := s.Lookup(l.Target)
			if l.State != refs.Missing || !looksLikeFile(l.Target) || refs.IsExamplePath(l.Target) || strings.Contains(l.Path, ".local.") || fromRoot == nil && isModule(s, l.Target) {
				continue
			}
			d := newDeadRef(l, "@"+l.Target, "imports @"+l.Target)
			if !slices.Contains(sure, f) {
				if d.finding.Lower(checks.Warn, checks.Unproven); fromRoot != nil {
					continue
				}
			}
			if fromRoot != nil {
				d.ifUnproven = ": an import starts at this file's folder, so it would be @" + workspace.Relative(f.Parent.RepoPath(), fromRoot.RepoPath())
				// A skill, a prompt or an agent is mostly read on its own, where the path is no import and starts at the root.
				if it := inventory.Of(s).Item(f); it != nil && it.Kind != hosts.Memory && it.Kind != hosts.Instruction {
					d.finding.Lower(checks.Info, checks.LenientHost)
				} else if it == nil && slices.Contains(loaded, fromRoot) {
					d.finding.Lower(checks.Info, checks.LenientHost)
					d.ifUnproven += " (another import loads it)"
				}
			}
			dead = append(dead, d)
		}
	}
	return dead
}

func reportPunctuatedImports(p *checks.Pass, loaded []*workspace.File) {
	for _, f := range loaded {
		if !f.IsDocument() || !p.Workspace.Dir().Holds(f) {
			continue
		}
		for _, l := range importsIn(f) {
			if mark := punctuationAfter(l); mark != "" && l.To.IsRegular() && !slices.Contains(loaded, l.To) {
				p.Report(checks.Finding{
					Path: f.Path, Span: l.At, Key: "@" + l.Target + mark, Target: l.Path,
					Message: fmt.Sprintf("imports @%s, but Claude Code takes the %q after it into the path, and loads nothing; put a space between them", l.Target, mark),
				})
			}
		}
	}
}
