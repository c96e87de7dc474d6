package fix

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Step is all that one finding's fix does. It is made whole, or not at all.
type Step struct {
	Finding checks.Finding

	file   *workspace.File
	edits  map[*workspace.File][]checks.Edit
	rename string
}

// Decline words why a step is not made.
func (s Step) Decline(why string) string {
	if s.Finding.Fix.Edit == nil {
		return s.Finding.Path + " is not renamed: " + why
	}
	return fmt.Sprintf("%s:%d is not fixed: %s", s.Finding.Path, s.Finding.Line, why)
}

// Steps works out the fixes of some findings in a snapshot, and says why any cannot be made. Of those that would edit the
// same text, only the first is returned.
func Steps(s *workspace.Snapshot, findings []checks.Finding) (steps []Step, declined []string) {
	renamer, taken := newRenamer(s), map[*workspace.File][]checks.Edit{}
	for _, f := range findings {
		step := Step{Finding: f, file: s.Lookup(f.Path), rename: f.Fix.Rename}
		var err error
		if e := f.Fix.Edit; e != nil {
			step.edits, err = map[*workspace.File][]checks.Edit{step.file: {*e}}, canEdit(s, step.file, *e)
		} else {
			step.edits, err = renamer.carry(step.file, step.rename)
		}
		if err != nil {
			declined = append(declined, step.Decline(err.Error()))
		} else if !step.overlaps(taken) {
			steps = append(steps, step)
			for file, edits := range step.edits {
				for _, e := range edits {
					taken[file] = slices.Insert(taken[file], placeAmong(taken[file], e), e)
				}
			}
		}
	}
	return steps, declined
}

// overlaps takes each file's edits in order. They do not overlap each other, so only an edit's neighbours can.
func (s Step) overlaps(taken map[*workspace.File][]checks.Edit) bool {
	for f, edits := range s.edits {
		for _, e := range edits {
			i := placeAmong(taken[f], e)
			if slices.ContainsFunc(taken[f][max(i-1, 0):min(i+1, len(taken[f]))], func(other checks.Edit) bool {
				return other != e && (other.Span.Contains(e.Span.Start) || e.Span.Contains(other.Span.Start))
			}) {
				return true
			}
		}
	}
	return false
}

func placeAmong(ordered []checks.Edit, e checks.Edit) int {
	return sort.Search(len(ordered), func(i int) bool { return ordered[i].Span.Start > e.Span.Start })
}

// canEdit makes sure that an edit can be written, and changes no other byte.
func canEdit(s *workspace.Snapshot, f *workspace.File, e checks.Edit) error {
	doc, err := f.Document()
	switch {
	case err != nil:
		return err
	case !s.Dir().Holds(f):
		return errors.New("it is outside the checked folder")
	case f.OSPath() == "":
		return errSparse
	case role.Of(f) == role.Copy:
		return errors.New("it is generated, or a copy")
	case !doc.IsUTF8() && !textfile.IsASCII(e.Text):
		return errors.New("it is not UTF-8, and the new text is not ASCII")
	}
	_, err = textfile.EncodeLike(doc.Raw, nil)
	return err
}

var errSparse = errors.New("it is outside the sparse checkout")
