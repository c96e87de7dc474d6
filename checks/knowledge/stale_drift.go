package knowledge

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxCompared bounds the old versions that are read for one document.
const maxCompared = 12

// codeName matches what only a program would call a thing: snake_case or camelCase.
var codeName = regexp.MustCompile(`\b[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+|[a-z][A-Z][a-z])\w*`)

// drift is how cited code has moved away from a document.
type drift struct {
	// changed holds the cited files that changed lately, the latest first.
	changed []*workspace.File
	losses  []loss
}

// loss is a name that the document quotes, and that a cited file had when the document was last updated.
type loss struct {
	code *workspace.File
	name string
}

// cause returns the file to name: one that lost a name which the document quotes, or else the last to change.
func (d *drift) cause() loss {
	if len(d.losses) > 0 {
		return d.losses[0]
	}
	return loss{code: d.changed[0]}
}

func driftOf(f *workspace.File, updated workspace.Date, changed []*workspace.File) *drift {
	d := &drift{changed: changed}
	if len(changed) == 0 {
		return d
	}
	names := quotedNames(f)
	for _, code := range changed[:min(len(changed), maxCompared)] {
		if names = slices.DeleteFunc(names, func(name string) bool { return bytes.Contains(code.Text(), []byte(name)) }); len(names) == 0 {
			break
		}
		before := code.TextAt(updated)
		for _, name := range names {
			if namesWord(before, name) {
				d.losses = append(d.losses, loss{code, name})
			}
		}
	}
	return d
}

// quotedNames returns the names of functions and settings that a document has in backticks, in order.
func quotedNames(f *workspace.File) []string {
	const enough = 200
	doc, _ := f.Document()
	var names []string
	for _, span := range doc.CodeSpans() {
		text := doc.Text[span.Start:span.End]
		if bytes.ContainsRune(text, '/') || isCode(string(text)) { // a path's parts are not names in a program
			continue
		}
		for _, name := range codeName.FindAll(text, -1) {
			if len(names) < enough && !slices.Contains(names, string(name)) {
				names = append(names, string(name))
			}
		}
	}
	return names
}

// dropMoved keeps the losses whose name no source file of the repository has. The others were only moved.
func dropMoved(s *workspace.Snapshot, drifts []*drift) {
	lost := map[string]bool{}
	for _, d := range drifts {
		for _, l := range d.losses {
			lost[l.name] = true
		}
	}
	if len(lost) == 0 {
		return
	}
	programs := slices.DeleteFunc(repositoryFiles(s, false), func(f *workspace.File) bool { return !isCode(f.Name) })
	for _, kept := range parallel.Map(programs, func(f *workspace.File) []string { return namesAmong(f, lost) }) {
		for _, name := range kept {
			delete(lost, name)
		}
	}
	for _, d := range drifts {
		d.losses = slices.DeleteFunc(d.losses, func(l loss) bool { return !lost[l.name] })
	}
}

func namesAmong(f *workspace.File, names map[string]bool) []string {
	text, _ := f.Read() // what cannot be read shows no name
	var found []string
	for start, end := 0, 0; end <= len(text); end++ {
		if end < len(text) && (text[end] == '_' || isWordByte(text[end])) {
			continue
		}
		if word := text[start:end]; len(word) > 2 && names[string(word)] {
			found = append(found, string(word))
		}
		start = end + 1
	}
	return found
}
