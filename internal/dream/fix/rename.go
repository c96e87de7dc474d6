package fix

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// renamer finds every use of a file's name. A file keeps its name unless all of them can follow it.
type renamer struct {
	snapshot *workspace.Snapshot
	inbound  func() map[*workspace.File][]refs.Ref
	texts    func() []unlinked
	taken    map[string]*workspace.File // by the new path, in lower case
}

func newRenamer(s *workspace.Snapshot) *renamer {
	r := &renamer{snapshot: s, taken: map[string]*workspace.File{}}
	r.inbound, r.texts = sync.OnceValue(r.findInbound), sync.OnceValue(r.readTexts)
	return r
}

// carry returns the edits with which the links to f follow it to a new path.
func (r *renamer) carry(f *workspace.File, to string) (map[*workspace.File][]checks.Edit, error) {
	s := r.snapshot
	if f.OSPath() == "" {
		return nil, errSparse
	}
	if _, err := f.Document(); err != nil {
		return nil, err
	}
	for _, other := range s.Local().Lookup(f.Parent.Path).Children() {
		if other.Name != f.Name && strings.EqualFold(other.Name, path.Base(to)) {
			return nil, fmt.Errorf("%s exists", other.Path)
		}
	}
	if other := r.taken[strings.ToLower(to)]; other != nil {
		return nil, fmt.Errorf("%s takes the name %s", other.Path, to)
	}
	if s.Ignored(to) {
		return nil, fmt.Errorf("git would ignore %s", to)
	}
	hasNamesake := slices.ContainsFunc(refs.EndingWith(s, path.Base(to)), func(other *workspace.File) bool { return other != f })
	carried := map[*workspace.File][]checks.Edit{}
	for _, l := range r.inbound()[f] {
		_, span := l.Written()
		spelled, ok := l.Respell(s, to)
		if !ok || l.ByName() && hasNamesake {
			return nil, fmt.Errorf("a link to it in %s cannot be rewritten", l.From.Path)
		}
		e := checks.Edit{Span: span, Text: spelled}
		if err := canEdit(s, l.From, e); err != nil {
			return nil, fmt.Errorf("a link to it in %s cannot be rewritten: %w", l.From.Path, err)
		}
		carried[l.From] = append(carried[l.From], e)
	}
	name := newName(f)
	for _, text := range r.texts() {
		if text.err != nil {
			return nil, fmt.Errorf("%s cannot be searched for its name: %w", text.file.Path, text.err)
		}
		if text.cites(name) {
			return nil, fmt.Errorf("%s cites its name outside a link", text.file.Path)
		}
	}
	r.taken[strings.ToLower(to)] = f
	return carried, nil
}

func (r *renamer) findInbound() map[*workspace.File][]refs.Ref {
	inbound := map[*workspace.File][]refs.Ref{}
	for from := range r.snapshot.Root().Descendants() {
		if !from.IsDocument() {
			continue
		}
		for l := range refs.From(from) {
			// A link to a folder or to a section of its own file does not spell the name.
			if written, _ := l.Written(); written != "" && l.To != nil && (l.Path == "" || !r.snapshot.Lookup(l.Path).IsDir()) {
				inbound[l.To] = append(inbound[l.To], l)
			}
		}
	}
	return inbound
}

func (r *renamer) readTexts() []unlinked {
	files := slices.DeleteFunc(slices.Collect(r.snapshot.Root().Descendants()), func(f *workspace.File) bool {
		return !f.IsRegular() && !f.IsSymlink() || role.IsReport(f.Name, f.Text)
	})
	return parallel.Map(files, readUnlinked)
}
