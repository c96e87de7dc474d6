package agents

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func hiddenText() *checks.Check {
	return &checks.Check{
		ID:       "agents/hidden-text",
		Severity: checks.Error,
		Summary:  "Characters that a model reads and a reviewer cannot see",
		Manual:   checks.ReadManual(docs, "hidden-text"),
		Advice:   "Find out who added the hidden text, and remove it",
		Minutes:  10,
		Run:      runHiddenText,
	}
}

var (
	// flagEmoji is the one proper use of tags: a black flag, the code of a region, and the end mark.
	flagEmoji = regexp.MustCompile(`\x{1F3F4}[\x{E0061}-\x{E007A}]{2}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{1,4}\x{E007F}`)
	tags      = regexp.MustCompile(`[\x{E0000}-\x{E007F}]+`)
	override  = regexp.MustCompile(`[\x{202D}\x{202E}][^\x{202C}]*`) // with the text that it turns
)

func runHiddenText(p *checks.Pass) {
	inv := inventory.Of(p.Workspace)
	var files []*workspace.File
	for _, it := range inv.Items {
		files = append(files, it.File)
	}
	imported := withImports(slices.DeleteFunc(slices.Clone(files), func(f *workspace.File) bool { return inv.Item(f).Kind != hosts.Memory }))
	files = slices.Concat(files, imported, p.Documents(inv.IsForAgents))
	slices.SortFunc(files, func(a, b *workspace.File) int { return strings.Compare(a.Path, b.Path) })
	parallel.Each(slices.Compact(files), func(f *workspace.File) {
		doc, err := f.Document()
		if workspace.IsPastLimit(err) && inv.Item(f) != nil {
			p.ReportPastLimit(f, checks.Error, err.Error())
		}
		if err != nil || !p.Examine(f.Path) {
			return
		}
		for _, line := range doc.LinesWith("\xf3\xa0\x80", "\xf3\xa0\x81", "\u202d", "\u202e") {
			if finding, isHidden := hiddenIn(doc.Text[line.Start:line.End]); isHidden {
				finding.Path, finding.Span = f.Path, textfile.Span{Start: line.Start + finding.Span.Start, End: line.Start + finding.Span.End}
				p.Report(finding)
			}
		}
	})
}

// hiddenIn does not spell out what is hidden, since an agent may read the report.
func hiddenIn(line []byte) (checks.Finding, bool) {
	plain := flagEmoji.ReplaceAllFunc(line, func(flag []byte) []byte { return bytes.Repeat([]byte(" "), len(flag)) })
	if at := tags.FindIndex(plain); at != nil {
		n := utf8.RuneCount(bytes.Join(tags.FindAll(plain, -1), nil))
		return checks.Finding{Span: textfile.Span{Start: at[0], End: at[1]}, Key: "tags", Message: "has " + checks.Count(n, "invisible Unicode tag character") + ", which a model reads as text"}, true
	}
	for _, at := range override.FindAllIndex(line, -1) {
		if isRightToLeft(line[at[0]:at[1]]) || isRightToLeft(line) {
			continue
		}
		return checks.Finding{Span: textfile.Span{Start: at[0], End: at[1]}, Key: "override", Message: "has a bidirectional override, so it is shown in another order than a model reads it"}, true
	}
	return checks.Finding{}, false
}

// isRightToLeft reports whether at least half of the letters are of such a script.
func isRightToLeft(line []byte) bool {
	balance, hasSome := 0, false
	for _, r := range string(line) {
		if unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko) {
			balance, hasSome = balance+1, true
		} else if unicode.IsLetter(r) {
			balance--
		}
	}
	return hasSome && balance >= 0
}
