package design

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

// stage is one of the pipeline's, with the files that appear while it runs.
type stage struct {
	name  string
	files []string
	// earlier are the stages whose files must be there when it begins.
	earlier []string
}

// stages gives explore as its two legacy halves among the earlier ones, so that each can be skipped alone.
func stages() []stage {
	return []stage{
		{"brief", []string{"BRIEF.md"}, nil},
		{"scan", []string{"DESIGN.md", "DESIGN-DEBT.md"}, nil},
		{"discover", []string{"DESIGN-CONTEXT.md"}, []string{"scan"}},
		{"explore", []string{"DESIGN.md", "DESIGN-DEBT.md", "DESIGN-CONTEXT.md"}, []string{"brief"}},
		{"plan", []string{"DESIGN-PLAN.md"}, []string{"brief", "scan", "discover"}},
		{"design", []string{"DESIGN-SUMMARY.md"}, []string{"brief", "scan", "discover", "plan"}},
		{"verify", []string{"DESIGN-VERIFICATION.md"}, []string{"brief", "scan", "discover", "plan", "design"}},
	}
}

func stageNamed(name string) stage {
	if i := slices.IndexFunc(stages(), func(st stage) bool { return st.name == name }); i >= 0 {
		return stages()[i]
	}
	return stage{}
}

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
		v.add(p.severityOfMissing(name), statePath, current.number, name, message)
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

func stateTransitions() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/state-transitions", Severity: checks.Error, Summary: "A stage that is unknown, or that the earlier stages' files do not bear out",
		Advice: "Run or skip the earlier design stages", Minutes: 15,
	}, judgeTransitions)
}

func judgeTransitions(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	v, current, position := p.start(statePath), p.stage(), p.field("position", "stage")
	switch {
	case v.skipped != "":
		return v
	case !p.exists:
		v.add(checks.Warn, statePath, 0, "absent", "does not exist, so the stage is unknown")
	case current.text == "":
		v.add(checks.Error, statePath, max(current.number, 1), "stage", "names no stage")
	case stageNamed(current.text).name == "":
		v.add(checks.Error, statePath, current.number, "stage", "names the unknown stage "+current.text)
	}
	if position.text != "" && position.text != current.text {
		v.add(checks.Error, statePath, position.number, "disagree", fmt.Sprintf("is at stage %s in its frontmatter, but at %s in <position>", current.text, position.text))
	}
	// A handoff jumps straight to verify.
	if p.field("position", "handoff_source").text != "" || p.field("position", "status").text == "handoff-sourced" {
		return v
	}
	skipped := strings.Fields(strings.NewReplacer(",", " ", "explore", "scan discover").Replace(p.field("position", "skipped_stages").text))
	for _, earlier := range stageNamed(current.text).earlier {
		for _, name := range stageNamed(earlier).files {
			if !p.has(name) && !slices.Contains(skipped, earlier) {
				v.add(p.severityOfMissing(name), statePath, current.number, name, fmt.Sprintf("is at stage %s, but %s of an earlier stage is missing", current.text, name))
			}
		}
	}
	return v
}
