package knowledge

import (
	"regexp"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func frontmatter() *checks.Check {
	return &checks.Check{
		ID:         "frontmatter",
		Severity:   checks.Warn,
		Summary:    "Frontmatter that is malformed, missing, or lacks a required key",
		Manual:     checks.ReadManual(docs, "frontmatter"),
		Advice:     "Correct the frontmatter",
		Minutes:    2,
		Thresholds: []config.Threshold{siblingPercent},
		Run:        runFrontmatter,
	}
}

func runFrontmatter(p *checks.Pass) {
	bare := parallel.Map(p.Documents(nil), func(f *workspace.File) *workspace.File {
		doc, err := f.Document()
		if workspace.IsPastLimit(err) && inventory.Of(p.Workspace).IsManifest(f) {
			p.ReportPastLimit(f, checks.Error, err.Error())
			return nil
		} else if err != nil {
			p.Unchecked(reasonUnreadable, f.Path)
			return nil
		}
		if reportMalformed(p, f, doc) || reportMissingKeys(p, f, doc) || doc.Front != nil {
			return nil
		}
		return f
	})
	reportMissingBlocks(p, bare)
}

// buildVariable is a value that Nix, CMake or Autoconf fills in.
var buildVariable = regexp.MustCompile(`^\s*[\w-]+: +@[A-Za-z_]+@(?:/\S*)?\s*$`)

const reasonUnreadable = "files that cannot be read"

// reportMalformed reports whether the block is malformed.
func reportMalformed(p *checks.Pass, f *workspace.File, doc *markdown.Document) bool {
	lenient := lenientKeys(p.Workspace, f)
	fault := doc.Front.Fault(lenient...)
	if fault == nil {
		return false
	}
	// What a skill ships beside its SKILL.md is often a form for the agent to fill in.
	isForm := inventory.SkillFolder(f) != nil && f.Name != "SKILL.md" && doc.Front.Mentions("{")
	if isForm || role.Of(f) == role.Template || doc.Front.Mentions("<%") || buildVariable.Match(doc.Lines().Text(min(fault.Line, doc.Lines().Count()))) || doc.Front.Mentions("{{") && !inventory.Of(p.Workspace).IsManifest(f) {
		p.Unchecked("templates whose frontmatter is not YAML until it is filled in", f.Path)
		return true
	}
	finding := checks.Finding{Path: f.Path, Key: "malformed", Message: "has malformed frontmatter: " + fault.Cause, Group: "files have malformed frontmatter: " + fault.Cause}
	if fault.PastLimit {
		finding.Key, finding.Message, finding.Group = f.LimitKey(), "has frontmatter that was not checked: "+fault.Cause, ""
	}
	line := min(fault.Line, max(doc.Lines().Count(), 1))
	text, start := doc.Lines().Text(line), 0
	for column := 1; column < fault.Column && start < len(text)-1; column++ {
		_, size := utf8.DecodeRune(text[start:])
		start += size
	}
	finding.Line = line
	if offset := doc.Lines().Start(line); start < len(text) {
		finding.Span = textfile.Span{Start: offset + start, End: offset + len(text)}
	}
	finding.Fix = quoteValue(doc, line, lenient)
	weighMalformed(&finding, f, fault)
	p.Report(finding)
	return true
}
