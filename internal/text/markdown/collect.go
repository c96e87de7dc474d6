package markdown

import (
	"iter"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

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
				r.readContainers(extent(lines))
			}
		case *ast.RawHTML:
			if parts := node.Value.Indices(); len(parts) > 0 {
				at := textfile.Span{Start: parts[0].Start, End: parts[len(parts)-1].Stop}
				if r.goal == everything || tagMatters(r.source[at.Start:at.End]) {
					r.readHTML(at)
				}
				r.readInlineHeading(at)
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
	dest := textfile.Span{Start: destination.Index().Start, End: destination.Index().Stop}
	if definition, ok := r.definitions[dest.Start]; ok {
		start = definition
	}
	if target := destination.Value(r.source); !isExternal(target) {
		r.add(Ref{Kind: kind, Target: target, At: textfile.Span{Start: start, End: dest.End}, Dest: dest})
	}
}

func (r *reading) add(ref Ref) {
	ref.At, ref.Dest = r.shift(ref.At), r.shift(ref.Dest)
	r.refs = append(r.refs, ref)
}

// finish orders what was found, keeps one reference for each definition, and drops those in comments.
func (r *reading) finish() {
	byStart := func(a, b textfile.Span) int { return a.Start - b.Start }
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

func (r *reading) shift(at textfile.Span) textfile.Span {
	return textfile.Span{Start: at.Start + r.base, End: at.End + r.base}
}

func extent(lines []text.Segment) textfile.Span {
	return textfile.Span{Start: lines[0].Start, End: lines[len(lines)-1].Stop}
}

// within reports whether one of the ordered ranges holds an offset.
func within(ranges []textfile.Span, offset int) bool {
	i, found := slices.BinarySearchFunc(ranges, offset, func(r textfile.Span, offset int) int { return r.Start - offset })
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
