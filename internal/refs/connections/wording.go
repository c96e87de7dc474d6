package connections

import (
	"bytes"
	"regexp"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// leadLength is how much of a line before a path is read for its meaning.
const leadLength = 200

var (
	pointsAt     = regexp.MustCompile(`(?i)\b(?:see|refer to|consult|bundled|read|load|follow)\b(?:\W+(?:also|the|file|in|at|script|template))*\W*$`)
	illustration = regexp.MustCompile(`(?i)\b(?:e\.g\.|for example|examples?\b\W*:|such as|if (?:it )?(?:exists|present|available)|optional|(?:re)?creates?\b|generat|output|write\b|save\b)`)
	elsewhere    = regexp.MustCompile(`(?i)^.{0,80}\b(?:if (?:it )?(?:exists|present|available)|optional|upstream|(?:future|planned)\))`)
	anyItem      = regexp.MustCompile(`^\s*(?:[-*+]|\d+\.)[ \t]`)
	bareItem     = regexp.MustCompile(anyItem.String() + `[ \t*_\x60]*$`)
	// otherRepository is how a file says that its paths are another repository's.
	otherRepository = regexp.MustCompile(`(?i)\b(?:from|in) (?:the )?\x60[\w-]+/[\w-]+\x60`)
)

// Lead returns the part of a line that comes before an offset.
func Lead(doc *markdown.Document, offset int) []byte {
	return doc.Text[max(doc.Lines().Start(doc.Lines().Number(offset)), offset-leadLength):offset]
}

// IsPointedAt reports whether the words before a path send the reader to it.
func IsPointedAt(doc *markdown.Document, at textfile.Span) bool {
	return pointsAt.Match(Lead(doc, at.Start))
}

var (
	codeSpan = regexp.MustCompile("`[^`]*`")
	// openQuotation starts with a word, which leaves out inches, attributes, and marks around a mere link.
	openQuotation = regexp.MustCompile(`(?:^|[\s(*_:])["“«]\pL[^"“”»]*$`)
)

// IsQuoted reports whether a quotation is open on the line before an offset. Such words are for another place.
func IsQuoted(doc *markdown.Document, offset int) bool {
	words, _, _ := bytes.Cut(codeSpan.ReplaceAll(Lead(doc, offset), []byte("code")), []byte("`"))
	return openQuotation.Match(words)
}

// IsIllustration reports whether the words around a path make it an example, an output, or something optional.
func IsIllustration(doc *markdown.Document, at textfile.Span) bool {
	return illustration.Match(Lead(doc, at.Start)) || illustration.Match(listIntroduction(doc, at.Start)) || elsewhere.Match(doc.Text[at.End:min(len(doc.Text), at.End+leadLength)])
}

// listIntroduction returns the end of the line that leads, with a colon, into the list whose item starts with a path.
func listIntroduction(doc *markdown.Document, offset int) []byte {
	const longestList, lastWords = 10, 40
	if !bareItem.Match(Lead(doc, offset)) {
		return nil
	}
	own := doc.Lines().Number(offset)
	for n := own - 1; n >= max(own-longestList, 1); n-- {
		switch line := bytes.TrimRight(doc.Lines().Text(n), " \t\r\n*"); {
		case bytes.HasSuffix(line, []byte(":")):
			return line[max(len(line)-lastWords, 0):]
		case len(line) > 0 && !anyItem.Match(line):
			return nil
		}
	}
	return nil
}
