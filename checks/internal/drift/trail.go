package drift

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"unicode"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// trail follows a mention back through renames, and through moves of its text from one document to another.
type trail struct {
	timeline *workspace.Timeline
	word     string
	context  [][]byte
	// err is set where the latest way back needed a version that the clone lacks.
	err      error
	arrivals map[workspace.Version]arrival
}

// arrival is how a mention came into a document.
type arrival struct {
	// origin is where its text was moved from. If there is none, it was written in that commit, which may be unknown.
	origin  *witness
	written *history.Commit
	err     error
}

func newTrail(f *workspace.File, m mentions.Mention) trail {
	return trail{timeline: f.Snapshot().Timeline(), word: m.Text, context: wordsAround(f.Text(), m.Span), arrivals: map[workspace.Version]arrival{}}
}

func (tr *trail) read(v workspace.Version) []byte {
	text, err := v.Text()
	if err != nil {
		tr.err = err
	}
	return text
}

// back returns the document that held the mention before a step, and whether any did.
func (tr *trail) back(w witness, st *workspace.Step) (witness, bool) {
	tr.err = nil
	for age := 0; ; {
		versions := between(tr.timeline.Versions(w.path), age, st.Age)
		if len(versions) == 0 {
			return w, true
		}
		if then := tr.read(versions[len(versions)-1]); textfile.HasWord(then, tr.word) {
			return witness{w.path, then}, true
		}
		without := versions[sort.Search(len(versions)-1, func(i int) bool { return !textfile.HasWord(tr.read(versions[i]), tr.word) })]
		came := tr.arrivalAfter(without)
		if tr.err = cmp.Or(tr.err, came.err); came.origin == nil {
			// A branch that was written before the removal may be merged, or rebased, after it.
			return w, without.Step != st && came.written != nil && st.Follows(came.written.Authored)
		}
		w, age = *came.origin, without.Step.Age+1
	}
}

// between returns the versions of some ages, from those of one path.
func between(versions []workspace.Version, youngest, oldest int) []workspace.Version {
	from := func(age int) int {
		return sort.Search(len(versions), func(i int) bool { return versions[i].Step.Age >= age })
	}
	return versions[from(min(youngest, oldest+1)):from(oldest+1)]
}

// arrivalAfter takes the last version that lacked the mention.
func (tr *trail) arrivalAfter(without workspace.Version) arrival {
	came, known := tr.arrivals[without]
	if known {
		return came
	}
	for v := range possibleOrigins(without, tr.word) {
		text, err := v.Text()
		if came.err = cmp.Or(came.err, err); tr.isIn(text) {
			came.origin = &witness{v.Path, text}
			break
		}
	}
	if came.origin == nil {
		came.written = without.Blame(func(text []byte) bool { return !textfile.HasWord(text, tr.word) })
	}
	tr.arrivals[without] = came
	return came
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
