package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

var componentAttribute = regexp.MustCompile(`\s(href|to|src)=(?:"([^"\n{}]+)"|'([^'\n{}]+)')`)

// ComponentLinks returns the href, to and src of MDX components. A src counts only if it is plainly a path.
func (d *Document) ComponentLinks() (found []Ref) {
	const longestTag = 2000
	for _, line := range d.LinesWith("href=", "to=", "src=") {
		for _, m := range componentAttribute.FindAllSubmatchIndex(d.Text[line.Start:line.End], -1) {
			start, dest := line.Start+m[2], textfile.Span{Start: line.Start + max(m[4], m[6]), End: line.Start + max(m[5], m[7])}
			before := d.Text[max(start-longestTag, 0):start]
			tag := componentTag.FindSubmatch(d.Text[start-len(before)+max(bytes.LastIndexByte(before, '<'), 0) : start])
			ref := Ref{Kind: Link, HTML: true, Target: string(d.Text[dest.Start:dest.End]), At: textfile.Span{Start: start, End: dest.End}, Dest: dest}
			if d.Text[start] == 's' {
				ref.Kind = Image
			}
			if tag == nil || isExternal(ref.Target) || ref.Kind == Image && !strings.ContainsAny(ref.Target[:1], "./") || d.Text[start] == 't' && string(tag[2]) != "Link" {
				continue
			}
			if !d.InFence(start) && !d.InComment(start) && bytes.Count(d.Text[line.Start:start], []byte("`"))%2 == 0 {
				found = append(found, ref)
			}
		}
	}
	return found
}

// FrontWikilinks returns the wikilinks in the frontmatter's values, where a note app reads them too.
func (d *Document) FrontWikilinks() (found []Ref) {
	front := d.Text[:d.BodyStart()]
	for offset := 0; ; offset += len("[[") {
		i := bytes.Index(front[offset:], []byte("[["))
		if i < 0 {
			return found
		}
		offset += i
		line, _, _ := bytes.Cut(front[offset:], []byte("\n"))
		// Only a whole value in quotes is a link. Without them, YAML reads a list of lists.
		if ref, length := cutWikilink(line, offset); length > 0 && ref.Target != "" && length < len(line) && line[length] == front[offset-1] && bytes.ContainsAny(line[length:length+1], `"'`) {
			found = append(found, ref)
		}
	}
}
