package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Slips of syntax that leave a page other than its author meant. Each search parses only a document that looks suspect.

var (
	emptyLink     = regexp.MustCompile(`(?:^|[\s(*_|>])(\[[^\[\]\n]*\pL[^\[\]\n]*\]\(\))`)
	fullReference = regexp.MustCompile(`(?:^|[\s(*_|>!])\[[^\[\]]+\]\[([^\[\]^]+)\]`)
	definition    = regexp.MustCompile(`^[\s>]*\[([^\[\]]+)\]:`)
)

// EmptyLinks returns each [text]() whose text is words. A badge often has no destination on purpose.
func (d *Document) EmptyLinks() []textfile.Span { return d.inProse("]()", emptyLink) }

// inProse returns what a pattern captures outside code, on the lines that have a mark.
func (d *Document) inProse(mark string, pattern *regexp.Regexp) (found []textfile.Span) {
	for _, line := range d.LinesWith(mark) {
		for _, m := range pattern.FindAllSubmatchIndex(d.Text[line.Start:line.End], -1) {
			if at := (textfile.Span{Start: line.Start + m[2], End: line.Start + m[3]}); d.InProse(at.Start) && !d.InNestedFence(at.Start) {
				found = append(found, at)
			}
		}
	}
	return found
}

// UndefinedLabels returns the label of each [text][label] that has no definition, and the labels that have one.
func (d *Document) UndefinedLabels() (undefined []textfile.Span, defined []string) {
	if !bytes.Contains(d.Text, []byte("][")) {
		return nil, nil
	}
	known := map[string]bool{}
	for _, line := range d.LinesWith("]:") {
		if m := definition.FindSubmatch(d.Text[line.Start:line.End]); m != nil && !known[FoldLabel(m[1])] {
			known[FoldLabel(m[1])], defined = true, append(defined, FoldLabel(m[1]))
		}
	}
	for _, line := range d.LinesWith("][") {
		for _, m := range fullReference.FindAllSubmatchIndex(d.Text[line.Start:line.End], -1) {
			at := textfile.Span{Start: line.Start + m[2], End: line.Start + m[3]}
			if len(defined) > 0 && !known[FoldLabel(d.Text[at.Start:at.End])] && !bytes.HasPrefix(d.Text[at.End:], []byte("](")) && d.InProse(at.Start) {
				undefined = append(undefined, at)
			}
		}
	}
	return undefined, defined
}

// FoldLabel returns a label as CommonMark compares it.
func FoldLabel(label []byte) string {
	return strings.ToLower(strings.Join(strings.Fields(string(label)), " "))
}

// OpenFence is a code block that lacks its closing fence, and so shows a heading as code.
type OpenFence struct{ Fence, Heading textfile.Span }

var sectionHeading = regexp.MustCompile(`^#{2,6}[ \t]+[^\s#]`)

// OpenFences finds the blocks that run on to the end of the document, or through the start of the next block.
func (d *Document) OpenFences() (found []OpenFence) {
	var open OpenFence
	var fence []byte
	isSample, offset, afterBlank := false, d.BodyStart(), false
	report := func() {
		if block, ok := d.CodeBlockAt(open.Heading.Start); open.Heading.End > 0 && ok && block.Start <= open.Fence.End+len("\r\n") {
			found = append(found, open)
		}
		open.Heading, isSample = textfile.Span{}, true
	}
	if !bytes.Contains(d.Body(), []byte("```")) && !bytes.Contains(d.Body(), []byte("~~~")) {
		return nil
	}
	for line := range bytes.Lines(d.Body()) {
		words := bytes.TrimSpace(line)
		at := textfile.Span{Start: offset, End: offset + len(bytes.TrimRight(line, "\r\n"))}
		switch offset += len(line); {
		case len(words) == 0:
		case fence == nil:
			if fence = fenceOf(words); fence != nil {
				language := strings.ToLower(string(bytes.TrimSpace(words[len(fence):])))
				open, isSample = OpenFence{Fence: at}, language == "" || strings.HasPrefix(language, "md") || strings.HasPrefix(language, "markdown") || strings.HasPrefix(language, "text") || language[0] == '{'
			}
		case closesFence(words, fence):
			fence = nil
		case open.Heading.End == 0 && afterBlank && sectionHeading.Match(line):
			open.Heading = at
		case !isSample && open.Heading.End > 0 && afterBlank && bytes.Equal(fenceOf(words), fence):
			report()
			open.Fence = textfile.Span{}
		}
		afterBlank = len(words) == 0
	}
	if fence != nil {
		report()
	}
	return found
}
