package dream

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// maxExcerpt is the most bytes of a line that a report keeps.
const maxExcerpt = 200

// maxCounted is the last column that is also given in bytes. It keeps a huge line with many findings from taking their product.
const maxCounted = 20_000

// quote adds what the formats need from the files themselves: excerpts and, if forSARIF, line hashes and the anchor.
// Only Markdown is quoted, since other files may hold secrets, and none that is private.
func quote(r *report.Report, s *workspace.Snapshot, suites []*checks.Suite, forSARIF bool) {
	unquoted := map[string]bool{}
	for _, suite := range suites {
		for _, c := range suite.Checks {
			unquoted[c.ID] = suite.Unquoted
		}
	}
	byPath := map[string][]*report.Finding{}
	for i, f := range r.Findings {
		byPath[f.Path] = append(byPath[f.Path], &r.Findings[i])
	}
	parallel.Each(slices.Collect(maps.Keys(byPath)), func(name string) {
		file := s.Lookup(name)
		if !file.IsRegular() {
			return
		}
		doc, err := file.Document()
		if err != nil {
			doc = markdown.New(nil)
		}
		if forSARIF {
			addLineHashes(doc, byPath[name])
		}
		inBytes := func(line, column int) int {
			if column == 0 || line > doc.Lines().Count() || column > maxCounted {
				return 0
			}
			text := doc.Lines().Text(line)
			if n := report.Offset(string(text[:min(len(text), column*utf8.UTFMax)]), column) + 1; n > column {
				return n
			}
			return 0
		}
		for _, f := range byPath[name] {
			f.ByteColumn, f.EndByteColumn = inBytes(f.Line, f.Column), inBytes(f.EndLine, f.EndColumn)
			if f.Line > 0 && markdown.IsMarkdown(name) && !unquoted[f.Check] && !f.IsPrivate {
				f.Excerpt = excerpt(doc.Lines().Text(f.Line), max(f.ByteColumn, f.Column))
			}
		}
	})
	if forSARIF && slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.LineHash == "" }) {
		r.Anchor = anchor(s)
	}
}

// excerpt keeps the part of a long line that is around a column, which counts bytes.
func excerpt(line []byte, column int) string {
	start := max(min(column-maxExcerpt/4, len(line)-maxExcerpt), 0)
	end := min(start+maxExcerpt, len(line))
	text := strings.ToValidUTF8(string(bytes.TrimSpace(line[start:end])), "")
	text = strings.Map(func(r rune) rune {
		if 0xe0000 <= r && r <= 0xe007f || r == 0x202d || r == 0x202e { // they would mislead the report's reader too
			return -1
		}
		return r
	}, text)
	if start > 0 {
		text = "…" + text
	}
	if end < len(line) {
		text += "…"
	}
	return text
}

func anchor(s *workspace.Snapshot) string {
	for _, f := range slices.Concat([]*workspace.File{s.Lookup("README.md")}, s.Documents(), s.Files()) {
		if f.IsRegular() {
			return f.Path
		}
	}
	return ""
}
