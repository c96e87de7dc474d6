package design

import (
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

var debtDays = config.Threshold{Name: "design-debt-days", Default: 14, Min: 1, Max: 36500, Meaning: "how many days DESIGN-DEBT.md may go untouched"}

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
		v.addPlain(checks.Warn, debt.Path, 0, "", fmt.Sprintf("was last touched %d days ago", days))
	}
	return v
}
