package agents

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// bytesPerToken is the usual rough rate for English text.
const bytesPerToken = 4

// ContextOf returns the context of each host that the project has files for.
func ContextOf(in checks.Input) []report.Context {
	contexts := slices.Clone(contextsOf(in.Workspace))
	for i, c := range contexts {
		limits := map[string][]string{
			hosts.Claude.Name: {checks.Count(in.Threshold(claudeLines), "line") + " advised for a memory file", "about " + checks.Count(in.Threshold(claudeListing), "token") + " for descriptions"},
			hosts.Cursor.Name: {checks.Count(in.Threshold(cursorLines), "line") + " advised for a rule"},
			hosts.Codex.Name:  {"about " + checks.Count(tokens(codexBudget(in)), "token") + " for AGENTS.md"},
		}[c.Host]
		if budget := in.Threshold(contextTokens); budget > 0 {
			limits = append(limits, checks.Count(budget, "token")+" in all")
		}
		contexts[i].Limits = strings.Join(limits, "; ")
	}
	return contexts
}

// loading collects what one host loads.
type loading struct {
	snapshot *workspace.Snapshot
	files    []*workspace.File
	listed   []*inventory.Item
}

// loadMemory reports whether one of the files shows that the project uses the host.
func (l *loading) loadMemory(c hosts.Context) (isUsed bool) {
	for _, group := range c.Memory {
		for _, name := range group.List() {
			if f := l.snapshot.Lookup(name); f.IsRegular() {
				l.files, isUsed = append(l.files, f), isUsed || c.Signs.Has(name)
			}
		}
		if l.files != nil {
			break
		}
	}
	if c.HasImports {
		l.files = withImports(l.files)
	}
	return isUsed
}

// loadItems adds the host's always-on rules, and lists skills. It reports whether its folder has any agent file.
func (l *loading) loadItems(host *hosts.Host) (isUsed bool) {
	for _, it := range inventory.Of(l.snapshot).Items {
		own := it.Home.Path == host.Folder
		isUsed = isUsed || own || host == hosts.Codex && it.Home.Path == hosts.Standard.Folder
		switch {
		case own && it.Kind == hosts.Instruction && isAlwaysOn(it, host.Context):
			l.files = append(l.files, it.File)
		case it.Kind == hosts.Skill && !it.IsTooDeep && host.Context.SkillFolders.Has(it.Home.Path), own && it.Kind == hosts.Prompt && it.Host == hosts.Claude:
			if !hosts.IsOn(it.File.Front().Get("disable-model-invocation").Text()) {
				l.listed = append(l.listed, it)
			}
		}
	}
	return isUsed
}

func isAlwaysOn(rule *inventory.Item, c hosts.Context) bool {
	if c.AlwaysKey != "" {
		return rule.File.Front().Get(c.AlwaysKey).IsTrue()
	}
	if _, _, globs := triggers(rule); !c.LoadsPlainRules {
		return slices.ContainsFunc(globs, hosts.Words("** * **/*").Has)
	}
	return rule.File.Front().Get(c.GlobKey).IsEmpty()
}

var contextsOf = workspace.Fact(func(s *workspace.Snapshot) (contexts []report.Context) {
	for _, host := range []*hosts.Host{hosts.Claude, hosts.Copilot, hosts.Cursor, hosts.Codex, hosts.Gemini} {
		l := &loading{snapshot: s}
		hasMemory, hasItems := l.loadMemory(host.Context), l.loadItems(host)
		if c := l.total(host.Name); (hasMemory || hasItems) && c.Tokens > 0 {
			contexts = append(contexts, c)
		}
	}
	return contexts
})

func (l *loading) total(host string) report.Context {
	c := report.Context{Host: host, Files: []report.ContextFile{}, Skills: len(l.listed)}
	for i, f := range l.files {
		if doc, err := f.Document(); err == nil && !slices.Contains(l.files[:i], f) {
			size := textfile.LengthWithLF(doc.Body())
			if host == hosts.Claude.Name && bytes.Contains(doc.Text, []byte("<!--")) { // it leaves comments out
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
