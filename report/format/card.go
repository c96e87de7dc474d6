package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/report"
)

// card is text in which every line is made safe as it is added.
type card struct{ strings.Builder }

func (c *card) line(format string, args ...any) {
	text := Plain(fmt.Sprintf(format, args...))
	if strings.HasPrefix(strings.TrimSpace(text), "::") { // a workflow runner would obey it
		text = strings.Replace(text, "::", ":\u200b:", 1)
	}
	c.WriteString(text + "\n")
}

// skipReason says why a suite has no section.
func skipReason(r *report.Report, suite string) string {
	i := slices.IndexFunc(r.Checks, func(c report.Check) bool { return c.Suite == suite })
	if i < 0 {
		return "it did not run"
	}
	return r.Checks[i].Reason
}

// details lists some checks' findings beneath a card, whose own layout has no room for them.
func (c *card) details(r *report.Report, wanted func(report.Finding) bool) {
	shown := slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return !wanted(f) })
	if len(shown) > 0 {
		c.line("")
	}
	for _, f := range shown {
		c.line("%s: %s", strings.Replace(f.Severity.String(), "warn", "warning", 1), located(f))
	}
}
