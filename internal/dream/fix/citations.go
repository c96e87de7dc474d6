package fix

import (
	"bytes"
	"errors"
	"html"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// unlinked is a file's text outside the links that resolve, folded so that every spelling of a name reads alike.
type unlinked struct {
	file *workspace.File
	// all is the whole of it. literal leaves out a document's prose, where a title is no reference.
	all, literal string
	// isMisread is set for text in an unknown encoding.
	isMisread bool
	err       error
}

func readUnlinked(f *workspace.File) unlinked {
	u := unlinked{file: f}
	if f.IsSymlink() {
		u.all = fold(f.LinkTarget())
		return u
	}
	doc, err := f.Document()
	if err != nil {
		if !errors.Is(err, workspace.ErrBinary) && (f.IsDocument() || !errors.Is(err, source.ErrTooLarge)) { // those are data
			u.err = err
		}
		return u
	}
	if u.isMisread = !doc.IsUTF8(); !f.IsDocument() {
		u.all = fold(string(doc.Text))
		u.literal = u.all
		return u
	}
	text := bytes.Clone(doc.Text)
	for l := range refs.From(f) {
		if l.To != nil {
			clear(text[l.At.Start:l.At.End])
		}
	}
	u.all = fold(string(text))
	for offset := range text {
		if doc.InProse(offset) {
			text[offset] = 0
		}
	}
	u.literal = fold(string(text))
	return u
}

var (
	percentEscapes = regexp.MustCompile(`(?:%[[:xdigit:]]{2})+`)
	otherEscapes   = strings.NewReplacer(`\ `, " ", `\_`, "_", "+", " ", "\u00a0", " ")
)

// fold undoes the escapes of URLs, HTML, Markdown and shells, and letter case.
func fold(text string) string {
	text = percentEscapes.ReplaceAllStringFunc(html.UnescapeString(text), func(escapes string) string {
		plain, _ := url.PathUnescape(escapes) // the pattern admits only valid ones
		return plain
	})
	return strings.ToLower(textfile.Composed(otherEscapes.Replace(text)))
}

// name is what a file is called, folded.
type name struct {
	file        *workspace.File
	whole, stem string
}

func newName(f *workspace.File) name { return name{f, fold(f.Name), fold(f.Stem())} }

// cites counts the name without its extension too, as a wikilink, a route or a program gives it.
func (u unlinked) cites(n name) bool {
	if u.isMisread && !textfile.IsASCII(n.stem) {
		return true
	}
	return strings.Contains(u.all, n.stem) && (hasWord(u.all, "", n.whole) || hasWord(u.all, "[[", n.stem) || hasWord(u.all, "/", n.stem) ||
		u.file != n.file && hasWord(u.literal, "", n.stem))
}

// hasWord reports whether a word follows a mark in text, with no further letter or digit at either end.
func hasWord(text, mark, word string) bool {
	goesOn := func(r rune, _ int) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	for offset := 0; ; offset++ {
		i := strings.Index(text[offset:], mark+word)
		if i < 0 {
			return false
		}
		offset += i
		if start := offset + len(mark); !goesOn(utf8.DecodeLastRuneInString(text[:start])) && !goesOn(utf8.DecodeRuneInString(text[start+len(word):])) {
			return true
		}
	}
}
