package knowledge

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/suggest"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// emojiStyle is the invisible character that follows many emoji. GitHub drops the emoji from a slug, and keeps this.
const emojiStyle = "\ufe0f"

func missingSection(l links.Link) string {
	where, what := "that file", "section"
	if l.To == l.From {
		where = "this file"
	}
	if strings.HasPrefix(l.Fragment, "^") {
		what = "block"
	}
	message := fmt.Sprintf("%s has no such %s", where, what)
	doc, err := l.To.Document()
	if err != nil || l.ByName() {
		return message
	}
	if offset, ok := workspace.MemoFile(l.To, headingLines)[l.Fragment]; ok {
		if block, swallowed := doc.CodeBlockAt(offset); swallowed { // by a stray fence
			return fmt.Sprintf("%s: the heading on line %d is inside the code block that line %d opens", message, doc.Lines().Number(offset), doc.Lines().Number(block.Start)-1)
		}
	}
	all := doc.Anchors().All()
	if like := cmp.Or(doc.Anchors().Like(l.Fragment), suggest.Close(l.Fragment, all[:min(len(all), maxHintCandidates)])); like != "" {
		message += didYouMean + "#" + strings.ReplaceAll(like, emojiStyle, url.PathEscape(emojiStyle)) + "?"
	}
	return message
}

// headingOffsets maps a slug to the line that looks like its heading, though it may not be one.
type headingOffsets map[string]int

func headingLines(f *workspace.File) headingOffsets {
	doc, _ := f.Document()
	found := headingOffsets{}
	for _, at := range doc.LinesWith("## ") {
		if line := doc.Text[at.Start:at.End]; line[0] == '#' {
			found[markdown.Slug(string(bytes.TrimSpace(bytes.TrimLeft(line, "#"))))] = at.Start
		}
	}
	return found
}
