package design

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

func wrapUps() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/wrap-ups", Severity: checks.Warn, Summary: "Sketches and spikes that were never wrapped up",
		Advice: "Wrap up the open sketches and spikes", Minutes: 10,
	}, judgeWrapUps)
}

func judgeWrapUps(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	v := p.start(statePath)
	for _, kind := range [][2]string{{"sketches", "WINNER.md"}, {"spikes", "FINDINGS.md"}} {
		parent := p.dir.Lookup(kind[0])
		index := append([]byte("\n"), parent.Lookup("SUMMARY.md").Text()...)
		for _, dir := range parent.Children() {
			if v.skipped != "" || !dir.IsDir() || strings.HasPrefix(dir.Name, ".") {
				continue
			}
			v.subjects = append(v.subjects, dir.Path)
			if dir.Child("SUMMARY.md") == nil && dir.Child(kind[1]) == nil && !bytes.Contains(index, []byte("\n- "+dir.Name+" (")) {
				v.addPlain(checks.Warn, dir.Path, 0, "", fmt.Sprintf("is not wrapped up: it has no %s, and no line in %s/SUMMARY.md", kind[1], kind[0]))
				v.findings[len(v.findings)-1].Public.Path = parent.Path // its folder is named after its subject
			}
		}
	}
	return v
}
