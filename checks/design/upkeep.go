package design

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/config"
	"github.com/dreamcheck/dreamcheck/internal/source"
	"github.com/dreamcheck/dreamcheck/internal/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const bytesPerToken = 4

var (
	driftTokens = config.Threshold{Name: "design-tokens", Default: 40_000, Min: 1, Max: 100_000_000, Meaning: "the most tokens that DESIGN.md and DESIGN-CONTEXT.md should have together"}
	debtDays    = config.Threshold{Name: "design-debt-days", Default: 14, Min: 1, Max: 36500, Meaning: "how many days DESIGN-DEBT.md may go untouched"}
)

func tokenDrift() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/token-drift", Severity: checks.Warn, Summary: "Design context that has grown too large to load",
		Advice: "Trim DESIGN.md and DESIGN-CONTEXT.md", Minutes: 20,
	}, judgeTokens, driftTokens)
}

func judgeTokens(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	design, context := p.file("DESIGN.md"), p.file("DESIGN-CONTEXT.md")
	subject := ".design/DESIGN-CONTEXT.md"
	if design != nil {
		subject = design.Path
	}
	v := p.start(subject)
	if tokens := (sizeOf(design) + sizeOf(context)) / bytesPerToken; v.skipped == "" && tokens > in.Threshold(driftTokens) {
		v.label = " (" + checks.Thousands(tokens) + ")"
		v.add(checks.Warn, subject, 0, "", fmt.Sprintf("is part of about %s tokens of design context, over %s", checks.Thousands(tokens), checks.Thousands(in.Threshold(driftTokens))))
	}
	return v
}

// sizeOf counts a file that is too large to read as just over that limit.
func sizeOf(f *workspace.File) int {
	data, err := f.Read()
	if errors.Is(err, source.ErrTooLarge) {
		return source.MaxFileSize + 1
	}
	return len(data)
}

func agedDebt() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/aged-debt", Severity: checks.Warn, Summary: "Design debt that nobody has touched for two weeks",
		Advice: "Review the design debt", Minutes: 15,
	}, judgeDebt, debtDays)
}

func judgeDebt(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	v, debt := p.start(".design/DESIGN-DEBT.md"), p.file("DESIGN-DEBT.md")
	if v.skipped != "" || debt == nil {
		return v
	}
	date := debt.Date()
	if date.Unknown != nil {
		v.label, v.unchecked = " (age unknown)", "ages that are unknown, as "+date.Unknown.Error()
	} else if days := textfile.Days(date.Time, in.Now); days > in.Threshold(debtDays) {
		v.add(checks.Warn, debt.Path, 0, "", fmt.Sprintf("was last touched %d days ago", days))
	}
	return v
}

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
				v.add(checks.Warn, dir.Path, 0, "", fmt.Sprintf("is not wrapped up: it has no %s, and no line in %s/SUMMARY.md", kind[1], kind[0]))
			}
		}
	}
	return v
}
