package agents

import (
	"bytes"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// citation is a path with a folder part and an extension, outside links.
type citation struct {
	written string
	span    textfile.Span
	// inCode is set in backticks, a shell block and a link of Cursor's. Plain text counts only for a skill's own files.
	inCode bool
}

type citations struct {
	found []citation
	// pastLimit is why paths may have been missed.
	pastLimit error
}

var citationsIn = workspace.ContentFact(func(f *workspace.File) citations {
	doc, err := f.Document()
	if errors.Is(err, source.ErrTooLarge) {
		return citations{pastLimit: err}
	} else if err != nil {
		return citations{}
	}
	var found []citation
	text := doc.Text
	for offset := doc.BodyStart(); ; {
		slash := bytes.IndexByte(text[offset:], '/')
		if slash < 0 {
			return citations{found: found}
		}
		at := wordAround(text, offset, offset+slash)
		offset = max(at.End, offset+slash+1)
		written := string(text[at.Start:at.End])
		if namesFile(written) && bytes.HasSuffix(text[:at.Start], []byte("](mdc:")) && doc.InProse(at.Start) { // Cursor's link, which starts at the root
			found = append(found, citation{written, at, true})
		}
		if !namesFile(written) || at.Start > 0 && strings.IndexByte(`:>*\~%]`, text[at.Start-1]) >= 0 || at.End < len(text) && strings.IndexByte("*<", text[at.End]) >= 0 {
			continue
		}
		if err := doc.LayoutError(); err != nil {
			return citations{pastLimit: err}
		}
		block, inBlock := doc.CodeBlockAt(at.Start)
		switch inSpan := doc.InCodeSpan(at.Start); {
		case isLinkPart(text, at):
		case inSpan || inBlock && block.IsShell() && (block.Language != "" || !isListed(text, at)):
			found = append(found, citation{written, at, true})
		case isBundled(written) && doc.InProse(at.Start):
			found = append(found, citation{written, at, false})
		}
	}
})

// wordAround returns the run of path characters around an offset, without a full stop at its end.
func wordAround(text []byte, floor, offset int) textfile.Span {
	inPath := func(c byte) bool {
		return c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || '-' <= c && c <= '9' || strings.IndexByte("_@${}", c) >= 0
	}
	at := textfile.Span{Start: offset, End: offset}
	for at.Start > floor && inPath(text[at.Start-1]) {
		at.Start--
	}
	for at.End < len(text) && inPath(text[at.End]) {
		at.End++
	}
	for at.End > offset+1 && text[at.End-1] == '.' {
		at.End--
	}
	if i := bytes.LastIndexAny(text[at.Start:offset], "“‘«「—–：，。、\u00a0"); i >= 0 { // the sentence's, not the path's
		_, size := utf8.DecodeRune(text[at.Start+i:])
		at.Start += i + size
	}
	if rest := text[offset:at.End]; len(rest) <= longestPath && slices.Max(rest) >= utf8.RuneSelf {
		if m := sentenceGoesOn.FindSubmatchIndex(rest); m != nil {
			at.End = offset + m[2]
		}
	}
	return at
}

// sentenceGoesOn captures what a script without spaces writes right after an extension: its own punctuation, or words
// that are no further part of the path.
var sentenceGoesOn = regexp.MustCompile(`\.[A-Za-z][A-Za-z\d]*([^[:ascii:]\pL\pN\pM].*|[^[:ascii:]][^./]*)$`)

const longestPath = 300

func namesFile(written string) bool {
	const longestExtension = len(".markdown")
	ext := path.Ext(written)
	return len(ext) > 1 && len(ext) <= longestExtension && ext[1] > '9' && len(written) <= longestPath &&
		written[0] != '/' && written[0] != '@' && strings.Contains(strings.TrimPrefix(written, "./"), "/")
}

// isListed reports whether a path in a block without a language stands as output does: first on its line, or after a
// label. In a command it follows the program.
func isListed(text []byte, at textfile.Span) bool {
	lead := text[max(at.Start-longestLead, 0):at.Start]
	lead = bytes.TrimSpace(lead[bytes.LastIndexByte(lead, '\n')+1:])
	return len(lead) == 0 && text[at.Start] != '.' || bytes.HasSuffix(lead, []byte(":"))
}

const longestLead = 200

// isLinkPart reports whether the path is a link's text or destination. broken-refs judges the link.
func isLinkPart(text []byte, at textfile.Span) bool {
	after := bytes.TrimLeft(text[at.End:min(len(text), at.End+8)], "`*")
	return bytes.HasPrefix(after, []byte("](")) || bytes.HasPrefix(after, []byte("][")) ||
		bytes.HasSuffix(text[:at.Start], []byte("](")) || bytes.HasSuffix(text[:at.Start], []byte("]: "))
}
