package drift

import (
	"bytes"
	"path"
	"slices"
	"sort"
	"unicode"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// witness is a document that held a mention at some time.
type witness struct {
	path string // from the repository's root
	text []byte
}

// proof is what history says of a mention whose subject a step took away.
type proof struct {
	witness
	// holds is set if the mention stood at that step, and its words do not say that the thing is gone.
	holds bool
	// lacksFile is set if the clone cannot tell.
	lacksFile bool
}

func prove(f *workspace.File, m mentions.Mention, st *workspace.Step) proof {
	tr := trail{timeline: f.Snapshot().Timeline(), word: m.Text, context: wordsAround(f.Text(), m.Span)}
	w, stood := tr.back(witness{f.RepoPath(), f.Text()}, st)
	doc, _ := f.Document() // it has a mention
	if !f.IsDocument() {   // only its line is prose
		line := doc.Lines().Number(m.Span.Start)
		start := doc.Lines().Start(line)
		doc, m.Span = markdown.New(doc.Lines().Text(line)), textfile.Span{Start: m.Span.Start - start, End: m.Span.End - start}
	}
	return proof{w, stood && tr.err == nil && !mentions.IsHedged(doc, m.Span, w.text), tr.err != nil}
}

// isProven counts a mention that the clone cannot judge as not checked.
func isProven(p *checks.Pass, f *workspace.File, m mentions.Mention, st *workspace.Step) bool {
	result := prove(f, m, st)
	if result.lacksFile {
		p.Unchecked(reasonLacking, f.Path)
	}
	return result.holds
}

// trail follows a mention back through renames, and through moves of its text from one document to another.
type trail struct {
	timeline *workspace.Timeline
	word     string
	context  [][]byte
	err      error
}

func (tr *trail) read(v workspace.Version) []byte {
	text, err := v.Text()
	if err != nil {
		tr.err = err
	}
	return text
}

func (tr *trail) back(w witness, st *workspace.Step) (witness, bool) {
	for age := 0; ; {
		var versions []workspace.Version
		for _, v := range tr.timeline.Versions(w.path) {
			if age <= v.Step.Age && v.Step.Age <= st.Age {
				versions = append(versions, v)
			}
		}
		if versions == nil {
			return w, true
		}
		if then := tr.read(versions[len(versions)-1]); textfile.HasWord(then, tr.word) {
			return witness{w.path, then}, true
		}
		arrival := versions[sort.Search(len(versions)-1, func(i int) bool { return !textfile.HasWord(tr.read(versions[i]), tr.word) })]
		origin, isMoved := tr.origin(arrival)
		if !isMoved {
			// A branch that was written before the removal may be merged, or rebased, after it.
			written := arrival.Blame(func(text []byte) bool { return !textfile.HasWord(text, tr.word) })
			return w, arrival.Step != st && written != nil && st.Follows(written.Authored)
		}
		w, age = origin, arrival.Step.Age+1
	}
}

// origin finds the document that had the same words until the step in which they arrived.
func (tr *trail) origin(arrival workspace.Version) (witness, bool) {
	for _, isNamesake := range []bool{true, false} {
		for v := range arrival.Step.Versions() {
			if v.Path == arrival.Path || !isAlike(v.Path, arrival.Path) || isNamesake != (path.Base(v.Path) == path.Base(arrival.Path)) {
				continue
			}
			if text := tr.read(v); tr.isIn(text) {
				return witness{v.Path, text}, true
			}
		}
	}
	return witness{}, false
}

func isAlike(a, b string) bool {
	return filetype.IsProse(a) && filetype.IsProse(b) || path.Ext(a) == path.Ext(b)
}

// isIn reports whether a text has the mention among most of the same words.
func (tr *trail) isIn(text []byte) bool {
	for offset := 0; ; {
		i := textfile.IndexWord(text[offset:], tr.word)
		if i < 0 {
			return false
		}
		offset += i + len(tr.word)
		around, shared := wordsAround(text, textfile.Span{Start: offset - len(tr.word), End: offset}), 0
		for _, word := range tr.context {
			if slices.ContainsFunc(around, func(other []byte) bool { return bytes.Equal(word, other) }) {
				shared++
			}
		}
		if shared*2 >= len(tr.context) {
			return true
		}
	}
}

func wordsAround(text []byte, at textfile.Span) [][]byte {
	const reach = 80
	isApart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return append(bytes.FieldsFunc(text[max(at.Start-reach, 0):at.Start], isApart), bytes.FieldsFunc(text[at.End:min(len(text), at.End+reach)], isApart)...)
}

// weigh makes an error of what the base shows this very change to have broken. Otherwise a sample is a warning at most.
func weigh(finding checks.Finding, f *workspace.File, st *workspace.Step) checks.Finding {
	doc, _ := f.Document() // it has a mention
	if st.Age == 0 && f.Snapshot().ComparedWith() != nil {
		finding.Severity = checks.Error
	} else if f.IsDocument() && mentions.IsSample(doc, finding.Span) {
		finding.Lower(checks.Warn, checks.Sample)
	}
	return finding
}
