// Package fix turns the fixes that findings carry into changes to files.
package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Plan is what fixing would do. Making one writes nothing.
type Plan struct {
	// Changes are ordered by path.
	Changes []Change
	// Declined says, for each fix that is not safe after all, why.
	Declined []string
}

// Change is the edits to one file, its new name, or both.
type Change struct {
	Path, NewPath string

	before, after []byte // decoded
	stored, fresh []byte // as on disk
}

type planner struct {
	Plan
	snapshot *workspace.Snapshot
	edits    map[*workspace.File]map[markdown.Range]checks.Edit
	renames  map[*workspace.File]string
	inbound  map[*workspace.File][]links.Link
}

// NewPlan collects the fixes of a run's results.
func NewPlan(s *workspace.Snapshot, results []checks.Result) *Plan {
	p := &planner{
		snapshot: s, edits: map[*workspace.File]map[markdown.Range]checks.Edit{},
		renames: map[*workspace.File]string{},
	}
	var renames []checks.Finding
	for _, result := range results {
		for _, f := range result.Findings {
			switch file := s.Lookup(f.Path); {
			case f.Fix == nil || !file.IsRegular():
			case f.Fix.Edit == nil:
				renames = append(renames, f)
			default:
				if err := canRewrite(file, f.Fix.Edit.Text); err != nil {
					p.Declined = append(p.Declined, fmt.Sprintf("%s is not changed: %v", f.Path, err))
					continue
				}
				p.edit(file, *f.Fix.Edit)
			}
		}
	}
	for _, f := range renames {
		if err := p.rename(s.Lookup(f.Path), f.Fix.Rename); err != nil {
			p.Declined = append(p.Declined, fmt.Sprintf("%s is not renamed: %v", f.Path, err))
		}
	}
	for _, f := range s.Documents() {
		if len(p.edits[f]) > 0 || p.renames[f] != "" {
			p.Changes = append(p.Changes, p.change(f))
		}
	}
	p.Declined = slices.Compact(p.Declined)
	return &p.Plan
}

// canRewrite makes sure that storing the text again changes no other byte.
func canRewrite(f *workspace.File, addition string) error {
	doc, err := f.Document()
	if err != nil {
		return err
	}
	if _, err := doc.Encoding.Encode([]byte(addition)); err != nil {
		return errors.New("its encoding lacks a character of the new text")
	}
	if !workspace.MemoFile(f, isLossless) {
		return errors.New("it has bytes that are not valid in its encoding")
	}
	return nil
}

type lossless bool

func isLossless(f *workspace.File) lossless {
	doc, _ := f.Document()
	stored, readErr := f.Read()
	again, err := doc.Encoding.Encode(doc.Text)
	return lossless(readErr == nil && err == nil && bytes.Equal(stored, again))
}

func (p *planner) edit(f *workspace.File, e checks.Edit) {
	if p.edits[f] == nil {
		p.edits[f] = map[markdown.Range]checks.Edit{}
	}
	p.edits[f][e.Span] = e
}

// linksTo returns the links that reach f, or will once their own fix is made.
func (p *planner) linksTo(f *workspace.File) []links.Link {
	if p.inbound == nil {
		p.inbound = map[*workspace.File][]links.Link{}
		for from := range p.snapshot.Root().Descendants() {
			if !from.IsDocument() {
				continue
			}
			for _, l := range links.Of(p.snapshot).From(from) {
				written, span := l.Written()
				if e, fixed := p.edits[from][span]; fixed {
					l.To = p.snapshot.Lookup(e.Reaches)
				}
				// A link to a folder or to a section of its own file does not spell the name.
				if written != "" && l.To != nil && (l.Path == "" || !p.snapshot.Lookup(l.Path).IsDir()) {
					p.inbound[l.To] = append(p.inbound[l.To], l)
				}
			}
		}
	}
	return p.inbound[f]
}

// rename is all or nothing: a file keeps its name unless every use of that name can follow it.
func (p *planner) rename(f *workspace.File, to string) error {
	for _, other := range p.snapshot.Local().Lookup(f.Parent.Path).Children() {
		if other.Name != f.Name && strings.EqualFold(other.Name, path.Base(to)) {
			return fmt.Errorf("%s exists", other.Path)
		}
	}
	for other, taken := range p.renames {
		if strings.EqualFold(taken, to) {
			return fmt.Errorf("%s takes the name %s", other.Path, to)
		}
	}
	carried := map[*workspace.File][]checks.Edit{}
	for _, l := range p.linksTo(f) {
		_, span := l.Written()
		spelled, ok := l.Respell(p.snapshot, to)
		namesakes := slices.DeleteFunc(slices.Clone(links.EndingWith(p.snapshot, path.Base(to))), func(other *workspace.File) bool { return other == f })
		if !ok || !p.snapshot.Dir().Holds(l.From) || canRewrite(l.From, spelled) != nil || l.ByName() && len(namesakes) > 0 {
			return fmt.Errorf("a link to it in %s cannot be rewritten", l.From.Path)
		}
		carried[l.From] = append(carried[l.From], checks.Edit{Span: span, Text: spelled})
	}
	if other := p.citedBy(f); other != nil {
		return fmt.Errorf("%s cites its name outside a link", other.Path)
	}
	for from, edits := range carried {
		for _, e := range edits {
			p.edit(from, e)
		}
	}
	p.renames[f] = to
	return nil
}

// citedBy returns a file that spells f's name other than in a link, or nil.
func (p *planner) citedBy(f *workspace.File) *workspace.File {
	for other := range p.snapshot.Root().Descendants() {
		if other.IsSymlink() && other.Resolve() == f {
			return other
		}
		if !other.IsRegular() || role.IsReport(other) {
			continue
		}
		text := other.Text()
		for offset := 0; ; offset += len(f.Name) {
			i := bytes.Index(text[offset:], []byte(f.Name))
			if i < 0 {
				break
			}
			offset += i
			if !markdown.IsMarkdown(other.Name) || !slices.ContainsFunc(links.Of(p.snapshot).From(other), func(l links.Link) bool { return l.At.Contains(offset) }) {
				return other
			}
		}
	}
	return nil
}

func (p *planner) change(f *workspace.File) Change {
	c := Change{Path: f.Path, NewPath: p.renames[f]}
	if len(p.edits[f]) == 0 {
		return c
	}
	// canRewrite has read, decoded and encoded all of this.
	doc, _ := f.Document()
	c.before, c.stored = doc.Text, must(doc.Encoding.Encode(doc.Text))
	done := 0
	for _, e := range slices.SortedFunc(maps.Values(p.edits[f]), func(a, b checks.Edit) int { return a.Span.Start - b.Span.Start }) {
		c.after = append(append(c.after, doc.Text[done:e.Span.Start]...), e.Text...)
		done = e.Span.End
	}
	c.after = append(c.after, doc.Text[done:]...)
	c.fresh = must(doc.Encoding.Encode(c.after))
	return c
}

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}

// PathAfter returns the path that a file has once the plan is carried out.
func (p *Plan) PathAfter(name string) string {
	for _, c := range p.Changes {
		if c.Path == path.Clean(name) && c.NewPath != "" {
			name = c.NewPath
		}
	}
	return name
}
