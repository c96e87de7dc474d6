package markdown

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Past these limits goldmark takes seconds or gigabytes. Each is far above what written documents reach.
const (
	maxDepth = 100 // open blocks; a list level takes two
	// maxMarkup counts the characters that can each become a node of the syntax tree.
	maxMarkup = 750_000
	maxCells  = 250_000
	// maxRefs bounds the work of resolving them.
	maxRefs = 150_000
	// maxDeepBlocks counts those that open below the shallow levels, since one line can open many.
	shallow, maxDeepBlocks = 4, 400_000
	// maxParagraphLines applies to paragraphs of brackets, whose cost grows with the square of their length.
	maxParagraphLines = 10_000
	// maxBracketWork bounds that cost for the whole document: each paragraph's lines times its brackets, summed.
	maxBracketWork = 1_000_000_000
)

// cost is what a document has used of those limits, with the content of its components.
type cost struct {
	cells, deepBlocks int
	bracketWork       int64
}

// limitError says which limit a document is past.
type limitError string

func (e limitError) Error() string { return string(e) }

func exceed(format string, limit int) { panic(limitError(fmt.Sprintf(format, limit))) }

func limitMarkup(source []byte) {
	if len(source) <= maxMarkup {
		return
	}
	count := 0
	for _, c := range []byte("\n[*_`<") {
		count += bytes.Count(source, []byte{c})
	}
	if count > maxMarkup {
		exceed("it has more than the limit of %d line ends and markup characters", maxMarkup)
	}
}

func (r *reading) limitDefinitions(p *ast.Paragraph, reader text.Reader) {
	if first := p.Source()[0].Bytes(r.source); bytes.HasPrefix(first, []byte("[")) && bytes.Contains(first, []byte("]:")) {
		r.limitBrackets(p, reader)
	}
}

func (r *reading) limitBrackets(p *ast.Paragraph, _ text.Reader) {
	at, lines := extent(p.Source()), len(p.Source())
	brackets := bytes.Count(r.source[at.Start:at.End], []byte("["))
	if lines > maxParagraphLines && brackets > maxParagraphLines {
		exceed("it has a paragraph of more than the limit of %d lines with brackets", maxParagraphLines)
	}
	if r.spent.bracketWork += int64(lines) * int64(brackets); r.spent.bracketWork > maxBracketWork {
		exceed("its paragraphs' lines times their brackets are more than the limit of %d", maxBracketWork)
	}
}

// limitCells counts before a table is built, since each short row is padded to the header's width.
func (r *reading) limitCells(lines []text.Segment) {
	for i, line := range lines[1:] {
		if row := line.Bytes(r.source); len(bytes.Trim(row, "|-: \t\r\n")) == 0 {
			if r.spent.cells += (bytes.Count(row, []byte("|")) + 1) * (len(lines) - i - 1); r.spent.cells > maxCells {
				exceed("its tables have more than the limit of %d cells", maxCells)
			}
			return
		}
	}
}

// depthGuard opens no block. goldmark asks it first whenever a container might start.
type depthGuard struct{}

func (depthGuard) Trigger() []byte { return []byte(">-+*[0123456789") }

func (depthGuard) Open(_ ast.Node, _ text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) > maxDepth+1 { // the innermost may be a paragraph
		exceed("its quotes and lists nest deeper than the limit of %d blocks", maxDepth)
	}
	if spent := readingOf(pc).spent; len(pc.OpenedBlocks()) > shallow {
		if spent.deepBlocks++; spent.deepBlocks > maxDeepBlocks {
			exceed("it has more than the limit of %d deeply nested blocks", maxDeepBlocks)
		}
	}
	return nil, parser.NoChildren
}

func (depthGuard) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (depthGuard) Close(ast.Node, text.Reader, parser.Context)                 {}
func (depthGuard) CanInterruptParagraph() bool                                 { return true }
func (depthGuard) CanAcceptIndentedLine() bool                                 { return false }
