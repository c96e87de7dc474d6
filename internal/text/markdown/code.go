package markdown

import (
	"bytes"
	"iter"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// CodeBlock is the content of a fenced or indented block.
type CodeBlock struct {
	textfile.Span
	// Language is the first word after the opening fence, in lower case.
	Language string
}

// LayoutError names the limit behind which the document's code and prose cannot be told apart, or is nil.
func (d *Document) LayoutError() error { return d.layout().err }

// CodeBlocks returns the code blocks in order.
func (d *Document) CodeBlocks() []CodeBlock { return d.layout().codeBlocks }

// IsShell reports whether the block holds commands, or does not say what it holds.
func (b CodeBlock) IsShell() bool {
	return slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "console", "powershell", "pwsh", "ps1", "fish", "cmd"}, b.Language)
}

// CodeBlockAt returns the code block that holds an offset.
func (d *Document) CodeBlockAt(offset int) (CodeBlock, bool) {
	blocks := d.CodeBlocks()
	i, _ := slices.BinarySearchFunc(blocks, offset+1, func(b CodeBlock, offset int) int { return b.End - offset })
	if i == len(blocks) || !blocks[i].Contains(offset) {
		return CodeBlock{}, false
	}
	return blocks[i], true
}

// InCodeBlock reports whether an offset lies in a code block.
func (d *Document) InCodeBlock(offset int) bool {
	_, found := d.CodeBlockAt(offset)
	return found
}

// InCodeSpan reports whether an offset lies between backticks.
func (d *Document) InCodeSpan(offset int) bool { return within(d.CodeSpans(), offset) }

// Comments returns the HTML comments outside code, delimiters included.
func (d *Document) Comments() []textfile.Span {
	if !d.hasComment.get(func() bool { return bytes.Contains(d.Body(), []byte("<!--")) }) {
		return nil
	}
	return d.structure().comments
}

// InComment reports whether an offset lies in an HTML comment.
func (d *Document) InComment(offset int) bool { return within(d.Comments(), offset) }

// InProse reports whether an offset lies in a paragraph, table or heading, outside code spans and comments.
func (d *Document) InProse(offset int) bool {
	return within(d.layout().prose, offset) && !d.InCodeSpan(offset) && !d.InComment(offset)
}

// CodeSpans returns the content of the code spans that stand on one line, outside comments.
func (d *Document) CodeSpans() []textfile.Span {
	return d.spans.get(func() []textfile.Span { return findSpans(d) })
}

// findSpans scans the prose blocks itself, since most of them never reach goldmark's inline parser.
func findSpans(d *Document) []textfile.Span {
	var spans []textfile.Span
	for _, block := range d.layout().prose {
		for span := range spansIn(d.Text[block.Start:block.End]) {
			span = textfile.Span{Start: block.Start + span.Start, End: block.Start + span.End}
			if !bytes.ContainsAny(d.Text[span.Start:span.End], "\r\n") && !d.InComment(span.Start) {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// spansIn pairs each run of backticks with the next run of the same length.
func spansIn(block []byte) iter.Seq[textfile.Span] {
	return func(yield func(textfile.Span) bool) {
		var unmatched []int // lengths for which a search has reached the end
		for open := nextRun(block, 0); open.End > open.Start; {
			if open.Start > 0 && block[open.Start-1] == '\\' {
				open.Start++
			}
			length, next := open.End-open.Start, open.End
			if length > 0 && !slices.Contains(unmatched, length) {
				closing := nextRun(block, open.End)
				for closing.End > closing.Start && closing.End-closing.Start != length {
					closing = nextRun(block, closing.End)
				}
				if closing.End == closing.Start {
					unmatched = append(unmatched, length)
				} else if next = closing.End; !yield(textfile.Span{Start: open.End, End: closing.Start}) {
					return
				}
			}
			open = nextRun(block, next)
		}
	}
}

func nextRun(block []byte, from int) textfile.Span {
	i := bytes.IndexByte(block[from:], '`')
	if i < 0 {
		return textfile.Span{}
	}
	start := from + i
	return textfile.Span{Start: start, End: start + runLength(block[start:], '`')}
}
