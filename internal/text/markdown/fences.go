package markdown

import (
	"bytes"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// InNestedFence reports whether an offset lies in a code block as its author meant it. Fences of one length do not
// nest, so the end of an inner block closes the outer one, and the rest of the example turns into text.
func (d *Document) InNestedFence(offset int) bool {
	return within(d.nested.get(func() []textfile.Span { return findNestedFences(d.Text) }), offset)
}

// findNestedFences pairs fences as brackets: one with a language always opens a block. It returns the outer
// blocks that hold another.
func findNestedFences(text []byte) []textfile.Span {
	const fence = "```"
	var found []textfile.Span
	start, depth, holds, offset := 0, 0, false, 0
	var other []byte // an open fence that is longer, or of tildes, and so holds others as it should
	for line := range bytes.Lines(text) {
		offset += len(line)
		line = bytes.TrimSpace(line)
		language, isFence := bytes.CutPrefix(line, []byte(fence))
		switch {
		case other != nil:
			if closesFence(line, other) {
				other = nil
			}
		case depth == 0 && len(line) > 0 && fenceOf(line) != nil && string(fenceOf(line)) != fence:
			other = fenceOf(line)
		case !isFence || bytes.IndexByte(language, '`') >= 0 && !closesFence(line, []byte(fence)):
		case depth == 0:
			start, depth, holds = offset, 1, false
		case !closesFence(line, []byte(fence)):
			depth, holds = depth+1, true
		default:
			if depth--; depth == 0 && holds {
				found = append(found, textfile.Span{Start: start, End: offset})
			}
		}
	}
	return found
}

// fenceOf returns the backticks or tildes with which a line opens a code block in its first column, or nil.
func fenceOf(line []byte) []byte {
	if line[0] != '`' && line[0] != '~' {
		return nil
	}
	n := runLength(line, line[0])
	if n < len("```") || line[0] == '`' && bytes.IndexByte(line[n:], '`') >= 0 {
		return nil
	}
	return line[:n]
}

// closesFence is asked of a line without its indent.
func closesFence(line, fence []byte) bool {
	n := runLength(line, fence[0])
	return n >= len(fence) && indentOf(line[n:]) == len(line)-n
}

func runLength(line []byte, c byte) int {
	n := 0
	for n < len(line) && line[n] == c {
		n++
	}
	return n
}

// InFence reports whether an offset lies between fences at any indent, as MDX has them inside its components.
func (d *Document) InFence(offset int) bool {
	return within(d.fenced.get(func() (blocks []textfile.Span) {
		var s stripper
		offset, wasOpen := 0, false
		for line := range bytes.Lines(d.Text) {
			if s.isFenced(bytes.TrimSpace(line)); s.fence != nil && !wasOpen {
				blocks = append(blocks, textfile.Span{Start: offset})
			}
			if offset += len(line); s.fence != nil || wasOpen {
				blocks[len(blocks)-1].End = offset
			}
			wasOpen = s.fence != nil
		}
		return blocks
	}), offset)
}
