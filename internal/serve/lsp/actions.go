package lsp

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// codeActions tries the fixes only now, and only for one file.
func (s *server) codeActions(p protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions := []protocol.CodeAction{}
	err := s.look(func(v view) error {
		file := v.file(p.TextDocument.URI)
		if !file.IsRegular() {
			return nil
		}
		outcome, err := v.With(nil, []string{file.Path}).Run()
		if err != nil {
			return err
		}
		for _, f := range outcome.Report.Findings {
			d := v.diagnostic(f)
			if f.Path != file.Path || d.Range.End.Line < p.Range.Start.Line || d.Range.Start.Line > p.Range.End.Line {
				continue
			}
			offer := func(title string, isFix bool, e report.Edit) {
				edit := protocol.TextEdit{Range: protocol.Range{Start: position(e.Line, e.Column), End: position(e.Line, e.EndColumn)}, NewText: e.Text}
				actions = append(actions, protocol.CodeAction{
					Title: title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: &isFix, Diagnostics: []protocol.Diagnostic{d},
					Edit: &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{p.TextDocument.URI: {edit}}},
				})
			}
			for _, e := range f.Edits {
				offer(fmt.Sprintf("Write %.80s", format.Plain(strings.TrimSpace(e.Text))), true, e)
			}
			if e, ok := ignoreComment(file, f); ok {
				offer("Ignore "+f.Check+" on this line", false, e)
			}
		}
		return nil
	})
	return actions, err
}

// endsAsWritten is a heading or a link's definition, which a comment after it would change.
var endsAsWritten = regexp.MustCompile(`^\s*(?:#|\[[^\]]+\]:)`)

// ignoreComment puts the comment above a block's first line, and after any other. Code and frontmatter take none.
func ignoreComment(file *workspace.File, f report.Finding) (report.Edit, bool) {
	doc, err := file.Document()
	if err != nil || !file.IsDocument() || path.Ext(file.Name) == ".mdx" || f.Line == 0 || f.Line > doc.Lines().Count() {
		return report.Edit{}, false
	}
	text, start := doc.Lines().Text(f.Line), doc.Lines().Start(f.Line)
	if start < doc.BodyStart() || doc.InCodeBlock(start+len(text)-1) {
		return report.Edit{}, false
	}
	comment := "<!-- dreamcheck-ignore " + f.Check + " -->"
	if endsAsWritten.Match(text) || f.Line == 1 || len(bytes.TrimSpace(doc.Lines().Text(f.Line-1))) == 0 {
		end := "\n"
		if bytes.Contains(doc.Text, []byte("\r\n")) {
			end = "\r\n"
		}
		return report.Edit{Line: f.Line, Column: 1, EndColumn: 1, Text: string(text[:len(text)-len(bytes.TrimLeft(text, " \t"))]) + comment + end}, true
	}
	column := textfile.UTF16Length(bytes.TrimRight(text, " |\\")) + 1
	return report.Edit{Line: f.Line, Column: column, EndColumn: column, Text: " " + comment}, true
}
