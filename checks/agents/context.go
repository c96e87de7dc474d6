package agents

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// bytesPerToken is the usual rough rate for English text.
const bytesPerToken = 4

// The hosts, as reports name them.
const (
	claudeCode = "Claude Code"
	copilot    = "Copilot"
	cursor     = "Cursor"
	codex      = "Codex"
)

// ContextOf returns the context of each host that the project has files for.
func ContextOf(in checks.Input) []report.Context { return contextsOf(in.Workspace) }

// loading collects what one host loads.
type loading struct {
	snapshot *workspace.Snapshot
	files    []*workspace.File
	listed   []*inventory.Item
}

func (l *loading) load(names ...string) bool {
	before := len(l.files)
	for _, name := range names {
		if f := l.snapshot.Lookup(name); f.IsRegular() {
			l.files = append(l.files, f)
		}
	}
	return len(l.files) > before
}

// take adds the always-on instructions of a host's folder, and lists the skills there and in further folders.
// It reports whether the first folder has any agent file.
func (l *loading) take(always func(*inventory.Item) bool, homes ...string) (used bool) {
	for _, it := range inventory.Of(l.snapshot).Items {
		own := it.Home.Path == homes[0]
		used = used || own
		switch {
		case own && it.Kind == inventory.Instruction && always(it):
			l.files = append(l.files, it.File)
		case it.Kind == inventory.Skill && it.Counted && slices.Contains(homes, it.Home.Path), own && it.Kind == inventory.Prompt && it.Host == inventory.Claude:
			if !it.File.Front().Get("disable-model-invocation").IsTrue() {
				l.listed = append(l.listed, it)
			}
		}
	}
	return used
}

var contextsOf = workspace.Fact(func(s *workspace.Snapshot) []report.Context {
	var contexts []report.Context
	add := func(host string, used bool, l *loading) {
		if c := l.total(host); used && c.Tokens > 0 {
			contexts = append(contexts, c)
		}
	}

	l := &loading{snapshot: s}
	hasMemory := l.load("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
	if !hasMemory {
		l.load("AGENTS.md")
	}
	l.files = withImports(l.files)
	used := l.take(func(it *inventory.Item) bool { return it.File.Front().Get("paths").IsEmpty() }, ".claude")
	add(claudeCode, used || hasMemory, l)

	l = &loading{snapshot: s}
	l.load(".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md")
	add(copilot, l.take(func(it *inventory.Item) bool {
		_, _, globs := triggers(it)
		return slices.ContainsFunc(globs, func(g string) bool { return g == "**" || g == "*" || g == "**/*" })
	}, ".github", ".claude", ".agents"), l)

	l = &loading{snapshot: s}
	hasMemory = l.load(".cursorrules")
	l.load("AGENTS.md")
	add(cursor, l.take(func(it *inventory.Item) bool { return it.File.Front().Get("alwaysApply").IsTrue() }, ".cursor") || hasMemory, l)

	l = &loading{snapshot: s}
	hasMemory = l.load("AGENTS.override.md") || l.load("AGENTS.md")
	add(codex, l.take(all, ".agents") || hasMemory, l)
	return contexts
})

func (l *loading) total(host string) report.Context {
	c := report.Context{Host: host, Files: []report.ContextFile{}, Skills: len(l.listed)}
	for i, f := range l.files {
		if doc, err := f.Document(); err == nil && !slices.Contains(l.files[:i], f) {
			size := textfile.LengthWithLF(doc.Body())
			if host == claudeCode && bytes.Contains(doc.Text, []byte("<!--")) { // it leaves comments out
				for _, comment := range doc.Comments() {
					size -= textfile.LengthWithLF(doc.Text[comment.Start:comment.End])
				}
			}
			c.Files, c.Tokens = append(c.Files, report.ContextFile{Path: f.Path, Tokens: tokens(size)}), c.Tokens+tokens(size)
		}
	}
	slices.SortStableFunc(c.Files, func(a, b report.ContextFile) int { return cmp.Compare(b.Tokens, a.Tokens) })
	size := 0
	for _, it := range l.listed {
		description := it.File.Front().Get("description").Text() + it.File.Front().Get("when_to_use").Text()
		size += len(it.Name) + min(utf8.RuneCountInString(description), maxClaudeListing)
	}
	c.SkillTokens = tokens(size)
	c.Tokens += c.SkillTokens
	return c
}

func tokens(size int) int { return (size + bytesPerToken - 1) / bytesPerToken }
