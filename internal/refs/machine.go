package refs

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const reasonOwnMachine = "links to files on the reader's machine"

// onMachine judges a link that starts with file: or a drive letter. It is a fault if it shows an image, or evidently
// means a file of the repository. Otherwise the text may be about the reader's own machine.
func (rd reader) onMachine(l Ref) Ref {
	if InAuthorsCheckout(rd.snapshot, l) == nil && l.Kind != Image || isPlaceholder(l.Name()) || rd.isDemonstration(l) || rd.doc.InNestedFence(l.At.Start) {
		return l.unchecked(reasonOwnMachine)
	}
	l.Note = "works on one machine at most"
	return l.with(Missing, nil)
}

// InAuthorsCheckout returns the file whose whole path in the repository ends a link to one machine's disk, or nil.
// At the root, where that is a bare name, it must be a document other than the README.
func InAuthorsCheckout(s *workspace.Snapshot, l Ref) *workspace.File {
	const deepest = 32
	if !markdown.IsOnMachine(l.Target) {
		return nil
	}
	parts := strings.FieldsFunc(l.Name(), func(r rune) bool { return r == '/' || r == '\\' })
	for i := max(len(parts)-deepest, 2); i < len(parts); i++ {
		if parts[i-1][0] == '.' || parts[i-2] == "home" || parts[i-2] == "Users" { // a home folder and its settings are no checkout
			continue
		}
		if f := s.Root().Reach(strings.Join(parts[i:], "/")); f.IsRegular() && (i < len(parts)-1 || f.IsDocument() && f != Readme(s.Root())) {
			return f
		}
	}
	return nil
}
