// Package mentions finds what a document says of the code outside its links: paths, commands and names.
// It only extracts. Whether a mention ever meant this repository is for history to show.
package mentions

import (
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Mention is a piece of a document's text.
type Mention struct {
	Text string
	Span textfile.Span
}

func mentionAt(text []byte, at textfile.Span) Mention {
	return Mention{string(text[at.Start:at.End]), at}
}
