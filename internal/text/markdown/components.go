package markdown

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// To CommonMark, the content of an MDX component is HTML or indented code. So is that of an element which asks for
// Markdown. Such content is read a second time, without its indents and tags.

var (
	// componentTag starts or ends a component.
	componentTag = regexp.MustCompile(`^<(/?)([A-Z][a-z][\w.]*)(?:[\s/>]|$)`)
	// markdownElement asks for Markdown, or usually holds it.
	markdownElement = regexp.MustCompile(`^<(?:center|[a-z]+ (?:[^<>]*\s)?markdown(?:=["']?(?:1|span|block)["']?)?(?:\s[^<>]*)?)>`)
)

// readContainers takes the references of the containers that an HTML block starts with, after any tags for layout.
func (r *reading) readContainers(block textfile.Span) {
	if r.goal == layout || r.isContent {
		return
	}
	for offset := max(block.Start, r.containersEnd); offset < block.End; {
		line := r.lineAt(offset)
		tag := line[indentOf(line):]
		m := componentTag.FindSubmatch(tag)
		switch {
		case markdownElement.Match(tag):
			r.readContent(textfile.Span{Start: offset, End: block.End}, false) // after a blank line, CommonMark sees Markdown too
		case m != nil && len(m[1]) == 0:
			if r.lastEndTags == nil {
				r.lastEndTags = findLastEndTags(r.source)
			}
			if last := r.lastEndTags[string(m[2])]; last > offset {
				r.readContent(textfile.Span{Start: offset, End: last + len(r.lineAt(last))}, true)
			}
		case m == nil && !layoutTag.Match(tag):
			return
		}
		offset = max(offset+len(line), r.containersEnd)
	}
}

// findLastEndTags returns the offset of each component's last end tag, by name.
func findLastEndTags(source []byte) map[string]int {
	last := map[string]int{}
	for offset := 0; ; offset++ {
		i := bytes.Index(source[offset:], []byte("</"))
		if i < 0 {
			return last
		}
		offset += i
		if m := componentTag.FindSubmatch(source[offset:]); m != nil {
			last[string(m[2])] = offset
		}
	}
}

// readContent reads a range of lines, or for a component, those of them that come before it has ended.
func (r *reading) readContent(at textfile.Span, isComponent bool) {
	// An excerpt's lines end as the original's do, so an offset is found again from the end of its line.
	var excerpt []byte
	var ends, originalEnds []int
	var s stripper
	r.containersEnd = at.Start
	for line := range bytes.Lines(r.source[at.Start:at.End]) {
		excerpt, r.containersEnd = append(excerpt, s.strip(line)...), r.containersEnd+len(line)
		ends, originalEnds = append(ends, len(excerpt)), append(originalEnds, r.containersEnd)
		if isComponent && s.isDone() {
			break
		}
	}
	if isComponent && !s.isDone() || !mayHoldRef(excerpt) {
		return
	}
	original := func(offset int) int {
		line, _ := slices.BinarySearch(ends, offset+1)
		return originalEnds[line] - (ends[line] - offset)
	}
	content := &reading{source: excerpt, goal: r.goal, isContent: true, spent: r.spent}
	content.read()
	for _, ref := range content.refs {
		end := original(ref.Dest.End-1) + 1
		ref.At, ref.Dest = textfile.Span{Start: original(ref.At.Start), End: end}, textfile.Span{Start: original(ref.Dest.Start), End: end}
		r.add(ref)
	}
}

func (r *reading) lineAt(offset int) []byte {
	rest := r.source[offset:]
	if end := bytes.IndexByte(rest, '\n'); end >= 0 {
		return rest[:end+1]
	}
	return rest
}

func indentOf(line []byte) int {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t' || line[n] == '\r' || line[n] == '\n') {
		n++
	}
	return n
}
