package design

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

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
		v.addPlain(checks.Warn, statePath, 0, "absent", "does not exist, so the stage is unknown")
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
				v.addPlain(p.severityOfMissing(name), statePath, current.number, name, fmt.Sprintf("is at stage %s, but %s of an earlier stage is missing", current.text, name))
			}
		}
	}
	return v
}
