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
	if lines, ok := workspace.MemoFile(l.To, swallowedHeadings)[l.Fragment]; ok { // a stray fence
		return fmt.Sprintf("%s: the heading on line %d is inside the code block that line %d opens", message, lines[0], lines[1])
	}
	all := doc.Anchors().All()
	if like := cmp.Or(doc.Anchors().Like(l.Fragment), suggest.Close(l.Fragment, all[:min(len(all), maxHintCandidates)])); like != "" {
		message += "; did you mean #" + strings.ReplaceAll(like, emojiStyle, url.PathEscape(emojiStyle)) + "?"
	}
	return message
}

// swallowed maps the slug of each heading in a code block to its line and that of the block's fence.
type swallowed map[string][2]int

func swallowedHeadings(f *workspace.File) swallowed {
	doc, _ := f.Document()
	found := swallowed{}
	for _, block := range doc.CodeBlocks() {
		offset := block.Start
		for line := range bytes.Lines(doc.Text[block.Start:block.End]) {
			if bytes.HasPrefix(line, []byte("##")) {
				found[markdown.Slug(string(bytes.TrimSpace(bytes.TrimLeft(line, "#"))))] = [2]int{doc.Lines().Number(offset), doc.Lines().Number(block.Start) - 1}
			}
			offset += len(line)
		}
	}
	return found
}
