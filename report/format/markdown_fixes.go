package format

import (
	"fmt"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// PatchName is that of the patch in the artifact.
const PatchName = "dream-fixes.patch"

// patch shows the fixes as one command. Every line of a patch starts with a mark, so none can end that.
func (p *page) patch() {
	changes, left := p.report.ChangedLines()
	mended := len(p.report.Mendable()) - left
	if left > 0 {
		defer p.printf("\n%s.\n", prose(LeftOutOfPatch(p.report)))
	}
	if len(changes) == 0 {
		return
	}
	patch := Patch(p.report)
	p.folded("🔧 A patch mends "+checks.Count(mended, "finding"), func() {
		if !canBePasted(patch) || p.MaxBytes > 0 && len(patch) > p.MaxBytes/3 {
			p.printf("\nTake `%s` from the run's artifact or from `dreamcheck --format patch`, and run `git apply %s` at the repository's root.\n", PatchName, PatchName)
			return
		}
		fence := fenceFor(patch, "```")
		p.printf("\nPaste this into a shell at the repository's root:\n\n%sdiff\ngit apply <<'PATCH'\n%sPATCH\n%s\n", fence, patch, fence)
	})
}

// canBePasted reports whether a text survives a page and a clipboard, and shows all that it holds.
func canBePasted(text string) bool {
	text = strings.NewReplacer("\n", "", "\t", "").Replace(text)
	return Plain(text) == text && !strings.ContainsFunc(text, func(r rune) bool { return r == '\ufeff' || r >= 0xe0000 })
}

// Suggestion is the review comment that offers a change, or is empty where a comment cannot carry it.
func Suggestion(c report.ChangedLine) string {
	text := strings.TrimRight(strings.ReplaceAll(c.New, "\r\n", "\n"), "\n")
	if !canBePasted(text) {
		return ""
	}
	var out strings.Builder
	for _, f := range c.Findings {
		fmt.Fprintf(&out, "%s This line %s <sub>%s</sub>\n\n", severityIcon(f.Severity), prose(f.Message), code(f.Check))
	}
	fence := fenceFor(text, "```")
	return out.String() + fence + "suggestion\n" + text + "\n" + fence + "\n"
}

// FixList is the text of the pull request that mends some findings of a report. After is the score with it.
func FixList(r *report.Report, fixed []report.Finding, after *int, options MarkdownOptions) string {
	p := &page{MarkdownOptions: options, report: r}
	p.printf("This mends %s. Score: %s before, %s after.\n\n", checks.Count(len(fixed), "finding"), scoreText(r.Score), scoreText(after))
	p.printf("Each fix rests on the evidence beside it, and brought no other finding when it was tried. The next run updates this pull request, " +
		"unless someone has pushed to its branch. If you close it, the same patch is not offered again.\n\n")
	const room = 4000 // for the last entry and the footer
	for i, f := range fixed {
		if p.Len() > p.MaxBytes-room {
			p.printf("- … and %s more\n", checks.Thousands(len(fixed)-i))
			break
		}
		p.printf("- %s\n", p.finding(f))
	}
	p.footer()
	return p.String()
}
