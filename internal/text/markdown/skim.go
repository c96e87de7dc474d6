package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Past these, a stretch goes to goldmark, where the limits are enforced.
const (
	maxSkimmedPrefix = 64
	maxSkimmedLines  = 5000
)

// skimmer lets goldmark pass over what needs no syntax tree: plain headings, code blocks, and stretches of text
// whose links, if any, are simple. It is asked where a block may start outside all others, and stops before the
// first thing it is not sure of.
type skimmer struct{}

func (skimmer) Trigger() []byte {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	return all
}

func (skimmer) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := readingOf(pc)
	number, at := reader.Position()
	end := r.skimmed
	if r.goal == references && parent.Parent() == nil && at.Start >= max(r.skimmed, r.unskimmed) && pc.BlockOffset() == 0 {
		end = r.skim(at.Start)
	}
	if end <= at.Start {
		return nil, parser.NoChildren
	}
	// goldmark goes on with the line after the one that the reader is left on.
	reader.SetPosition(number, text.NewSegment(end-1, end))
	return ast.NewThematicBreak(), parser.NoChildren
}

func (skimmer) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (skimmer) Close(ast.Node, text.Reader, parser.Context)                 {}
func (skimmer) CanInterruptParagraph() bool                                 { return false }
func (skimmer) CanAcceptIndentedLine() bool                                 { return true }

// skim returns the start of the first line that is left to goldmark.
func (r *reading) skim(offset int) int {
	for offset < len(r.source) {
		line := r.lineAt(offset)
		switch {
		case isBlank(line):
			offset += len(line)
		case fenceOf(line) != nil:
			offset = r.afterFence(offset)
		case atxLevel(line) > 0:
			if !r.addPlainHeading(line, offset) {
				return offset
			}
			offset += len(line)
		default:
			s := r.stretchAt(offset)
			if !s.ordinary || !r.addSimpleRefs(s) {
				r.unskimmed = s.End // so that no line is looked at twice
				return offset
			}
			offset = s.End
		}
	}
	return offset
}

func (r *reading) lineAt(offset int) []byte {
	rest := r.source[offset:]
	if end := bytes.IndexByte(rest, '\n'); end >= 0 {
		return rest[:end+1]
	}
	return rest
}

func isBlank(line []byte) bool { return indentOf(line) == len(line) }

func indentOf(line []byte) int {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t' || line[n] == '\r' || line[n] == '\n') {
		n++
	}
	return n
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
	return n >= len(fence) && isBlank(line[n:])
}

func runLength(line []byte, c byte) int {
	n := 0
	for n < len(line) && line[n] == c {
		n++
	}
	return n
}

func (r *reading) afterFence(offset int) int {
	const maxIndent = 3
	line := r.lineAt(offset)
	fence := fenceOf(line)
	for offset += len(line); offset < len(r.source); {
		line = r.lineAt(offset)
		offset += len(line)
		if closesFence(line[min(runLength(line, ' '), maxIndent):], fence) {
			break
		}
	}
	return offset
}

// atxLevel is 0 for a line that does not start a heading in its first column.
func atxLevel(line []byte) int {
	const deepest = 6
	if n := runLength(line, '#'); n <= deepest && n+1 < len(line) && line[n] == ' ' {
		return n
	}
	return 0
}

func (r *reading) addPlainHeading(line []byte, offset int) bool {
	level := atxLevel(line)
	words := bytes.Trim(line[level:], " \r\n")
	for _, c := range words {
		if classes[c]&inHeadingMarkup != 0 {
			return false
		}
	}
	r.headings = append(r.headings, Heading{level, view(words), r.base + offset})
	return true
}

// stretch is lines up to where no block stays open: a heading or a fence in the first column, or any text there
// that follows an empty line.
type stretch struct {
	Range
	// ordinary is set if it has only paragraphs, tables and indented code, in any lists and quotes.
	ordinary bool
	// onlyText is set if every line with a bracket is in a paragraph.
	onlyText bool
}

func (r *reading) stretchAt(offset int) stretch {
	s := stretch{Range: Range{offset, offset}, onlyText: true}
	afterBlank, inParagraph := false, false
	for lines := 0; s.End < len(r.source); lines++ {
		line := r.lineAt(s.End)
		indent := indentOf(line)
		if lines > 0 && indent == 0 && (afterBlank || atxLevel(line) > 0 || fenceOf(line) != nil) {
			break
		}
		s.End += len(line)
		if afterBlank = indent == len(line); afterBlank {
			inParagraph = false
			continue
		}
		prefix := indent
		for prefix < len(line) && classes[line[prefix]]&inPrefix != 0 {
			prefix++
		}
		content := line[prefix:]
		if prefix > maxSkimmedPrefix || lines > maxSkimmedLines || mayOpenBlock(content) ||
			len(content) == 0 && lines > 0 && bytes.ContainsAny(line, "-=") { // it may underline a heading
			return s
		}
		inParagraph = len(content) > 0 && !hasCodeIndent(line[indent:prefix]) && (inParagraph || !hasCodeIndent(line[:indent]))
		if isDelimiterRow(content) || !inParagraph && bytes.ContainsAny(content, "[]") {
			s.onlyText = false
		}
	}
	s.ordinary = true
	return s
}

// mayOpenBlock is asked of a line without its list and quote markers.
func mayOpenBlock(content []byte) bool {
	if len(content) == 0 {
		return false
	}
	switch n := runLength(content, content[0]); content[0] {
	case '#':
		return n == len(content) || content[n] <= ' '
	case '`', '~':
		return n >= len("```")
	}
	return content[0] == '<' || content[0] < ' '
}

func hasCodeIndent(prefix []byte) bool {
	return len(prefix) > 0 && (bytes.IndexByte(prefix, '\t') >= 0 || bytes.Contains(prefix, []byte("    ")))
}

func isDelimiterRow(content []byte) bool {
	return len(content) > 0 && (content[0] == '|' || content[0] == ':') && len(bytes.Trim(content, "|-: \t\r\n")) == 0
}

// The classes of a byte.
const (
	// inPrefix is what markers, rules and underlines are made of.
	inPrefix = 1 << iota
	inHeadingMarkup
	inInlineMarkup
	// endsDestination is what a simple destination does not have.
	endsDestination
)

var classes = func() (table [256]uint8) {
	for class, members := range map[uint8]string{
		inPrefix: " \t\r\n>-+*=0123456789.)", inHeadingMarkup: "`*_[]<\\&#{", inInlineMarkup: "`[]<\\{", endsDestination: " ()<\\",
	} {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	for c := range ' ' {
		table[c] |= inHeadingMarkup | endsDestination
	}
	return table
}()
