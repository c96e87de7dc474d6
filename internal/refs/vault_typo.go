package refs

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Shorter names are a letter apart by chance, and longer ones are sentences.
const minTypoLength, maxTypoLength = 6, 120

// Mistyped returns the note whose name is one slip away from that of a missing one, or nil. Names that differ in a
// digit, or in a letter that stands alone, are a series.
func Mistyped(s *workspace.Snapshot, l Ref) *workspace.File {
	root := VaultRoot(s, l.From)
	if root == nil { // a wiki folder
		return nil
	}
	notes := notesBySpelling(root)
	name := strings.TrimSuffix(l.Name(), ".md")
	for spelling := range spellings(name) {
		if note := notes[spelling]; note != nil && note != l.From && isOneSlip([]rune(foldName(name)), []rune(foldName(note.Stem()))) {
			return note
		}
	}
	return nil
}

var notesBySpelling = workspace.FileFact(func(root *workspace.File) map[string]*workspace.File {
	notes := map[string]*workspace.File{}
	for f := range root.Descendants() {
		if f.IsDocument() {
			for spelling := range spellings(f.Stem()) {
				notes[spelling] = f
			}
		}
	}
	return notes
})

// isOneSlip is asked of names that share a spelling, which two slips can also give.
func isOneSlip(a, b []rune) bool {
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	isAlone := (start == 0 || !unicode.IsLetter(a[start-1])) && (start+1 >= len(a) || !unicode.IsLetter(a[start+1]))
	for a, b = a[start:], b[start:]; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return !isAlone && max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// spellings yields a folded name, and that name without each of its letters. Two names share one if a letter was
// added, dropped, changed or swapped.
func spellings(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		name := foldName(strings.TrimSpace(name))
		if n := utf8.RuneCountInString(name); n < minTypoLength || n > maxTypoLength || !yield(name) {
			return
		}
		for i, r := range name {
			if unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) && !yield(name[:i]+name[i+utf8.RuneLen(r):]) {
				return
			}
		}
	}
}
