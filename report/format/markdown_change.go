package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// signed spells a change with a real minus sign.
func signed(n int) string {
	if n < 0 {
		return "−" + checks.Thousands(-n)
	}
	return "+" + checks.Thousands(n)
}

// scoreWithChange reads as "78/100 (−3)".
func scoreWithChange(r *report.Report) string {
	switch c := r.Comparison; {
	case c == nil || c.Score == nil || c.HeadScore == nil:
		return scoreText(r.Score)
	case c.Change() == 0:
		return scoreText(r.Score) + " (no change)"
	default:
		return scoreText(r.Score) + " (" + signed(c.Change()) + ")"
	}
}

// against names what the report was compared with.
func against(c *report.Comparison) string {
	if c.Dream != nil {
		return "the last dream, on " + c.Dream.UTC().Format(time.DateOnly)
	}
	return "the base " + c.Base[:min(len(c.Base), 7)]
}

// changeLine reads as "2 new errors, 1 fixed, since the base 3f2a1c9".
func changeLine(r *report.Report) string {
	fresh, _ := r.Split()
	text := report.TallyOf(fresh).Phrase("new ")
	if n := len(r.Comparison.Fixed); n > 0 {
		text += ", " + checks.Thousands(n) + " fixed,"
	}
	return text + " since " + against(r.Comparison) + silenced(r.Comparison)
}

// silenced reads as "; 2 findings silenced by an ignore comment, 1 by .gitattributes".
func silenced(c *report.Comparison) (text string) {
	for i, s := range c.Silenced {
		if i == 0 {
			text = "; " + checks.Count(s.Findings, "finding") + " silenced by " + s.By
		} else {
			text += ", " + checks.Thousands(s.Findings) + " by " + s.By
		}
	}
	return text
}

// contextChanges reads as "Claude Code +120 tokens (now 1,200)", for each host whose total moved.
func contextChanges(r *report.Report) []string {
	var changes []string
	hosts := slices.Concat(r.Context, r.Comparison.Context)
	for i, c := range hosts {
		isHost := func(other report.Context) bool { return other.Host == c.Host }
		tokens := func(all []report.Context) int {
			if i := slices.IndexFunc(all, isHost); i >= 0 {
				return all[i].Tokens
			}
			return 0
		}
		if moved := tokens(r.Context) - tokens(r.Comparison.Context); moved != 0 && slices.IndexFunc(hosts, isHost) == i {
			changes = append(changes, fmt.Sprintf("%s %s tokens (now about %s)", prose(c.Host), signed(moved), checks.Thousands(tokens(r.Context))))
		}
	}
	return changes
}

// change is a report with a base. It leads with what the change did, and a brief one says no more.
func (p *page) change(name string) {
	r := p.report
	fresh, old := r.Split()
	tally, mark := report.TallyOf(fresh), "✅"
	if tally.Errors > 0 {
		mark = "❌"
	} else if tally.Warnings > 0 || r.Incomplete {
		mark = "⚠️"
	}
	p.printf("### %s %s: %s\n\nStatus: %s, score %s.", mark, name, prose(changeLine(r)), r.Verdict(), scoreWithChange(r))
	if len(old) > 0 {
		p.printf(" Already there: %s.", report.TallyOf(old).Phrase(""))
	}
	if r.Incomplete {
		p.printf(" A check crashed.")
	} else if r.Partial {
		p.printf(" This was a partial run.")
	}
	p.printf("%s\n", strings.TrimRight(" "+p.Footer, " "))
	if p.news(); !p.IsBrief {
		p.rest()
	}
}

// news is what is new since a base or the last dream, and what was fixed.
func (p *page) news() {
	r := p.report
	if r.Comparison.ConfigChanged {
		p.printf("\n> [!NOTE]\n> %s changes `.dreamcheck.yml`. Both sides were checked with the new configuration.\n", sentence(p.subject()))
	}
	if fresh, _ := r.Split(); len(fresh) > 0 {
		p.printf("\n#### New (%s)\n", checks.Thousands(len(fresh)))
		p.openList(fresh)
	}
	if r.HasBase() || !p.IsBrief {
		p.patch()
	}
	if fixed := r.Comparison.Fixed; len(fixed) > 0 {
		p.folded("✅ Fixed ("+checks.Thousands(len(fixed))+")", func() {
			links := p.FileURL
			p.FileURL, p.isFixed = "", true // their lines are the base's
			p.list(entries(fixed))
			p.FileURL, p.isFixed = links, false
		})
	}
	if changes := contextChanges(r); changes != nil {
		p.printf("\nAlways-loaded context: %s.\n", strings.Join(changes, ", "))
	}
}

func (p *page) rest() {
	p.suites()
	if contextChanges(p.report) == nil {
		p.context()
	}
	if _, old := p.report.Split(); len(old) > 0 {
		p.folded("Already there: "+report.TallyOf(old).Phrase(""), func() { p.list(entries(old)) })
	}
	p.appendix()
}

func (p *page) subject() string { return cmp.Or(p.Subject, "this change") }
