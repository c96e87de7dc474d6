package markdown

import (
	"bytes"
	"regexp"
)

// admonition opens an admonition or a content tab, as in MkDocs. Its content is indented by four, which to
// CommonMark is code.
var admonition = regexp.MustCompile(`^(?:(?:!!!|\?\?\?\+?) ?[A-Za-z][\w-]+(?: inline(?: end)?)?(?: +".*")?|===[+!]? ".*")\s*$`)

// withAdmonitionsAsItems turns the line that opens each into a list item of the same indent, which moves no offset.
func withAdmonitionsAsItems(source []byte) []byte {
	var changed []byte
	for _, mark := range []string{"!!!", "???", "==="} {
		for offset := 0; ; {
			i := bytes.Index(source[offset:], []byte(mark))
			if i < 0 {
				break
			}
			start := offset + i
			rest, _, _ := bytes.Cut(source[start:], []byte("\n"))
			offset = start + len(rest)
			if startsLine(source, start) && admonition.Match(rest) {
				if changed == nil {
					changed = bytes.Clone(source)
				}
				copy(changed[start:], "-   x")
			}
		}
	}
	if changed == nil {
		return source
	}
	return changed
}

// startsLine reports whether only an indent comes before an offset.
func startsLine(source []byte, offset int) bool {
	before := bytes.TrimRight(source[:offset], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}
