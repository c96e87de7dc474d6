package mentions

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// reach is how far from a mention its sentence is read.
const reach = 200

var sentenceEnd = regexp.MustCompile(`[^.][^.][.!?;]\s|。|\n[ \t\r]*(?:\n|[-*+]\s|[|#>]|\d+\.\s|\x60\x60\x60)`)

// Sentence returns the words before and after a mention, across wrapped lines. In a code block they are those of its line.
func Sentence(doc *markdown.Document, at textfile.Span) (before, after []byte) {
	before, after = doc.Text[max(at.Start-reach, doc.BodyStart()):at.Start], doc.Text[at.End:min(len(doc.Text), at.End+reach)]
	if doc.InCodeBlock(at.Start) {
		after, _, _ = bytes.Cut(after, []byte("\n"))
		return before[bytes.LastIndexByte(before, '\n')+1:], after
	}
	if ends := sentenceEnd.FindAllIndex(before, -1); ends != nil {
		before = before[ends[len(ends)-1][1]:]
	}
	if end := sentenceEnd.FindIndex(append([]byte("  "), after...)); end != nil {
		after = after[:max(end[1]-len("  \n"), 0)]
	}
	return before, after
}

var (
	// goneWord says that a thing is gone, or is going.
	goneWord = regexp.MustCompile(`(?i)\b(?:deprecated|obsolete|superseded|retired|formerly|no longer|renamed (?:from|to)|replaced (?:by|with)|` +
		`(?:was|were|been|be) (?:deleted|removed|renamed|moved|dropped)|does(?: not|n['’]t) exist)\b|❌|删除|刪除|移除|削除|廃止|삭제|제거`)
	// notMeant leads to what need not be there, or is not to be used.
	notMeant = regexp.MustCompile(`(?i)\b(?:instead of|rather than|there is no|falls? back to|(?:never|not|don['’]t) (?:use|run|stage|commit|create))\b[^.]*(?:\.\S[^.]*)*$|\b(?:not|no|deleted) \W*$|^[\W\d]*if \W*$|\[ !? *-[defx] \W*$`)
	// mayBeAbsent follows such a thing.
	mayBeAbsent = regexp.MustCompile(`(?i)^\x60?[^\x60]{0,40}\b(?:if|when|where) (?:it |they |one )?(?:exists?|(?:is |are )?(?:present|available))\b|^\x60?\W*optional\b`)
	// pastWord has other uses too, so it counts only where it was written since the removal.
	pastWord = regexp.MustCompile(`(?i)\b(?:was|were|deleted|removed|replace[ds]|renamed|moved|former|used to|legacy|old|gone|previous(?:ly)?|before|until|earlier|originally|repo(?:sitory)?)\b`)
	// aboutChange heads a section that sets the old against the new.
	aboutChange = regexp.MustCompile(`(?i)\b(?:migrat(?:e|ing) (?:from|to)|migration (?:from|to|guide|notes|path)|upgrad(?:e guide|ing)|deprecat|breaking change|removed|before$)|\b20\d\d-\d\d-\d\d\b|^\W*v?\d+\.\d+\.[\dx]`)
	stillHolds  = regexp.MustCompile(`(?i)\b(?:since|as of|updated|current)\b`)
)

// IsHedged reports whether the words around a mention say that the thing is gone, or need not be there. then is the
// document as it stood while the thing did.
func IsHedged(doc *markdown.Document, at textfile.Span, then []byte) bool {
	before, after := Sentence(doc, at)
	isLater := func(words []byte) bool { return pastWord.Match(words) && !bytes.Contains(then, words) }
	line, _, _ := bytes.Cut(doc.Text[at.End:min(len(doc.Text), at.End+reach/2)], []byte("\n"))
	return bytes.Contains(line, []byte("no longer exists")) || goneWord.Match(before) || goneWord.Match(after) || notMeant.Match(before) || mayBeAbsent.Match(after) || isLater(before) || isLater(after) ||
		isUnder(doc, at.Start, func(heading string) bool { return aboutChange.MatchString(heading) && !stillHolds.MatchString(heading) })
}

var (
	forInstance  = regexp.MustCompile(`(?i)\b(?:e\.g\.|for example|such as),? (?:\x60[^\x60]+\x60(?:,|,? or|,? and) )*(?:\x60\x60 )?\x60$|\bexample\W*: .{0,40}$|^\s*/[\w:-]+ `)
	exampleLabel = regexp.MustCompile(`(?i)^[\W_]*(?:example|sample) (?:output|format|commit|session|report|response|interaction|trace)`)
)

// IsSample reports whether the words before a mention, or a label shortly above it, say that it only stands for its like.
func IsSample(doc *markdown.Document, at textfile.Span) bool {
	const lines = 15
	if before, _ := Sentence(doc, at); forInstance.Match(before) {
		return true
	}
	own := doc.Lines().Number(at.Start)
	for n := own; n >= max(own-lines, 1); n-- {
		line := doc.Lines().Text(n)
		if line = line[:min(len(line), reach)]; exampleLabel.Match(line) || bytes.HasPrefix(line, []byte("##")) {
			return exampleLabel.Match(line)
		}
	}
	return false
}

// isUnder asks the title, and the headings of all the sections that hold an offset.
func isUnder(doc *markdown.Document, offset int, matches func(heading string) bool) bool {
	if matches(doc.Front.Get("title").Text()) {
		return true
	}
	level := len("#######")
	for _, h := range slices.Backward(doc.Headings()) {
		if h.Offset < offset && h.Level < level {
			if level = h.Level; matches(h.Text) {
				return true
			}
		}
	}
	return false
}

var (
	// disclaimer is in a sentence that orders nothing.
	disclaimer = regexp.MustCompile(`(?i)\b(?:not|never|no|do(?:es)?n['’]t|avoid|e\.g|example|such as|if|or equivalent|(?:sibling|separate|other|another) (?:\w+ )?repo(?:sitory)?)\b|没有|不要`)
	// afterthought takes back the command before it.
	afterthought = regexp.MustCompile(`(?i)^\x60*[\s(|:,#—-]*(?:(?:script|target) )?(?:is )?(?:(?:if|when|once) (?:configured|defined)|not (?:yet )?(?:configured|defined|available|set up)|removed|gone|\W*(?:it )?has no replacement)`)
	// forbidding is a line that leads into the commands not to run.
	forbidding = regexp.MustCompile(`(?i)(?:\b(?:do not|don['’]t|never) (?:run|use)\W*|\bthere is no|❌[^\x60\n]*)\s*$`)
)

// IsOrder reports whether a document tells its reader to run a command. It is the stricter test, for where history proves nothing.
func IsOrder(doc *markdown.Document, at textfile.Span) bool {
	before, after := Sentence(doc, at)
	line := doc.Lines().Start(doc.Lines().Number(at.Start))
	return !IsHedged(doc, at, doc.Text) && !disclaimer.Match(before[max(len(before)-(at.Start-line), 0):]) && !afterthought.Match(after) && !forbidding.Match(doc.Text[max(line-reach, 0):line])
}
