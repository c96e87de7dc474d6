package design

import (
	"fmt"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

func missingArtifacts() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/missing-artifacts", Severity: checks.Error, Summary: "Files that the current stage should have produced",
		Advice: "Finish the current design stage", Minutes: 15,
	}, judgeArtifacts)
}

func judgeArtifacts(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	v, current := p.start(statePath), p.stage()
	for _, name := range stageNamed(current.text).files {
		if v.skipped != "" || p.has(name) {
			continue
		}
		message := fmt.Sprintf("is at stage %s, which expects %s", current.text, name)
		if status := p.field("position", "status").text; status == "initialized" || status == "in_progress" {
			message += "; the stage is still running"
		}
		v.addPlain(p.severityOfMissing(name), statePath, current.number, name, message)
	}
	return v
}

// severityOfMissing knows that the design stage really writes task files, and often no summary.
func (p *pipeline) severityOfMissing(name string) checks.Severity {
	for _, f := range p.dir.Lookup("tasks").Children() {
		if name == "DESIGN-SUMMARY.md" && strings.HasPrefix(f.Name, "task-") {
			return checks.Warn
		}
	}
	return checks.Error
}
