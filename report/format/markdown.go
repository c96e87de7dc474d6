package format

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/report"
)

// openEntries is how many entries of a list show before the rest fold.
const openEntries = 10

// briefEntries is how many findings a comment or an issue lists.
const briefEntries = 30

// MarkdownOptions shape the Markdown report. All of them are trusted text.
type MarkdownOptions struct {
	// FileURL is what a file's path follows in a link, such as https://github.com/o/r/blob/SHA/. Empty means no links.
	FileURL string
	// Category tells apart several uses in one workflow.
	Category string
	// Subject names the change that was compared, such as "this PR".
	Subject string
	// Footer is a closing line of Markdown.
	Footer string
	// IsBrief is for a comment or an issue, which leave the rest to the footer's links.
	IsBrief bool
	// MaxBytes bounds the result by listing fewer findings. Zero sets no bound.
	MaxBytes int
}

type page struct {
	MarkdownOptions
	bytes.Buffer
	report *report.Report
	// budget is how many more findings may be listed.
	budget int
	// isFixed is set while what was fixed is listed.
	isFixed bool
}

// Markdown renders the pull request comment and the step summary.
func Markdown(r *report.Report, options MarkdownOptions) []byte {
	budget := math.MaxInt
	if options.MaxBytes > 0 {
		const shortestEntry = 50
		budget = options.MaxBytes / shortestEntry
	}
	if options.IsBrief {
		budget = briefEntries
	}
	for {
		p := &page{MarkdownOptions: options, report: r, budget: budget}
		p.render()
		switch {
		case options.MaxBytes == 0 || p.Len() <= options.MaxBytes:
			return p.Bytes()
		case budget == 0: // only a doctored report gets here
			return p.Bytes()[:bytes.LastIndexByte(p.Bytes()[:options.MaxBytes], '\n')+1]
		}
		budget = (budget - p.budget) * 3 / 4
	}
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.Buffer, format, args...) }

func (p *page) render() {
	r := p.report
	name := "dreamcheck"
	if p.Category != "" {
		name += " " + code(p.Category)
	}
	isIssue := p.IsBrief && p.Subject == ""
	if r.HasBase() && r.Score != nil && !isIssue {
		p.change(name)
		return
	}
	switch {
	case r.NoBase != "":
		p.printf("## ⚠️ %s could not compare with the base: %s\n\n", name, prose(r.NoBase))
		p.printf("All findings count, old or new, and what only a comparison shows is missing. Status: %s, score %s. ", r.Verdict(), scoreText(r.Score))
	case r.Score == nil:
		p.printf("## ➖ %s: %s\n\n", name, r.Verdict())
	default:
		p.printf("## %s %s: %s, score %s\n\n", icon(r.Status), name, r.Verdict(), scoreWithChange(r))
	}
	if r.Comparison != nil {
		p.printf("**%s.** In all: %s.", prose(sentence(changeLine(r))), prose(r.Reason))
	} else {
		p.printf("%s.", prose(sentence(r.Reason)))
	}
	if r.Counts.Files > 0 {
		p.printf(" %s of %s passed all checks%s.", checks.Thousands(r.Counts.Passed), checks.Count(r.Counts.Files, "file"), unlisted(r))
	}
	if r.Partial {
		p.printf(" This was a partial run.")
	}
	p.printf("\n")
	if trend := trendLine(r); trend != "" {
		p.printf("\nTrend: %s\n", trend)
	}
	switch {
	case isIssue:
		p.digest()
	case r.Comparison != nil:
		p.news()
		p.rest()
	default:
		p.suites()
		p.context()
		p.bySeverity(r.Findings)
		p.patch()
		p.appendix()
	}
	p.footer()
}

func (p *page) appendix() {
	p.cards()
	p.recommendations()
	p.omissions()
}

func (p *page) footer() {
	if p.Footer != "" {
		p.printf("\n<sub>%s</sub>\n", p.Footer)
	}
}

func sentence(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func (p *page) suites() {
	if p.report.Score == nil {
		return
	}
	p.printf("\n| Suite | Score | Findings |\n|---|--:|---|\n")
	for _, suite := range p.report.Suites {
		if suite.Score != nil {
			p.printf("| %s | %d | %s |\n", cell(prose(suite.Name)), *suite.Score, suite.Phrase(""))
		}
	}
}

func (p *page) context() {
	if text := contextLine(p.report); text != "" {
		p.printf("\nAlways-loaded context: %s.\n", prose(text))
	}
}

// bySeverity shows errors, and folds the rest where there is anything graver.
func (p *page) bySeverity(all []report.Finding) {
	titles := map[checks.Severity]string{checks.Error: "Errors", checks.Warn: "Warnings", checks.Info: "Info"}
	for i, findings := range runsOf(all, func(f report.Finding) checks.Severity { return f.Severity }) {
		title := fmt.Sprintf("%s (%s)", titles[findings[0].Severity], checks.Thousands(len(findings)))
		if i == 0 && findings[0].Severity > checks.Info {
			p.printf("\n### %s\n", title)
			p.openList(findings)
		} else {
			p.folded(title, func() { p.list(entries(findings)) })
		}
	}
}

func (p *page) folded(summary string, body func()) {
	p.printf("\n<details><summary>%s</summary>\n", summary)
	body()
	p.printf("\n</details>\n")
}

func (p *page) openList(findings []report.Finding) {
	list := entries(findings)
	shown := min(len(list), openEntries)
	p.list(list[:shown])
	if rest := list[shown:]; len(rest) > 0 {
		p.folded(checks.Thousands(size(rest))+" more", func() { p.list(rest) })
	}
}

func size(list []entry) int {
	n := 0
	for _, e := range list {
		n += len(e)
	}
	return n
}

func (p *page) list(list []entry) {
	p.printf("\n")
	for i, e := range list {
		if p.budget <= 0 {
			p.printf("- … and %s more, which dream-report.json lists\n", checks.Thousands(size(list[i:])))
			return
		}
		mark := severityIcon(e[0].Severity)
		if p.isFixed {
			mark = "✅"
		}
		if len(e) == 1 {
			p.printf("- %s %s\n", mark, p.finding(e[0]))
			continue
		}
		p.printf("- %s %s\n", mark, prose(e.headline()))
		shown := len(e)
		if p.MaxBytes > 0 {
			shown = min(shown, foldPlacesAfter)
		}
		for _, f := range e[:shown] {
			p.printf("  - %s\n", p.finding(f))
		}
		if shown < len(e) {
			p.printf("  - … and %s more\n", checks.Thousands(len(e)-shown))
		}
	}
}

func severityIcon(s checks.Severity) string {
	return map[checks.Severity]string{checks.Error: "❌", checks.Warn: "⚠️", checks.Info: "ℹ️"}[s]
}

func (p *page) finding(f report.Finding) string {
	p.budget--
	text := prose(explained(f, p.subject())) + " <sub>" + code(f.Check) + "</sub>"
	if f.Path == "" {
		return text
	}
	return p.link(f) + " " + text
}

func (p *page) link(f report.Finding) string {
	if url := lineURL(p.report, p.FileURL, f); url != "" {
		return "[" + code(f.Place()) + "](" + url + ")"
	}
	return code(f.Place())
}

// FileURL is what a file's path follows in a link to the report's own repository and commit, or "".
func FileURL(r *report.Report) string {
	if r.Repository == "" || r.Commit == "" {
		return ""
	}
	return r.Repository + "/blob/" + escapePath(r.Commit) + "/"
}

func lineURL(r *report.Report, fileURL string, f report.Finding) string {
	name := r.RepoPath(f.Path)
	if fileURL == "" || f.Path == "" || strings.HasPrefix(name, "../") {
		return ""
	}
	url := fileURL + escapePath(name)
	if f.Line > 0 {
		if markdown.IsMarkdown(name) {
			url += "?plain=1" // the rendered view has no lines
		}
		url += fmt.Sprintf("#L%d", f.Line)
	}
	return url
}

// cards fences each, since a card holds the repository's text as it is.
func (p *page) cards() {
	show := func(title, card string) {
		const maxCard = 4000
		card = strings.TrimSuffix(shorten(card, maxCard), "\n")
		fence := fenceFor(card, "```")
		p.folded(title, func() { p.printf("\n%stext\n%s\n%s\n", fence, card, fence) })
	}
	r := p.report
	if r.Pulse != nil && r.Pulse.Rituals {
		show("Health Pulse", PulseCard(r))
	}
	if r.Design != nil {
		show("Design health", DesignCard(r))
	}
	if r.Hermit != nil {
		show("Hermit", HermitCard(r, HermitOptions{}))
	}
}

func (p *page) recommendations() {
	all := recommendations(p.report)
	if len(all) == 0 {
		return
	}
	p.folded("Recommendations", func() {
		p.printf("\n")
		for i, advice := range all {
			p.printf("%d. %s (%s)\n", i+1, prose(advice.Text), effort(advice.Minutes))
		}
	})
}

func (p *page) omissions() {
	all := omissionsOf(p.report, false)
	if len(all) == 0 {
		return
	}
	p.folded("Skipped or not checked", func() {
		p.printf("\n")
		for _, o := range all {
			p.printf("- %s: %s\n", code(o.what), prose(o.why))
		}
	})
}
