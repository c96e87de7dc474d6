package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/citations"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

func rangeOf(f *workspace.File, span textfile.Span) (at protocol.Range) {
	if doc, err := f.Document(); err == nil {
		cursor := textfile.Cursor{Lines: doc.Lines()}
		at.Start = position(cursor.Position(span.Start))
		at.End = position(cursor.Position(span.End))
	}
	return at
}

// pointedAt returns what a position cites, or else its own file with the heading on that line. The file may be nil.
func (v view) pointedAt(p protocol.TextDocumentPositionParams) (target *workspace.File, heading string, isCited bool) {
	f, line := v.file(p.TextDocument.URI), int(p.Position.Line)+1
	doc, err := f.Document()
	if err != nil || line > doc.Lines().Count() {
		return f, "", false
	}
	offset := doc.Lines().Start(line) + report.Offset(string(doc.Lines().Text(line)), int(p.Position.Character)+1)
	for _, c := range slices.Backward(citations.In(f)) { // an image comes after the link around it
		if c.Span.Start <= offset && offset <= c.Span.End {
			return c.To, c.Fragment, true
		}
	}
	if i := slices.IndexFunc(doc.Headings(), func(h markdown.Heading) bool { return doc.Lines().Number(h.Offset) == line }); i >= 0 && line > 1 && f.IsDocument() {
		heading = doc.Headings()[i].Text
	}
	return f, heading, false
}

func (s *server) definition(p protocol.DefinitionParams) ([]protocol.Location, error) {
	found := []protocol.Location{}
	err := s.look(func(v view) error {
		target, fragment, isCited := v.pointedAt(p.TextDocumentPositionParams)
		if !isCited {
			return nil
		}
		if target.IsDir() {
			target = cmp.Or(refs.Readme(target), target)
		}
		at := protocol.Location{URI: v.uriOf(target)}
		if doc, err := target.Document(); err == nil && fragment != "" && target.IsDocument() {
			if i := slices.IndexFunc(doc.Headings(), func(h markdown.Heading) bool { return markdown.Words(h.Text) == markdown.Words(fragment) }); i >= 0 {
				start := doc.Lines().Start(doc.Lines().Number(doc.Headings()[i].Offset))
				at.Range = rangeOf(target, textfile.Span{Start: start, End: start})
			}
		}
		found = append(found, at)
		return nil
	})
	return found, err
}

func (s *server) references(p protocol.ReferenceParams) ([]protocol.Location, error) {
	found := []protocol.Location{}
	err := s.look(func(v view) error {
		if target, heading, _ := v.pointedAt(p.TextDocumentPositionParams); target != nil {
			for _, c := range citations.Of(target, heading) {
				found = append(found, protocol.Location{URI: v.uriOf(c.From), Range: rangeOf(c.From, c.Span)})
			}
		}
		return nil
	})
	return found, err
}

func (s *server) willRename(p protocol.RenameFilesParams) (protocol.WorkspaceEdit, error) {
	edit := protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}
	s.pollDisk() // an edit to an old text would damage the file
	err := s.look(func(v view) error {
		moves := citations.Moves{}
		for _, rename := range p.Files {
			if from, to := v.pathOf(uri.URI(rename.OldURI)), v.pathOf(uri.URI(rename.NewURI)); from != "" && to != "" {
				moves[from] = to
			}
		}
		for _, e := range citations.Carry(v.Snapshot, moves) {
			edit.Changes[v.uriOf(e.File)] = append(edit.Changes[v.uriOf(e.File)], protocol.TextEdit{Range: rangeOf(e.File, e.Span), NewText: e.Text})
		}
		return nil
	})
	return edit, err
}
