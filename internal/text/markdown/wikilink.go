package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// maxInlineRef bounds the search for the end of a wikilink or citation.
const maxInlineRef = 1024

// wikilinkParser reads [[target#section|label]] and ![[target]].
type wikilinkParser struct{}

func (wikilinkParser) Trigger() []byte { return []byte("![") }

func (wikilinkParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	ref, length := cutWikilink(line, at.Start)
	if length == 0 {
		return nil
	}
	r := readingOf(pc)
	// [[label]] with a definition is an ordinary link in brackets.
	if r.defines {
		if _, defined := pc.LinkDefinition(strings.ToLower(string(line[ref.Dest.Start-at.Start : length-len("]]")]))); defined {
			return nil
		}
	}
	if ref.Target != "" {
		r.add(ref)
	}
	return consume(block, at, length)
}

// cutWikilink reads the wikilink or embed that opens a line, which starts at offset. Its length is 0 if there is none.
func cutWikilink(line []byte, offset int) (ref Ref, length int) {
	kind, open := Wikilink, len("[[")
	if line[0] == '!' {
		kind, open = Embed, len("![[")
	}
	if len(line) < open || string(line[open-2:open]) != "[[" {
		return Ref{}, 0
	}
	line = line[:min(len(line), maxInlineRef)]
	end := open + bytes.IndexByte(line[open:], ']')
	if end <= open || !bytes.HasPrefix(line[end:], []byte("]]")) {
		return Ref{}, 0
	}
	inner, after := string(line[open:end]), line[end+2:]
	// [[1]](url) is an ordinary link whose text has brackets.
	if strings.IndexByte(inner, '[') >= 0 || bytes.HasPrefix(after, []byte("(")) || strings.Count(inner, "`")%2 == 1 {
		return Ref{}, 0
	}
	target, _, _ := strings.Cut(inner, "|")
	target = strings.TrimSuffix(target, `\`) // a table escapes the bar
	dest := textfile.Span{Start: offset + open, End: offset + open + len(target)}
	return Ref{Kind: kind, Target: strings.TrimSpace(target), At: textfile.Span{Start: offset, End: dest.End}, Dest: dest}, end + 2
}

var citationSyntax = regexp.MustCompile(`^\{\{\s*(?:cite|include):\s*([^\s{}]+)[^{}]*\}\}`)

// citationParser reads {{cite: uri}} and {{include: uri key=value}}.
type citationParser struct{}

func (citationParser) Trigger() []byte { return []byte("{") }

func (citationParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, at := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}
	m := citationSyntax.FindSubmatchIndex(line[:min(len(line), maxInlineRef)])
	if m == nil {
		return nil
	}
	dest := textfile.Span{Start: at.Start + m[2], End: at.Start + m[3]}
	readingOf(pc).add(Ref{Kind: Citation, Target: string(line[m[2]:m[3]]), At: textfile.Span{Start: at.Start, End: dest.End}, Dest: dest})
	return consume(block, at, m[1])
}

// consume leaves the next n bytes in the tree as plain text, which a heading's slug needs.
func consume(block text.Reader, at text.Segment, n int) ast.Node {
	block.Advance(n)
	return ast.NewText(text.NewSingleLineValueFromSegment(at.WithStop(at.Start+n), block.Decoder()))
}
