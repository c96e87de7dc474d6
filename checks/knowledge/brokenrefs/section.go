package brokenrefs

import (
	"github.com/dreamcheck/dreamcheck/checks"

	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// emojiStyle is the invisible character that follows many emoji. GitHub drops the emoji from a slug, and keeps this.
const emojiStyle = "\ufe0f"

func noSuchSection(l refs.Ref) string {
	where, what := "that file", "section"
	if l.To == l.From {
		where = "this file"
	}
	if strings.HasPrefix(l.Fragment, "^") {
		what = "block"
	}
	return fmt.Sprintf("%s, but %s has no such %s", subjectOf(l), where, what)
}

func spellAnchor(anchor string) string {
	return "#" + strings.ReplaceAll(anchor, emojiStyle, url.PathEscape(emojiStyle))
}

// explainSection says what the page shows of a missing section, and what git does. The loss and the fix may be nil.
func explainSection(l refs.Ref, loss *refs.Loss, fix *checks.Fix) string {
	message := noSuchSection(l)
	doc, _ := l.To.Document()
	if loss != nil && loss.Successor != "" && (fix == nil || fix.Edit.Text == spellAnchor(loss.Successor)) {
		return message + ": the heading became " + spellAnchor(loss.Successor) + loss.When
	}
	if !l.ByName() {
		if offset, ok := headingLines(l.To)[l.Fragment]; ok {
			if block, swallowed := doc.CodeBlockAt(offset); swallowed { // by a stray fence
				return fmt.Sprintf("%s: the heading on line %d is inside the code block that line %d opens", message, doc.Lines().Number(offset), doc.Lines().Number(block.Start)-1)
			}
		}
	}
	if loss != nil && loss.When != "" {
		message += ": it was removed" + loss.When
	}
	if l.ByName() {
		return message
	}
	if fix != nil {
		return message + didYouMean + fix.Edit.Text + "?"
	}
	all := doc.Anchors().All()
	if like := cmp.Or(doc.Anchors().Like(l.Fragment), suggest.Close(l.Fragment, all[:min(len(all), maxHintCandidates)])); like != "" {
		return message + didYouMean + spellAnchor(like) + "?"
	}
	return message
}

// headingLines maps a slug to the line that looks like its heading, though it may not be one.
var headingLines = workspace.ContentFact(func(f *workspace.File) map[string]int {
	doc, _ := f.Document()
	found := map[string]int{}
	for _, at := range doc.LinesWith("## ", "##\t") {
		if line := doc.Text[at.Start:at.End]; line[0] == '#' {
			found[markdown.Slug(string(bytes.TrimSpace(bytes.TrimLeft(line, "#"))))] = at.Start
		}
	}
	return found
})
