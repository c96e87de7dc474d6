package format

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

func standingWord(s report.Standing) string {
	word := (&report.Report{Status: s.Status, Score: s.Score}).Verdict()
	if s.Partial {
		word += ", partial"
	}
	return word
}

func scoreRun(scores []int) string {
	if len(scores) < 2 {
		return "–"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(scores), "[]"), " ", " → ")
}

func commonestCause(s report.Standing) string {
	if len(s.Causes) == 0 {
		return ""
	}
	return shorten(s.Causes[0].Name, maxMessage/6) + ": " + checks.Thousands(s.Causes[0].Total())
}

// RollupTerminal renders many reports for a terminal.
func RollupTerminal(u *report.Rollup) []byte {
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) } // it writes to memory
	row("SCORE\tREPOSITORY\tSTATUS\tERRORS\tWARNINGS\tTREND\tCOMMONEST CAUSE")
	for _, s := range u.Repositories {
		row("%s\t%s\t%s\t%d\t%d\t%s\t%s", scoreText(s.Score), Plain(s.Name), standingWord(s), s.Errors, s.Warnings, scoreRun(s.Trend), Plain(commonestCause(s)))
	}
	if len(u.Checks) > 0 {
		row("\nREPOSITORIES\tFINDINGS\tCHECK")
	}
	for _, c := range u.Checks {
		row("%d\t%d\t%s", c.Repositories, c.Findings, Plain(c.Check+": "+c.Summary))
	}
	for _, why := range u.Unreadable {
		row("\nLeft out: %s", Plain(why))
	}
	_ = table.Flush()
	return out.Bytes()
}

// RollupMarkdown renders many reports for a step summary.
func RollupMarkdown(u *report.Rollup) []byte {
	p := &page{}
	p.printf("## dreamcheck: %s\n\n| Repository | Score | Status | Errors | Warnings | Trend | Commonest cause |\n|---|--:|---|--:|--:|---|---|\n", checks.Count(len(u.Repositories), "report"))
	for _, s := range u.Repositories {
		name := cell(code(s.Name))
		if s.Repository != "" {
			name = "[" + name + "](" + s.Repository + ")"
		}
		p.printf("| %s | %s | %s | %d | %d | %s | %s |\n", name, scoreText(s.Score), standingWord(s), s.Errors, s.Warnings, scoreRun(s.Trend), cell(prose(commonestCause(s))))
	}
	if len(u.Checks) > 0 {
		p.printf("\n| Check | Finds | Repositories | Findings |\n|---|---|--:|--:|\n")
	}
	for _, c := range u.Checks {
		p.printf("| %s | %s | %d | %d |\n", cell(code(c.Check)), cell(prose(c.Summary)), c.Repositories, c.Findings)
	}
	for _, why := range u.Unreadable {
		p.printf("\n⚠️ Left out: %s\n", prose(why))
	}
	return p.Bytes()
}

// RollupHTML renders many reports as one page.
func RollupHTML(u *report.Rollup) ([]byte, error) { return renderPage("rollup.html", u) }
