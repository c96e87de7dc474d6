package knowledge

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var qualityWords = config.Threshold{Name: "quality-words", Default: 50, Min: 0, Max: 100_000, Meaning: "the number of words below which a document is short"}

// minShortcomings is how many of short, no heading and no frontmatter make a finding.
const minShortcomings = 2

func quality() *checks.Check {
	return &checks.Check{
		ID:         "quality",
		Severity:   checks.Warn,
		Summary:    "Stubs: documents that are short and have no structure or metadata",
		Manual:     checks.ReadManual(docs, "quality"),
		Advice:     "Finish or remove the stubs",
		Minutes:    5,
		Slow:       true,
		Thresholds: []config.Threshold{qualityWords},
		Run:        runQuality,
	}
}

func runQuality(p *checks.Pass) {
	s := p.Workspace
	subjects := p.Documents(func(f *workspace.File) bool {
		if place := nodes.Of(s).Locate(f); place.Node != nil || place.Kind == nodes.Page {
			return !role.IsEntryPage(f) && !nodes.IsSummary(f)
		}
		return role.IsCurrent(f) && !role.IsConventional(f) && !isToolInput(s, f) && !inventory.Of(s).IsForAgents(f) && f.Name[0] != '_'
	})
	parallel.Each(subjects, func(f *workspace.File) {
		doc, err := f.Document()
		if err != nil {
			return
		}
		inBase := nodes.Of(s).Locate(f).Node != nil
		if !inBase && doc.Front != nil { // it is complete, however short
			return
		}
		var lacks []string
		words := countWords(doc.Body(), p.Threshold(qualityWords))
		if words < p.Threshold(qualityWords) {
			lacks = append(lacks, fmt.Sprintf("%d words", words))
		}
		// Elsewhere, having no frontmatter is how Markdown is normally written.
		if doc.Front == nil && inBase {
			lacks = append(lacks, "no frontmatter")
		}
		if len(lacks) > 0 && len(doc.Headings()) == 0 && (inBase || !isComplete(s, f, doc, words)) {
			lacks = append(lacks, "no headings")
		}
		if len(lacks) >= minShortcomings {
			advise(p, f, checks.Finding{Message: "has no structure (" + strings.Join(lacks, ", ") + ")"})
		}
	})
}

// isComplete reports whether a short page without a heading is all that it is meant to be: its title stands
// elsewhere, it points somewhere, or a site includes it in other pages.
func isComplete(s *workspace.Snapshot, f *workspace.File, doc *markdown.Document, words int) bool {
	if refs.SiteOf(s, f) != nil || role.IsEntryPage(f) && words > 0 || slices.Contains([]string{"empty", "blank", "placeholder", "todo"}, f.Stem()) || f.Parent.Path == "commands" && words > 0 {
		return true
	}
	pointer := bytes.Contains(doc.Text, []byte("](")) || bytes.Contains(doc.Text, []byte("://")) || len(mentionsIn(f)) > 0
	return words > 0 && (pointer || refs.VaultRoot(s, f) != nil || refs.WikiOf(f) != nil)
}

// countWords stops at limit. In scripts that have no spaces, two characters count as a word.
func countWords(text []byte, limit int) int {
	const charactersPerWord = 2
	words, unspaced := 0, 0
	for field := range bytes.FieldsSeq(text) {
		if bytes.ContainsFunc(field, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			words++
		}
		for _, r := range string(field) {
			if r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Khmer, unicode.Lao, unicode.Myanmar) {
				unspaced++
			}
		}
		if words+unspaced/charactersPerWord >= limit {
			return limit
		}
	}
	return words + unspaced/charactersPerWord
}
