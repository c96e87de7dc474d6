package format

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

const (
	bannerWidth = 46
	// A check shows this many entries of one severity before the rest fold, and a group this many places.
	foldErrorsAfter = 50
	foldOthersAfter = 10
	foldPlacesAfter = 3
)

// TerminalOptions shape the terminal report.
type TerminalOptions struct {
	Color bool
	// All lists every finding, without folding or grouping.
	All bool
}

type style string

const (
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	blue   style = "34"
	bold   style = "1"
	dim    style = "2"
)

type terminal struct {
	TerminalOptions
	bytes.Buffer
}

// Terminal renders the report for a person at a terminal.
func Terminal(r *report.Report, options TerminalOptions) []byte {
	t := &terminal{TerminalOptions: options}
	t.banner(r)
	// With a base, what is old is only counted, unless all is asked for.
	if fresh, old := r.Split(); !r.HasBase() {
		t.bySeverity("", r.Findings)
	} else if t.bySeverity("NEW ", fresh); t.All {
		t.bySeverity("OLD ", old)
	} else if len(old) > 0 {
		t.line("")
		t.line(t.paint(dim, "  Already there: "+report.TallyOf(old).Phrase("")+" (--all lists them)"))
	}
	if r.Comparison != nil {
		t.tree(t.paint(green, fmt.Sprintf("✓ FIXED (%s)", checks.Thousands(len(r.Comparison.Fixed)))), t.findings(r.Comparison.Fixed, green))
	}
	if r.Counts.Files > 0 {
		t.line("")
		t.line("  " + t.paint(green, fmt.Sprintf("✓ %s passed all checks", checks.Count(r.Counts.Passed, "file"))) + t.paint(dim, " (of "+checks.Thousands(r.Counts.Files)+")"+unlisted(r)))
	}
	var omitted []string
	for _, o := range omissionsOf(r, t.All) {
		omitted = append(omitted, t.paint(dim, Plain(o.what+": "+o.why)))
	}
	t.tree("NOT CHECKED", omitted)
	if all := recommendations(r); len(all) > 0 {
		t.line("")
		t.line("  " + t.paint(bold, "RECOMMENDATIONS"))
		for i, advice := range all {
			if advice.Check == "" && advice.Findings > 1 { // --fix tries them first
				advice.Text = strings.Replace(advice.Text, "repair ", "repair up to ", 1)
			}
			t.line(fmt.Sprintf("    %d. %s (%s)", i+1, Plain(advice.Text), effort(advice.Minutes)))
		}
	}
	return t.Bytes()
}

func (t *terminal) bySeverity(adjective string, all []report.Finding) {
	for _, findings := range runsOf(all, func(f report.Finding) checks.Severity { return f.Severity }) {
		format, s := "ℹ %sINFO (%s)", blue
		switch findings[0].Severity {
		case checks.Error:
			format, s = "✗ %sERRORS (%s)", red
		case checks.Warn:
			format, s = "⚠ %sWARNINGS (%s)", yellow
		}
		t.tree(t.paint(s, fmt.Sprintf(format, adjective, checks.Thousands(len(findings)))), t.findings(findings, s))
	}
}

// unlisted says what the list of findings leaves out.
func unlisted(r *report.Report) string {
	text := ""
	if hidden := r.Counts.Total() - len(r.Findings); hidden > 0 {
		text += "; " + checks.Count(hidden, "finding") + " of lower severity not listed"
	}
	if r.Counts.Suppressed > 0 {
		text += "; " + checks.Count(r.Counts.Suppressed, "finding") + " suppressed by comments"
	}
	return text
}

func (t *terminal) line(text string) { t.WriteString(text + "\n") }

func (t *terminal) paint(s style, text string) string {
	if !t.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (t *terminal) banner(r *report.Report) {
	s := map[report.Status]style{report.Healthy: green, report.Attention: yellow, report.Critical: red}[r.Status]
	if !r.IsConclusive() && s == green {
		s = yellow
	}
	title := "WORKSPACE HEALTH — Score: " + scoreText(r.Score)
	margin := bannerWidth - utf8.RuneCountInString(title)
	t.line(t.paint(s, "╔"+strings.Repeat("═", bannerWidth)+"╗"))
	t.line(t.paint(s, "║"+strings.Repeat(" ", margin/2)+title+strings.Repeat(" ", margin-margin/2)+"║"))
	t.line(t.paint(s, "╠"+strings.Repeat("═", bannerWidth)+"╣"))
	t.line("")
	if r.NoBase != "" {
		t.line("  " + t.paint(yellow, "Could not compare with the base, so all findings count: "+Plain(r.NoBase)))
	}
	if r.Comparison != nil {
		t.line("  Change: " + Plain(changeLine(r)) + "; score " + scoreWithChange(r))
	}
	if r.Verdict() == r.Status.Word() {
		t.line("  Status: " + t.paint(s, r.Verdict()) + " (" + Plain(r.Reason) + ")")
	} else {
		t.line("  Status: " + t.paint(s, r.Verdict()))
	}
	if trend := trendLine(r); trend != "" {
		t.line("  Trend: " + trend)
	}
	var suites []string
	for _, suite := range r.Suites {
		if suite.Score != nil {
			suites = append(suites, fmt.Sprintf("%s %d", Plain(suite.Name), *suite.Score))
		}
	}
	if len(suites) > 1 {
		t.line("  Suites: " + strings.Join(suites, " · "))
	}
	if text := contextLine(r); text != "" {
		t.line("  Always loaded: " + Plain(text))
	}
	if r.Partial {
		t.line("  Partial run: some checks or files were left out on request")
	}
}

// tree prints a title and its branches. A branch may have further lines.
func (t *terminal) tree(title string, branches []string) {
	if len(branches) == 0 {
		return
	}
	t.line("")
	t.line("  " + title)
	for i, branch := range branches {
		first, further := "├── ", "│     "
		if i == len(branches)-1 {
			first, further = "└── ", "      "
		}
		t.line("    " + first + strings.ReplaceAll(branch, "\n", "\n    "+further))
	}
}

func (t *terminal) findings(findings []report.Finding, s style) []string {
	var branches []string
	for _, ofCheck := range runsOf(findings, func(f report.Finding) string { return f.Check }) {
		label := t.paint(s, Plain(ofCheck[0].Check)+":") + " "
		if t.All {
			for _, f := range ofCheck {
				branches = append(branches, label+t.finding(f))
			}
			continue
		}
		limit, left := foldOthersAfter, len(ofCheck)
		if ofCheck[0].Severity == checks.Error {
			limit = foldErrorsAfter
		}
		list := entries(ofCheck)
		for _, e := range list[:min(len(list), limit)] {
			branches, left = append(branches, label+t.entry(e)), left-len(e)
		}
		if left > 0 {
			branches = append(branches, label+t.more(left))
		}
	}
	return branches
}

func (t *terminal) more(n int) string {
	return t.paint(dim, fmt.Sprintf("… and %s more (--all lists them)", checks.Thousands(n)))
}

func (t *terminal) finding(f report.Finding) string {
	f.Message = explained(f, "this change")
	if f.Path == "" {
		return Plain(f.Message)
	}
	return t.paint(bold, Plain(f.Place())) + " " + Plain(f.Message)
}

func (t *terminal) entry(e entry) string {
	if len(e) == 1 {
		return t.finding(e[0])
	}
	text := Plain(e.headline())
	for _, f := range e[:min(len(e), foldPlacesAfter)] {
		text += "\n· " + t.finding(f)
	}
	if len(e) > foldPlacesAfter {
		text += "\n" + t.more(len(e)-foldPlacesAfter)
	}
	return text
}
