// Package markdown turns bytes into a Document: frontmatter, headings, anchors and references, with positions.
// It only extracts. What a reference points at is for package refs to say.
package markdown

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// IsMarkdown reports whether a file name has a Markdown extension, in any letter case. A name that starts with ._ is
// where macOS keeps another file's attributes.
func IsMarkdown(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".mdx", ".mdc", ".markdown":
		return !strings.HasPrefix(name[strings.LastIndexByte(name, '/')+1:], "._")
	}
	return false
}

// RefKind is the syntax of a reference.
type RefKind uint8

// The kinds of reference.
const (
	// Link is an inline link, a used definition, or an HTML href.
	Link RefKind = iota
	// Image is an inline image, or an HTML src.
	Image
	// Wikilink is [[target]].
	Wikilink
	// Embed is ![[target]].
	Embed
	// Citation is {{cite: uri}} or {{include: uri}}.
	Citation
)

// Ref is a reference that may name something in the repository. Links with a host, or a scheme other than file:, are left out.
type Ref struct {
	Kind RefKind
	// HTML is set for an attribute of a tag.
	HTML bool
	// Target is the destination without Markdown's escapes. It keeps its query, fragment and percent signs.
	Target string
	// At runs from the reference's first character to the end of its destination.
	At textfile.Span
	// Dest is the destination as written.
	Dest textfile.Span
}

// Heading is a Markdown or HTML heading.
type Heading struct {
	Level int
	// Text is what a reader sees, without markup.
	Text   string
	Offset int
}

// Document is the text of one file. Each part is worked out when it is first asked for, and once.
// A Document is safe for concurrent use, and what it returns must not be changed.
type Document struct {
	// Raw is the file as it is stored.
	Raw []byte
	// Text is the decoded content, to which all offsets refer.
	Text []byte
	// Front is the frontmatter, or nil.
	Front *Frontmatter

	lines                       lazy[*textfile.Lines]
	parsed, blocks              lazy[*structure]
	anchors                     lazy[*Anchors]
	spans, nested, fenced       lazy[[]textfile.Span]
	topLevel                    lazy[int]
	hasRefs, hasComment, isUTF8 lazy[bool]
}

// lazy is a value that is worked out once. Unlike sync.OnceValue it allocates nothing, which counts for many documents.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// New decodes a file, which it keeps.
func New(raw []byte) *Document {
	d := &Document{Raw: raw, Text: textfile.Decode(raw)}
	d.Front = findFrontmatter(d.Text)
	return d
}

// IsUTF8 is false for a text in an encoding that no byte order mark names. Only its ASCII can be relied on.
func (d *Document) IsUTF8() bool { return d.isUTF8.get(func() bool { return utf8.Valid(d.Text) }) }

func (d *Document) structure() *structure {
	return d.parsed.get(func() *structure { return parse(d.Text, d.BodyStart(), references) })
}

// layout parses again only past a limit, since most limits concern what stands inside the blocks.
func (d *Document) layout() *structure {
	if s := d.structure(); s.err == nil {
		return s
	}
	return d.blocks.get(func() *structure { return parse(d.Text, d.BodyStart(), layout) })
}

// BodyStart is the offset at which the text after the frontmatter starts.
func (d *Document) BodyStart() int {
	if d.Front == nil {
		return 0
	}
	return d.Front.End
}

// Body is the text after the frontmatter.
func (d *Document) Body() []byte { return d.Text[d.BodyStart():] }

// Lines indexes the text by line.
func (d *Document) Lines() *textfile.Lines {
	return d.lines.get(func() *textfile.Lines { return textfile.NewLines(d.Text) })
}

// Refs returns the references outside code and comments, in order.
// It fails, naming the limit, for a document too deep or too dense to parse in bounded time.
func (d *Document) Refs() ([]Ref, error) {
	if !d.hasRefs.get(func() bool { return mayHoldRef(d.Body()) || mayDefineRef(d.Body()) }) {
		return nil, nil
	}
	s := d.structure()
	return s.refs, s.err
}

// Targets returns those of the references. It is empty for a document past a limit.
func (d *Document) Targets() map[string]bool {
	found := map[string]bool{}
	refs, _ := d.Refs()
	for _, ref := range refs {
		found[ref.Target] = true
	}
	return found
}

// Label returns the text after the vertical bar that follows a wikilink's destination.
func (d *Document) Label(dest textfile.Span) string {
	rest, _, _ := bytes.Cut(d.Text[dest.End:], []byte("]]"))
	_, label, _ := bytes.Cut(rest, []byte("|"))
	return string(bytes.TrimSpace(label))
}

// Headings returns the headings in order.
func (d *Document) Headings() []Heading { return d.structure().headings }

// HeadingAbove returns the text of the last heading before an offset, or "".
func (d *Document) HeadingAbove(offset int) string {
	headings := d.Headings()
	i, _ := slices.BinarySearchFunc(headings, offset, func(h Heading, offset int) int { return h.Offset - offset })
	if i == 0 {
		return ""
	}
	return headings[i-1].Text
}

// TopLevel returns the lowest level that a heading has, or 0 if there is none.
func (d *Document) TopLevel() int {
	return d.topLevel.get(func() int {
		if all := d.Headings(); len(all) > 0 {
			return slices.MinFunc(all, func(a, b Heading) int { return a.Level - b.Level }).Level
		}
		return 0
	})
}

// Anchors returns what a fragment can point at.
func (d *Document) Anchors() *Anchors { return d.anchors.get(func() *Anchors { return newAnchors(d) }) }

// LinesWith returns, in order, the lines that hold any of the marks. It spares a slow search the other lines.
func (d *Document) LinesWith(marks ...string) []textfile.Span {
	var lines []textfile.Span
	for _, mark := range marks {
		for offset := 0; ; {
			i := bytes.Index(d.Text[offset:], []byte(mark))
			if i < 0 {
				break
			}
			line := textfile.Span{Start: bytes.LastIndexByte(d.Text[:offset+i], '\n') + 1, End: len(d.Text)}
			if end := bytes.IndexByte(d.Text[offset+i:], '\n'); end >= 0 {
				line.End = offset + i + end
			}
			lines, offset = append(lines, line), line.End
		}
	}
	slices.SortFunc(lines, func(a, b textfile.Span) int { return a.Start - b.Start })
	return slices.Compact(lines)
}
