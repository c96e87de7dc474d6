package mentions

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Form is the kind of text that a path stands in.
type Form uint8

// The forms.
const (
	Prose Form = iota
	// Span is a code span, or a link of Cursor's, which starts at the root.
	Span
	// Shell is a block of commands, and Block any other.
	Shell
	Block
	// Tree is a diagram of folders.
	Tree
)

// Path is a mention of a file or folder. It has a slash or an extension.
type Path struct {
	Mention
	Form Form
	// Name is the text without a trailing slash. In a tree it has the folders above the entry too.
	Name string
	// Diagram has the names of all entries of its tree.
	Diagram []string
}

const longestPath = 300

// Paths returns the paths whose last name is wanted, in order. For a pattern, such as src/*.go, that is its folder.
func Paths(doc *markdown.Document, wants func(last string) bool) []Path {
	var found []Path
	text := doc.Text
	for offset := doc.BodyStart(); ; {
		mark := slices.IndexFunc(text[offset:], func(c byte) bool { return c == '/' || c == '.' })
		if mark < 0 {
			break
		}
		at := wordAround(text, offset, offset+mark)
		offset = max(at.End, offset+mark+1)
		if at = literalPart(text, at); at.End-at.Start < len("a/") || at.End-at.Start > longestPath {
			continue
		}
		if word := text[at.Start:at.End]; bytes.IndexByte(word, '/') < 0 && bytes.IndexByte(word, '.') < 0 || isPartOfMore(text, at) {
			continue
		}
		p := Path{Mention: mentionAt(text, at)}
		if p.Name = strings.TrimRight(p.Text, "/"); !wants(path.Base(p.Name)) {
			continue
		}
		var ok bool
		if p.Form, ok = formAt(doc, at); ok && (strings.Contains(p.Text, "/") || p.Form == Span && text[at.Start-1] == '`' || isScriptAfterInterpreter(text, at, p.Form)) {
			found = append(found, p)
		}
	}
	if bytes.Contains(text, []byte("```")) || bytes.Contains(text, []byte("── ")) {
		for _, block := range doc.CodeBlocks() {
			found = append(found, treeEntries(text, block, wants)...)
		}
	}
	return found
}

// Documents returns the paths of Markdown files in any text, such as a program's.
func Documents(text []byte) (found []Path) {
	for offset := 0; ; {
		i := bytes.Index(text[offset:], []byte(".md"))
		if i < 0 {
			return found
		}
		at := wordAround(text, offset, offset+i)
		offset = max(at.End, offset+i+1)
		if m := mentionAt(text, at); at.End-at.Start <= longestPath && markdown.IsMarkdown(m.Text) && !isPartOfMore(text, at) {
			found = append(found, Path{Mention: m, Name: m.Text})
		}
	}
}

var interpreter = regexp.MustCompile(`\b(?:(?:ba)?sh|node|python3?|ruby|pwsh|tsx|run) $`)

func isScriptAfterInterpreter(text []byte, at textfile.Span, form Form) bool {
	return (form == Span || form == Shell) && interpreter.Match(text[max(at.Start-len(" python3 "), 0):at.Start])
}

func formAt(doc *markdown.Document, at textfile.Span) (Form, bool) {
	block, inBlock := doc.CodeBlockAt(at.Start)
	switch {
	case bytes.HasSuffix(doc.Text[:at.Start], []byte("](mdc:")):
		return Span, !inBlock
	case isLinkPart(doc.Text, at):
		return Prose, false
	case inBlock && isTreeLine(doc.Text[doc.Lines().Start(doc.Lines().Number(at.Start)):at.Start]):
		return Tree, false
	case inBlock && bytes.IndexByte(doc.Text[at.Start:at.End-1], '/') < 0 && bytes.HasSuffix(doc.Text[:at.Start], []byte("\n")): // the top of a sample's diagram
		return Tree, false
	case inBlock && block.IsShell():
		return Shell, true
	case inBlock: // a relative path there starts at the sample's own file
		return Block, !bytes.HasPrefix(doc.Text[at.Start:], []byte("./")) && !bytes.HasPrefix(doc.Text[at.Start:], []byte("../"))
	case doc.InCodeSpan(at.Start):
		return Span, true
	}
	return Prose, doc.InProse(at.Start)
}

var inPath = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= utf8.RuneSelf || textfile.IsNameByte(byte(c)) || strings.IndexByte("-./@${}", byte(c)) >= 0
	}
	return table
}()

// wordAround returns the run of path characters around an offset, without a full stop at its end.
func wordAround(text []byte, floor, offset int) textfile.Span {
	at := textfile.Span{Start: offset, End: offset}
	for at.Start > floor && inPath[text[at.Start-1]] {
		at.Start--
	}
	for at.End < len(text) && inPath[text[at.End]] {
		at.End++
	}
	for at.End > offset && text[at.End-1] == '.' {
		at.End--
	}
	if at.End-at.Start > longestPath || textfile.IsASCII(string(text[at.Start:at.End])) {
		return at
	}
	if i := bytes.LastIndexAny(text[at.Start:offset], "“‘«「（—–→：，。、\u00a0"); i >= 0 { // the sentence's, not the path's
		_, size := utf8.DecodeRune(text[at.Start+i:])
		at.Start += i + size
	}
	if m := sentenceGoesOn.FindSubmatchIndex(text[offset:at.End]); m != nil {
		at.End = offset + m[2]
	}
	return at
}

// sentenceGoesOn captures what a script without spaces writes right after an extension: its own punctuation, or words
// that are no further part of the path.
var sentenceGoesOn = regexp.MustCompile(`\.[A-Za-z][A-Za-z\d]*([^[:ascii:]\pL\pN\pM].*|[^[:ascii:]][^./]*)$`)

// literalPart cuts a path before the name that has a wildcard or a placeholder. A leading variable stays.
func literalPart(text []byte, at textfile.Span) textfile.Span {
	word := text[at.Start:at.End]
	first := bytes.IndexByte(word, '/') + 1
	if i := bytes.IndexAny(word[first:], "${}"); i >= 0 {
		word = word[:first+i]
	} else if at.End == len(text) || !isWildcard(text[at.End:], word) {
		return at
	}
	at.End = at.Start + bytes.LastIndexByte(word, '/') + 1
	return at
}

// isWildcard tells what follows a word in a pattern from emphasis and from a closing tag.
func isWildcard(rest, word []byte) bool {
	return rest[0] == '*' && (!bytes.HasPrefix(rest, []byte("**")) || bytes.HasSuffix(word, []byte("/"))) ||
		rest[0] == '<' && !bytes.HasPrefix(rest, []byte("</")) && !bytes.HasPrefix(rest, []byte("<br")) || rest[0] == '['
}

// isPartOfMore reports whether a word only ends an address, an import, a pattern or a path on a machine.
func isPartOfMore(text []byte, at textfile.Span) bool {
	before := text[:at.Start]
	if text[at.Start] == '@' || bytes.HasPrefix(text[at.Start:], []byte("//")) {
		return true
	}
	if len(before) == 0 || bytes.HasSuffix(before, []byte("](mdc:")) || bytes.HasSuffix(before, []byte("**")) && text[at.Start] != '/' {
		return false
	}
	return strings.IndexByte(`:>*\~%]`, before[len(before)-1]) >= 0 || before[len(before)-1] == ')' && text[at.Start] == '/'
}

// isLinkPart reports whether the path is in a link's text or destination. broken-refs judges the link.
func isLinkPart(text []byte, at textfile.Span) bool {
	const reach = 80
	after := text[at.End:min(len(text), at.End+reach)]
	if i := bytes.IndexAny(after, "[]\n"); i >= 0 && (bytes.HasPrefix(after[i:], []byte("](")) || bytes.HasPrefix(after[i:], []byte("][")) || bytes.HasPrefix(after[i:], []byte("]]"))) {
		return true
	}
	for _, opening := range []string{"](", "](<", "]: ", `href="`, `src="`, `srcset="`, "href='", "src='"} {
		if bytes.HasSuffix(text[:at.Start], []byte(opening)) {
			return true
		}
	}
	return false
}
