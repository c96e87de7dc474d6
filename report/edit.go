package report

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Edit replaces a part of one line of its finding's file. Positions count as a finding's do, and the end is exclusive.
type Edit struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
	// Lines are that line and the next ones as they are stored, with their ends, for a patch. A single one is the file's last.
	// They are left out where they may hold a secret, or are not UTF-8.
	Lines []string `json:"lines,omitempty"`
}

// ChangedLine is one line, as a file has it and as all edits to it leave it.
type ChangedLine struct {
	// Path starts at the repository's root.
	Path     string
	Line     int
	Old, New string
	// Context are the lines after it.
	Context  []string
	Findings []Finding
}

// Mendable returns the findings whose fixes belong in a patch: with a base, those that the change brought.
func (r *Report) Mendable() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.Fixable || r.HasBase() && !f.IsNew() })
}

// ChangedLines returns the lines that the mendable findings change, by path and line, and counts the findings that have no part in them.
func (r *Report) ChangedLines() (changes []ChangedLine, left int) {
	type placed struct {
		Edit
		finding *Finding
	}
	var edits []placed
	findings := r.Mendable()
	for i, f := range findings {
		if len(f.Edits) == 0 || !fs.ValidPath(f.Path) || slices.ContainsFunc(f.Edits, func(e Edit) bool { return !e.isWhole() }) {
			left++
			continue
		}
		for _, e := range f.Edits {
			edits = append(edits, placed{e, &findings[i]})
		}
	}
	// Within a line the last edit comes first, so that the columns of the others stay true.
	slices.SortStableFunc(edits, func(a, b placed) int {
		return cmp.Or(strings.Compare(a.finding.Path, b.finding.Path), a.Line-b.Line, b.Column-a.Column)
	})
	for i, e := range edits {
		isFirst := i == 0 || edits[i-1].finding.Path != e.finding.Path || edits[i-1].Line != e.Line
		if isFirst {
			changes = append(changes, ChangedLine{Path: r.RepoPath(e.finding.Path), Line: e.Line, Old: e.Lines[0], New: e.Lines[0], Context: e.Lines[1:]})
		}
		c := &changes[len(changes)-1]
		if c.Findings = slices.Insert(c.Findings, 0, *e.finding); isFirst || edits[i-1].Column >= e.EndColumn && edits[i-1].Column != e.Column {
			c.New = c.New[:Offset(c.New, e.Column)] + e.Text + c.New[Offset(c.New, e.EndColumn):]
		}
	}
	return changes, left
}

// isWhole does not trust a stored report: no line may hide another.
func (e Edit) isWhole() bool {
	return len(e.Lines) > 0 && e.Line > 0 && e.Column > 0 && e.EndColumn >= e.Column &&
		!slices.ContainsFunc(e.Lines, func(line string) bool { return line == "" || strings.Contains(strings.TrimSuffix(line, "\n"), "\n") })
}

// Offset finds a column in a line. A byte order mark takes up none.
func Offset(line string, column int) int {
	for offset, r := range line {
		if offset == 0 && string(r) == textfile.MarkUTF8 {
			continue
		}
		if column <= 1 {
			return offset
		}
		column -= textfile.UTF16Length(string(r))
	}
	return len(line)
}
