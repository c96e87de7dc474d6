package markdown

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// structure is what is kept of a syntax tree.
type structure struct {
	refs       []Ref
	headings   []Heading
	htmlIDs    []string
	prose      []textfile.Span // paragraphs, tables and headings
	codeBlocks []CodeBlock
	comments   []textfile.Span
	err        error
}

// goal is the part of the structure that a parse must get right. Each allows its own shortcuts.
type goal uint8

const (
	// references is the whole structure.
	references goal = iota
	// layout is only the prose and codeBlocks.
	layout
	// everything takes no shortcut. It shows that they change nothing.
	everything
)

// reading is the state of one parse. Its offsets are the body's until they go into the structure.
type reading struct {
	structure
	source []byte
	base   int
	goal   goal
	// defines is set if the document may have a definition, and definesRefs if one may have a local destination.
	defines, definesRefs bool
	// definitions maps the start of a definition's destination to the start of the definition.
	definitions map[int]int
	spent       *cost
	// isContent is set while a container's content is read, and containersEnd is where the last such content ended.
	isContent     bool
	containersEnd int
	lastEndTags   map[string]int
}

var readingKey = parser.NewContextKey()

func readingOf(pc parser.Context) *reading { return pc.Get(readingKey).(*reading) }

// commonMark has goldmark's own parsers at their own priorities, and the additions around them. Tables are 200.
// They are listed so that the search for definitions can be left out where there is none.
var commonMark = parser.New(
	parser.WithDefaultParsers(false),
	parser.WithExtensions(extension.NewTableParser(), extension.NewFootnoteParser()),
	parser.WithBlockParsers(
		util.Prioritized[parser.BlockParser](depthGuard{}, 0),
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewHTMLBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithParagraphTransformers(
		util.Prioritized[parser.ParagraphTransformer](definitionStep{}, 100),
		util.Prioritized[parser.ParagraphTransformer](paragraphStep((*reading).sift), 150),
		util.Prioritized[parser.ParagraphTransformer](paragraphStep((*reading).limitBrackets), 250),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized[parser.InlineParser](wikilinkParser{}, 199),
		util.Prioritized[parser.InlineParser](citationParser{}, 199),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(parser.NewRawHTMLParser(), 400),
		util.Prioritized(parser.NewEmphasisParser(), 500),
	),
)

// definitionStep takes the definitions of links from the start of a paragraph.
type definitionStep struct{}

func (definitionStep) Transform(p *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if r := readingOf(pc); len(p.Source()) > 0 && (r.defines || r.goal == everything) {
		r.limitDefinitions(p, reader)
		parser.LinkReferenceParagraphTransformer.Transform(p, reader, pc)
	}
}

// paragraphStep is a method of reading that goldmark calls for each finished paragraph.
type paragraphStep func(r *reading, p *ast.Paragraph, reader text.Reader)

func (step paragraphStep) Transform(p *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if len(p.Source()) > 0 {
		step(readingOf(pc), p, reader)
	}
}

// parse reads the body, which starts at base.
func parse(all []byte, base int, goal goal) (s *structure) {
	r := &reading{source: withAdmonitionsAsItems(withoutLoneCR(all[base:])), base: base, goal: goal, spent: &cost{}}
	defer func() {
		// goldmark cannot be cancelled, so a limit ends the parse by panicking.
		switch cause := recover().(type) {
		case nil:
		case limitError:
			s = &structure{err: cause}
		default:
			s = &structure{err: fmt.Errorf("the Markdown parser failed on it: %v", cause)}
		}
	}()
	limitMarkup(r.source)
	room := scratches.Get().(*scratch)
	r.refs, r.headings, r.prose = room.refs[:0], room.headings[:0], room.prose[:0]
	if r.read(); len(r.refs) > maxRefs && goal != layout {
		exceed("it has more than the limit of %d local links", maxRefs)
	}
	// The result lives as long as the run, so it keeps no spare capacity.
	s = &structure{refs: exact(r.refs), headings: exact(r.headings), htmlIDs: r.htmlIDs, prose: exact(r.prose), codeBlocks: r.codeBlocks, comments: r.comments}
	room.refs, room.headings, room.prose = r.refs, r.headings, r.prose
	scratches.Put(room)
	return s
}

func (r *reading) read() {
	r.defines = mayDefine(r.source)
	r.definesRefs = r.defines && mayDefineRef(r.source)
	pc := parser.NewContext()
	pc.Set(readingKey, r)
	r.collect(commonMark.Parse(r.source, parser.WithContext(pc)))
}

// scratch is room to collect in, which one parse hands to the next.
type scratch struct {
	refs     []Ref
	headings []Heading
	prose    []textfile.Span
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

func exact[T any](items []T) []T { return append([]T(nil), items...) }

// withoutLoneCR turns old Macintosh line ends into LF, which moves no offset.
func withoutLoneCR(source []byte) []byte {
	if bytes.IndexByte(source, '\r') < 0 || bytes.Count(source, []byte("\r")) == bytes.Count(source, []byte("\r\n")) {
		return source
	}
	source = bytes.Clone(source)
	for i, c := range source {
		if c == '\r' && (i+1 == len(source) || source[i+1] != '\n') {
			source[i] = '\n'
		}
	}
	return source
}
