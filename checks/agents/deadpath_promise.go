package agents

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/internal/drift"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	// listEntry is the start of a list item or table row, up to the path.
	listEntry = regexp.MustCompile(`^\s*(?:[-*+]|\d+\.|\|)\s*[*_\x60]*$`)
	toRun     = regexp.MustCompile(`(?i)\b(?:run|execute)s?:? (?:the script )?[*\x60]*$`)
	condition = regexp.MustCompile(`(?i)\b(?:if|when)\b.*\b(?:exists?|present|missing)\b`)
	// secretName is a file that each user supplies.
	secretName      = regexp.MustCompile(`(?i)^(?:credentials|secrets?|token|client_secret)\.`)
	contentsHeading = regexp.MustCompile(`(?i)\b(?:bundled|resources|references?|assets|scripts|templates|supporting)\b`)
)

// absence is a cited file that is not there, from any folder that it could start at.
type absence struct {
	from    *workspace.File
	written string
	span    textfile.Span
	start   *workspace.File // the likeliest
	rest    string          // the path without a leading variable
	isRun   bool
}

// reportPromises leaves out what history has proved, and the fragments that missing-target reports.
func reportPromises(p *checks.Pass, files []*workspace.File, proven []drift.DeadPath) {
	s := p.Workspace
	parallel.Each(files, func(f *workspace.File) {
		doc, err := f.Document()
		it := inventory.Of(s).Item(f)
		if err != nil || it == nil || it.Kind != hosts.Skill && inventory.PluginFolder(f) == nil {
			return
		}
		fragments := connections.DeadFragments(s, it)
		for _, m := range mentions.Paths(doc, func(last string) bool { return len(path.Ext(last)) > 1 && path.Ext(last)[1] > '9' }) {
			a, isAbsent := absenceOf(f, m)
			if !isAbsent || slices.ContainsFunc(proven, func(d drift.DeadPath) bool { return d.From == f && d.Span == m.Span }) ||
				slices.ContainsFunc(fragments, func(fragment connections.Fragment) bool { return m.Span.Contains(fragment.Span.Start) }) {
				continue
			}
			a.isRun = drift.IsRun(f, m) || toRun.Match(connections.Lead(doc, m.Span.Start))
			finding, found := unshipped(s, a)
			if !found {
				finding, found = missingFromPlugin(s, a)
			}
			if finding.Path, finding.Span, finding.Key = f.Path, m.Span, m.Text; found {
				finding.Lower(checks.Warn, checks.Unproven)
				p.Report(finding)
			}
		}
	})
}

func absenceOf(f *workspace.File, m mentions.Path) (absence, bool) {
	s := f.Snapshot()
	a := absence{f, m.Text, m.Span, f.Parent, m.Text, false}
	starts := []*workspace.File{f.Parent, inventory.PluginFolder(f), s.Dir(), s.Root()}
	if start, rest, ok := refs.ExpandVariable(s, f, m.Text); ok {
		a.start, a.rest, starts = start, strings.TrimPrefix(rest, "./"), []*workspace.File{start}
	}
	isCited := m.Form == mentions.Span || m.Form == mentions.Shell || m.Form == mentions.Prose && isBundled(m.Text)
	return a, isCited && strings.Contains(m.Text, "/") && !slices.ContainsFunc(starts, func(start *workspace.File) bool {
		return start != nil && refs.PlainPath(f, m.Span, m.Text, start, a.rest).State != refs.Missing
	})
}

// isBundled reports whether a path starts in one of the folders that a skill ships.
func isBundled(name string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(name, "./"), "/")
	return slices.Contains([]string{"references", "assets", "templates", "scripts"}, first)
}

// unshipped finds what history cannot: a file that SKILL.md offers and that never existed. About half of
// the missing paths in a skill are examples, so it needs a sign that this one is meant.
func unshipped(s *workspace.Snapshot, a absence) (checks.Finding, bool) {
	it := inventory.Of(s).Item(a.from)
	if it == nil || it.Kind != hosts.Skill || !isBundled(a.rest) || refs.IsExamplePath(a.rest) || secretName.MatchString(path.Base(a.rest)) {
		return checks.Finding{}, false
	}
	name := path.Join(a.from.Parent.Path, a.rest)
	f := checks.Finding{Target: name, Message: "promises " + a.written + ", which the skill does not ship"}
	doc, _ := a.from.Document()
	if namesOwner(s, doc.Lines().Text(doc.Lines().Number(a.span.Start)), a.rest, it.InProject()) {
		return f, false
	}
	if dir := path.Dir(a.rest); strings.Contains(dir, "/") && s.Lookup(dir) != nil && s.Lookup(path.Dir(name)) == nil { // a folder of the project
		return f, false
	}
	for _, sibling := range s.Lookup(path.Dir(name)).Children() {
		stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
		if strings.EqualFold(sibling.Name, path.Base(name)) {
			f.Fix = checks.Replace(textfile.Span{Start: a.span.End - len(path.Base(name)), End: a.span.End}, sibling.Name)
		}
		if sibling.IsRegular() && strings.EqualFold(sibling.Stem(), stem) {
			f.Message += "; it has " + sibling.Name
			return f, true
		}
	}
	if a.isRun && a.start == a.from.Parent && strings.Contains(a.rest, "scripts/") && !connections.IsIllustration(doc, a.span) && !mentions.IsSample(doc, a.span) && mentions.IsOrder(doc, a.span) {
		f.Message = "says to run " + a.written + ", which the skill does not ship"
		return f, true
	}
	if doc.InCodeBlock(a.span.Start) || connections.IsQuoted(doc, a.span.Start) || connections.IsIllustration(doc, a.span) {
		return f, false
	}
	listed := listEntry.Match(connections.Lead(doc, a.span.Start)) && contentsHeading.MatchString(doc.HeadingAbove(a.span.Start))
	return f, listed || connections.IsPointedAt(doc, a.span)
}

// missingFromPlugin finds a path that says by its variable that it is the plugin's own. A guide to writing plugins
// is full of those, and files at the top are often made later, so it must name a subfolder that the plugin has.
func missingFromPlugin(s *workspace.Snapshot, a absence) (checks.Finding, bool) {
	const variable = "${CLAUDE_PLUGIN_ROOT}/"
	name := path.Join(a.start.Path, a.rest)
	doc, _ := a.from.Document()
	if !strings.HasPrefix(a.written, variable) || inventory.Of(s).Item(a.from) == nil || path.Dir(a.rest) == "." || s.Lookup(path.Dir(name)) == nil ||
		refs.IsExamplePath(a.rest) || connections.IsIllustration(doc, a.span) || mentions.IsSample(doc, a.span) {
		return checks.Finding{}, false
	}
	f := checks.Finding{Target: name, Message: "cites " + a.written + ", which the plugin does not ship"}
	if before, after := mentions.Sentence(doc, a.span); condition.Match(slices.Concat(before, after)) || mentions.IsHedged(doc, a.span, nil) {
		f.Lower(checks.Info, checks.Sample)
	}
	return f, true
}

// namesOwner reports whether the line names another skill or plugin that has the file, or the project's own code has it.
func namesOwner(s *workspace.Snapshot, line []byte, name string, isInProject bool) bool {
	words := markdown.Words(string(line))
	return slices.ContainsFunc(refs.EndingWith(s, path.Clean(name)), func(f *workspace.File) bool {
		owner := cmp.Or(inventory.SkillFolder(f), inventory.PluginFolder(f))
		return owner == nil && !f.IsDocument() && isInProject && !strings.Contains(name, "scripts/") || owner != nil && strings.Contains(words, markdown.Words(owner.Name))
	})
}
