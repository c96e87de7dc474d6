package markdown

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// structure is what is kept of a syntax tree.
type structure struct {
	refs       []Ref
	headings   []Heading
	htmlIDs    []string
	prose      []Range // paragraphs, tables and headings
	codeBlocks []CodeBlock
	comments   []Range
	err        error
}

// goal is the part of the structure that a parse must get right. Each allows its own shortcuts.
type goal uint8

const (
	// references is the refs, headings, htmlIDs and comments.
	references goal = iota
	// layout is the prose and codeBlocks, which few documents are asked for.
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
	// unskimmed is where the stretch ends that the skimmer last gave up on.
	unskimmed int
	// skimmed is how far the skimmer got before goldmark started, which most documents do not need.
	skimmed int
	// definitions maps the start of a definition's destination to the start of the definition.
	definitions map[int]int
	cells       int
}

var readingKey = parser.NewContextKey()

func readingOf(pc parser.Context) *reading { return pc.Get(readingKey).(*reading) }

// Priorities place the additions around goldmark's own: definitions are 100, tables 200, links 200.
var commonMark = parser.New(
	parser.WithExtensions(extension.NewTableParser(), extension.NewFootnoteParser()),
	parser.WithBlockParsers(util.Prioritized[parser.BlockParser](depthGuard{}, 0), util.Prioritized[parser.BlockParser](skimmer{}, 1)),
	parser.WithParagraphTransformers(
		util.Prioritized[parser.ParagraphTransformer](paragraphStep((*reading).limitDefinitions), 50),
		util.Prioritized[parser.ParagraphTransformer](paragraphStep((*reading).sift), 150),
		util.Prioritized[parser.ParagraphTransformer](paragraphStep((*reading).limitBrackets), 250),
	),
	parser.WithInlineParsers(
		util.Prioritized[parser.InlineParser](wikilinkParser{}, 199),
		util.Prioritized[parser.InlineParser](citationParser{}, 199),
	),
)

// paragraphStep is a method of reading that goldmark calls for each finished paragraph.
type paragraphStep func(r *reading, p *ast.Paragraph, reader text.Reader)

func (step paragraphStep) Transform(p *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if len(p.Source()) > 0 {
		step(readingOf(pc), p, reader)
	}
}

// parse reads the body, which starts at base.
func parse(all []byte, base int, goal goal) (s *structure) {
	r := &reading{source: withoutLoneCR(all[base:]), base: base, goal: goal}
	r.defines = mayDefine(r.source)
	r.definesRefs = r.defines && mayDefineRef(r.source)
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
	r.refs, r.headings = room.refs[:0], room.headings[:0]
	if goal == references {
		r.skimmed = r.skim(0)
	}
	if r.skimmed < len(r.source) {
		pc := parser.NewContext()
		pc.Set(readingKey, r)
		r.collect(commonMark.Parse(r.source, parser.WithContext(pc)))
	}
	// The result lives as long as the run, so it keeps no spare capacity.
	s = &structure{}
	if goal != layout {
		s.refs, s.headings, s.htmlIDs, s.comments = exact(r.refs), exact(r.headings), r.htmlIDs, r.comments
	}
	if goal != references {
		s.prose, s.codeBlocks = exact(r.prose), r.codeBlocks
	}
	room.refs, room.headings = r.refs, r.headings
	scratches.Put(room)
	return s
}

// scratch is room to collect in, which one parse hands to the next.
type scratch struct {
	refs     []Ref
	headings []Heading
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

func exact[T any](items []T) []T { return append([]T(nil), items...) }

// view returns part of a document's text, which never changes, as a string without copying it.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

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

func (r *reading) collect(root ast.Node) {
	var links []ast.Node
	for node := range descendants(root) {
		switch node := node.(type) {
		case *ast.Link, *ast.Image:
			links = append(links, node)
		case *ast.LinkReferenceDefinition:
			if r.definitions == nil {
				r.definitions = map[int]int{}
			}
			r.definitions[node.Destination.Index().Start] = node.Pos()
		case *ast.Heading:
			r.headings = append(r.headings, Heading{node.Level, r.plainText(node), r.base + node.Pos()})
			if node.HeadingKind == ast.HeadingKindATX && len(node.Source()) > 0 {
				r.prose = append(r.prose, r.shift(extent(node.Source())))
			}
		case *ast.CodeBlock:
			if lines := node.Value.Segments(); len(lines) > 0 {
				language, _ := node.Language(r.source)
				r.codeBlocks = append(r.codeBlocks, CodeBlock{r.shift(extent(lines)), strings.ToLower(language)})
			}
		case *ast.HTMLBlock:
			if lines := node.Value.Segments(); len(lines) > 0 {
				r.readHTML(extent(lines))
			}
		case *ast.RawHTML:
			if parts := node.Value.Indices(); len(parts) > 0 {
				if at := (Range{parts[0].Start, parts[len(parts)-1].Stop}); r.goal == everything || tagMatters(r.source[at.Start:at.End]) {
					r.readHTML(at)
				}
			}
		}
	}
	for _, node := range links {
		switch node := node.(type) {
		case *ast.Link:
			r.addLink(Link, node.Pos(), node.Destination)
		case *ast.Image:
			r.addLink(Image, node.Pos(), node.Destination)
		}
	}
	r.finish()
}

func (r *reading) addLink(kind RefKind, start int, destination text.SingleLineValue) {
	if destination.IsEmpty() || destination.IsOwned() {
		return
	}
	dest := Range{destination.Index().Start, destination.Index().Stop}
	if definition, ok := r.definitions[dest.Start]; ok {
		start = definition
	}
	if target := destination.Value(r.source); !isExternal(target) {
		r.add(Ref{Kind: kind, Target: target, At: Range{start, dest.End}, Dest: dest})
	}
}

func (r *reading) add(ref Ref) {
	ref.At, ref.Dest = r.shift(ref.At), r.shift(ref.Dest)
	r.refs = append(r.refs, ref)
}

// finish orders what was found, keeps one reference for each definition, and drops those in comments.
func (r *reading) finish() {
	byStart := func(a, b Range) int { return a.Start - b.Start }
	slices.SortFunc(r.prose, byStart)
	slices.SortStableFunc(r.headings, func(a, b Heading) int { return a.Offset - b.Offset })
	slices.SortStableFunc(r.refs, func(a, b Ref) int { return byStart(a.Dest, b.Dest) })
	r.refs = slices.CompactFunc(r.refs, func(a, b Ref) bool { return a.Dest == b.Dest })
	r.refs = slices.DeleteFunc(r.refs, func(ref Ref) bool { return within(r.comments, ref.Dest.Start) })
}

// plainText is a heading as a reader sees it. An image adds nothing to it.
func (r *reading) plainText(heading ast.Node) string {
	var plain strings.Builder
	var imageEnd ast.Node
	for node := range descendants(heading) {
		if imageEnd != nil {
			if node == imageEnd {
				imageEnd = nil
			}
			continue
		}
		switch node := node.(type) {
		case *ast.Image:
			for last := node.LastChild(); last != nil; last = last.LastChild() {
				imageEnd = last
			}
		case *ast.Text:
			plain.WriteString(node.Value.Value(r.source))
		case *ast.CodeSpan:
			plain.WriteString(node.Value.Value(r.source))
		case *ast.AutoLink:
			plain.WriteString(node.Label.Value(r.source))
		}
	}
	return plain.String()
}

func (r *reading) shift(at Range) Range { return Range{at.Start + r.base, at.End + r.base} }

func extent(lines []text.Segment) Range { return Range{lines[0].Start, lines[len(lines)-1].Stop} }

// within reports whether one of the ordered ranges holds an offset.
func within(ranges []Range, offset int) bool {
	i, found := slices.BinarySearchFunc(ranges, offset, func(r Range, offset int) int { return r.Start - offset })
	return found || i > 0 && ranges[i-1].Contains(offset)
}

// descendants walks without recursion: inline nesting is bounded only by the file's size.
func descendants(root ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		node := root.FirstChild()
		for node != nil && yield(node) {
			next := node.FirstChild()
			for ; next == nil && node != root; node = node.Parent() {
				next = node.NextSibling()
			}
			node = next
		}
	}
}
