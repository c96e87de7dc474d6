package markdown

import (
	"bytes"
	"iter"
	"slices"
)

// CodeBlock is the content of a fenced or indented block.
type CodeBlock struct {
	Range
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
func (d *Document) Comments() []Range {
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
func (d *Document) CodeSpans() []Range { return d.spans.get(func() []Range { return findSpans(d) }) }

// findSpans scans the prose blocks itself, since most of them never reach goldmark's inline parser.
func findSpans(d *Document) []Range {
	var spans []Range
	for _, block := range d.layout().prose {
		for span := range spansIn(d.Text[block.Start:block.End]) {
			span = Range{block.Start + span.Start, block.Start + span.End}
			if !bytes.ContainsAny(d.Text[span.Start:span.End], "\r\n") && !d.InComment(span.Start) {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// spansIn pairs each run of backticks with the next run of the same length.
func spansIn(block []byte) iter.Seq[Range] {
	return func(yield func(Range) bool) {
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
				} else if next = closing.End; !yield(Range{open.End, closing.Start}) {
					return
				}
			}
			open = nextRun(block, next)
		}
	}
}

func nextRun(block []byte, from int) Range {
	i := bytes.IndexByte(block[from:], '`')
	if i < 0 {
		return Range{}
	}
	start := from + i
	return Range{start, start + runLength(block[start:], '`')}
}
