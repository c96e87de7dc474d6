package design

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/report"
)

const minDescription, maxDescription = 20, 1024

var (
	warnLines  = config.Threshold{Name: "design-skill-warn-lines", Default: 100, Min: 1, Max: 1_000_000, Meaning: "the length at which one of the plugin's skills is a warning"}
	blockLines = config.Threshold{Name: "design-skill-block-lines", Default: 250, Min: 1, Max: 1_000_000, Meaning: "the length at which it is an error"}
)

func skillLength() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/skill-length", Severity: checks.Warn, Summary: "The plugin's own skills that break its authoring contract",
		Advice: "Bring the skills within the contract", Minutes: 20,
	}, func(in checks.Input) verdict {
		// The contract is private to the plugin.
		if s := in.Workspace; !isPlugin(s) && !hasBootstrap(s) && s.Lookup(skillsPath) == nil {
			return verdict{skipped: reasonNotPlugin}
		}
		_, v := measureSkills(in)
		return v
	}, warnLines, blockLines)
}

// measureSkills returns nil where there are no skills.
func measureSkills(in checks.Input) (*report.SkillLength, verdict) {
	var v verdict
	m := &report.SkillLength{Blockers: []report.Blocker{}, WarnAt: in.Threshold(warnLines), BlockAt: in.Threshold(blockLines)}
	for _, dir := range in.Workspace.Lookup("skills").Children() {
		f := dir.Lookup("SKILL.md")
		doc, err := f.Document()
		if err != nil {
			continue
		}
		m.Total++
		v.subjects = append(v.subjects, f.Path)
		switch lines, breach := doc.Lines().Count(), breachOf(doc.Front); {
		case lines >= m.BlockAt:
			m.Blockers = append(m.Blockers, report.Blocker{Name: dir.Name, Lines: lines, Reason: ""})
			v.addPlain(checks.Error, f.Path, 0, "", fmt.Sprintf("has %d lines; the plugin blocks a skill from %d", lines, m.BlockAt))
		case breach != "":
			m.Blockers = append(m.Blockers, report.Blocker{Name: dir.Name, Lines: lines, Reason: breach})
			v.addPlain(checks.Error, f.Path, 1, "", "breaks the plugin's contract: "+breach)
		case lines >= m.WarnAt:
			m.Warnings++
			v.addPlain(checks.Warn, f.Path, 0, "", fmt.Sprintf("has %d lines; the plugin warns from %d", lines, m.WarnAt))
		default:
			m.Clean++
		}
	}
	if m.Total == 0 {
		return nil, verdict{skipped: "there are no skills"}
	}
	return m, v
}

func breachOf(front *markdown.Frontmatter) string {
	length, manual := utf8.RuneCountInString(strings.TrimSpace(front.Get("description").Text())), front.Get("disable-model-invocation")
	switch {
	case front == nil || front.End == 0:
		return "frontmatter missing or unclosed"
	case front.Get("name").IsEmpty():
		return "name empty"
	case length == 0:
		return "description empty"
	case length < minDescription || length > maxDescription:
		return fmt.Sprintf("description of %d characters, not %d to %d", length, minDescription, maxDescription)
	case manual.Exists() && manual.Text() != "true" && manual.Text() != "false":
		return "disable-model-invocation is not true or false"
	}
	return ""
}
