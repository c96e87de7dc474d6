package pulse

import (
	"bytes"
	"path"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
)

func trifecta() *checks.Check {
	return &checks.Check{
		ID:       "pulse/trifecta",
		Severity: checks.Warn,
		Summary:  "Workflow skills with neither an instruction nor a prompt",
		Manual:   checks.ReadManual(docs, "trifecta"),
		Advice:   "Give each workflow skill an instruction or a prompt",
		Minutes:  10,
		Run:      runTrifecta,
	}
}

func runTrifecta(p *checks.Pass) {
	if !keepsRituals(p.Input) {
		p.Skip(reasonNoRituals)
		return
	}
	for _, it := range inventory.Of(p.Workspace).Items {
		if it.Counted && it.Kind == hosts.Skill {
			p.Examine(it.File.Path)
		}
	}
	for _, skill := range ScanOf(p.Input).LoneSkills {
		p.Report(checks.Finding{
			Path: skill.Path, Message: "is a workflow skill, with neither an instruction nor a prompt named " + skill.Name,
			Group: "workflow skills have neither an instruction nor a prompt",
		})
	}
}

// workflowHeading is the Alex architecture's own test, which looks at code fences too.
var workflowHeading = regexp.MustCompile(`(?i)^##?[ \t]*(?:workflow|procedure|process|(?:phase|step|stage) *\d)`)

func isWorkflow(it *inventory.Item) bool {
	for line := range bytes.Lines(it.File.Text()) {
		if line[0] == '#' && workflowHeading.Match(line) {
			return true
		}
	}
	return it.File.Front().Mentions("tier") && it.File.Front().Get("tier").Text() == "workflow"
}

func hasPartner(skill *inventory.Item) bool {
	return slices.ContainsFunc([]string{
		path.Join("instructions", skill.Name+".instructions.md"), path.Join("prompts", skill.Name+".prompt.md"),
		path.Join("rules", skill.Name+".md"), path.Join("commands", skill.Name+".md"),
	}, func(partner string) bool { return skill.Home.Lookup(partner) != nil })
}
