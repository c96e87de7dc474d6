package mentions

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// codeName matches what only a program would call a thing: a long flag, snake_case or camelCase.
var codeName = regexp.MustCompile(`^(?:--[a-z][a-z\d]*(?:-[a-z\d]+)+|_?[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|[A-Za-z][A-Za-z\d]*[a-z][A-Z][A-Za-z\d]+)$`)

const shortestName, longestName = 6, 100

// Names returns the functions, types, variables, keys and flags in a document's code spans.
func Names(doc *markdown.Document) []Mention {
	if bytes.IndexByte(doc.Text, '`') < 0 {
		return nil
	}
	var found []Mention
	text := doc.Text
	for _, span := range doc.CodeSpans() {
		for at := (textfile.Span{Start: span.Start, End: span.Start}); at.Start < span.End; at.Start = at.End + 1 {
			for at.End = at.Start; at.End < span.End && (textfile.IsNameByte(text[at.End]) || text[at.End] == '-'); {
				at.End++
			}
			if n := at.End - at.Start; n >= shortestName && n <= longestName && isCodeName(text[at.Start:at.End]) && !isInPath(text, at) && !isLinkPart(text, at) {
				found = append(found, mentionAt(text, at))
			}
		}
	}
	return found
}

// isCodeName spares the pattern the plain words, which are most.
func isCodeName(word []byte) bool {
	return slices.ContainsFunc(word[1:], func(c byte) bool { return c < 'a' }) && codeName.Match(word)
}

var extension = regexp.MustCompile(`^(?:\.test|\.spec)?\.(?:[a-z]{1,3}|json|ya?ml|toml|html|java|swift|proto|bicep)(?:$|[^\w(])`)

// isInPath reports whether a word names a file or folder, or is a placeholder or part of a pattern.
func isInPath(text []byte, at textfile.Span) bool {
	const reach = 12
	return bytes.ContainsAny(text[max(at.Start-1, 0):at.Start], `/\<*`) || bytes.ContainsAny(text[at.End:min(len(text), at.End+1)], `/\*`) ||
		extension.Match(text[at.End:min(len(text), at.End+reach)])
}
