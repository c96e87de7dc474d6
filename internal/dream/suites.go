package dream

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/agents"
	"github.com/dreamcheck/dreamcheck/checks/code"
	"github.com/dreamcheck/dreamcheck/checks/design"
	"github.com/dreamcheck/dreamcheck/checks/hermit"
	"github.com/dreamcheck/dreamcheck/checks/knowledge"
	"github.com/dreamcheck/dreamcheck/checks/pulse"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/report"
)

// Suites returns every suite, in the order of reports.
func Suites() []*checks.Suite {
	return []*checks.Suite{knowledge.Suite(), agents.Suite(), code.Suite(), pulse.Suite(), design.Suite(), hermit.Suite()}
}

// Vocabulary returns the names that flags and the configuration may use.
func Vocabulary(suites []*checks.Suite) config.Vocabulary {
	v := config.Vocabulary{Suites: map[string][]string{}, Roles: role.Names()}
	for _, suite := range suites {
		for _, c := range suite.Checks {
			v.Suites[suite.Name] = append(v.Suites[suite.Name], c.ID)
			v.Thresholds = append(v.Thresholds, c.Thresholds...)
		}
	}
	v.Thresholds = append(v.Thresholds, recentDays)
	return v
}

// addSection gives the report what a suite knows beyond its findings.
func (d *Dream) addSection(r *report.Report, suite *checks.Suite, in checks.Input) {
	withholds := !d.options.ForOwner && suite.ReadsIgnored != nil && suite.ReadsIgnored(in)
	switch suite.Name {
	case "agents":
		r.Context = agents.ContextOf(in)
	case "pulse":
		r.Pulse = d.shownPulse(pulse.Fresh(in))
	case "design":
		if r.Design = design.SummaryOf(in); withholds {
			r.Design = design.Withheld(*r.Design)
		}
	case "hermit":
		if r.Hermit = hermit.SummaryOf(in); withholds {
			r.Hermit = hermit.Withheld(*r.Hermit)
		}
	}
}

func (d *Dream) shownPulse(p *report.Pulse) *report.Pulse {
	if !d.options.ForOwner && pulse.HasIgnoredVersion(d.Snapshot) {
		p.ArchitectureVersion = ""
	}
	return p
}
