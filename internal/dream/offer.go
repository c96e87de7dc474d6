package dream

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// maxOfferTrials bounds what an ordinary run spends on trying fixes. Those that are undecided by then are not offered.
const maxOfferTrials = 12

// WithTrial returns the same dream with its fixes tried. It shares all that d has worked out, and needs no Close.
func (d *Dream) WithTrial() *Dream {
	other := *d
	other.options.Untried = false
	return &other
}

// withdrawUnsound takes the edits that fail their trial from their findings.
func (d *Dream) withdrawUnsound(results []checks.Result, inScope func(string) bool) {
	var offered []*checks.Finding
	var findings []checks.Finding
	for _, result := range results {
		for i, f := range result.Findings {
			if f.Fix != nil && f.Fix.Edit != nil {
				offered, findings = append(offered, &result.Findings[i]), append(findings, f)
			}
		}
	}
	steps, _ := fix.Steps(d.Snapshot, findings)
	t := &trial{Dream: d, running: d.selected(inScope), refused: map[identity]string{}, budget: maxOfferTrials}
	t.running.Done = nil
	start := &state{fix.NewPlan(d.Snapshot), d.Snapshot, results}
	var crash error
	if d.isNarrowed(inScope) && d.options.ForPatch && steps != nil {
		t.running = checks.Options{}
		start, crash = t.try(start.plan)
	}
	sound := map[*checks.Fix]bool{}
	if crash == nil {
		steps, _ = t.keepSound(start, nil, steps) // a crash keeps none
		for _, step := range steps {
			sound[step.Finding.Fix] = true
		}
	}
	for _, f := range offered {
		if !sound[f.Fix] {
			f.Fix = nil
		}
	}
}

// edits spells out a finding's fix for the report.
func (d *Dream) edits(f checks.Finding) []report.Edit {
	file := d.Snapshot.Lookup(f.Path)
	doc, err := file.Document()
	if err != nil {
		return nil
	}
	lines, cursor := doc.Lines(), textfile.Cursor{Lines: doc.Lines()}
	e := report.Edit{Text: f.Fix.Edit.Text}
	var endLine int
	e.Line, e.Column = cursor.Position(f.Fix.Edit.Span.Start)
	if endLine, e.EndColumn = cursor.Position(f.Fix.Edit.Span.End); endLine != e.Line {
		return nil
	}
	last := e.Line + 1
	if file.IsDocument() {
		last++
	}
	quoted := string(doc.Text[lines.Start(e.Line):lines.Start(last+1)])
	if !isQuotable(file) {
		return []report.Edit{e}
	}
	if e.Line == 1 {
		quoted = string(doc.Raw[:len(doc.Raw)-len(doc.Text)]) + quoted // its byte order mark
	}
	mayHoldSecret := !file.IsDocument() && secretWord.MatchString(quoted)
	if !mayHoldSecret && len(quoted) <= maxQuoted && utf8.ValidString(quoted) && !strings.ContainsFunc(strings.ReplaceAll(quoted, "\r\n", ""), isUnprintable) {
		e.Lines = slices.Collect(strings.Lines(quoted))
	}
	return []report.Edit{e}
}

// isQuotable reports whether a patch may quote a file at all: git sees its lines as they were read, and it declares no servers.
var isQuotable = workspace.FileFact(func(f *workspace.File) bool {
	doc, _ := f.Document() // it has an edit
	hasLoneCR := bytes.Count(doc.Text, []byte("\r")) != bytes.Count(doc.Text, []byte("\r\n"))
	return bytes.HasSuffix(doc.Raw, doc.Text) && !hasLoneCR && (f.IsDocument() || !declaresServers.Match(doc.Text))
})

// maxQuoted is the most bytes of a file that one edit quotes.
const maxQuoted = 10_000

var (
	secretWord      = regexp.MustCompile(`(?i)\b(?:env|headers|bearer)\b|token|secret|passw|api_?-?key`)
	declaresServers = regexp.MustCompile(`(?i)(?:mcp_?servers|"servers)"?\s*(?:[:=]\s*\{|[.\]])`)
)

func isUnprintable(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r >= 0xe0000)
}
