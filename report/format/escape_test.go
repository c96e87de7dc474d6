package format_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// saying puts one text everywhere that a report holds the repository's, or a fork's.
func saying(text string) *report.Report {
	f := report.Finding{Check: text, Severity: checks.Error, Path: "x" + text, Line: 1, Message: text, Cause: text, Excerpt: text, New: new(true)}
	grouped := f
	grouped.Group = text
	return &report.Report{
		Status: report.Attention, Reason: text, Score: new(1), NoBase: text, Version: text, Commit: text,
		Suites:          []report.Suite{{Name: text, Score: new(1)}},
		Checks:          []report.Check{{ID: text, Suite: text, State: report.Skipped, Reason: text, NotChecked: []checks.Unchecked{{Reason: text, Example: text}}}},
		Findings:        []report.Finding{f, grouped, grouped, grouped},
		Comparison:      &report.Comparison{Base: text, Fixed: []report.Finding{f}},
		Recommendations: []report.Recommendation{{Text: text}},
		Context:         []report.Context{{Host: text, Tokens: 1}},
		Pulse:           &report.Pulse{Reason: text, Nudge: text, ArchitectureVersion: text, MeditationUnknown: text},
		Design:          &report.Design{Update: text, MCP: text},
	}
}

var (
	ownHTML   = regexp.MustCompile(`^(?:</?sub>|</details>|<details><summary>[\pL\pN\pS ,:()]*</summary>)\s*$`)
	autolinks = regexp.MustCompile(`(?i)@|#\d|\bGH-\d|://|(?:^|[\s*_~(])www\.|:\w+:`)
	commands  = regexp.MustCompile(`(?m)^\s*::|##\[|[\x00-\x09\x0b-\x1f\x{80}-\x{9f}]`)
)

func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{
		"@octocat and #1, GH-2, https://example.com www.example.com", "` @a ``", "``` x\n```\n@b", "</details><script>alert(1)</script>", "[a](javascript:x) ![b](c)",
		"a | @b |", "x\n::error::forged\r::add-mask::y", "a ##[error]b", "\x1b]0;title\a\u009b2J", "(@a) (x `y) @b", "\\` @a", "<!--", "::set-output name=a::b", "a\u00a0@b",
	} {
		f.Add(text)
	}
	gfm := parser.New(parser.WithExtensions(extension.NewGFMParser()))
	f.Fuzz(func(t *testing.T, text string) {
		r := saying(text)
		comment := format.Markdown(r, format.MarkdownOptions{FileURL: "https://github.com/o/r/blob/c/"})
		data, _ := r.JSON()
		log, _ := format.SARIF(r, format.SARIFOptions{})
		nested, _ := r.NestedJSON()
		for _, output := range [][]byte{format.Terminal(r, format.TerminalOptions{}), []byte(format.DesignCard(r) + format.PulseCard(r) + format.HermitCard(r, format.HermitOptions{})), nested, comment, data, log} {
			if m := commands.Find(output); m != nil {
				t.Fatalf("%q is in:\n%s", m, output)
			}
		}
		_ = ast.Walk(gfm.Parse(comment), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			safe := true
			switch node := node.(type) {
			case *ast.Text:
				safe = !autolinks.Match(node.Value.Bytes(comment))
			case *ast.RawHTML:
				safe = ownHTML.Match(node.Value.Bytes(comment))
			case *ast.HTMLBlock:
				safe = ownHTML.Match(bytes.TrimSpace(node.Value.Bytes(comment)))
			case *ast.Link:
				safe = strings.HasPrefix(node.Destination.Value(comment), "https://github.com/o/r/blob/c/")
			case *ast.Image, *ast.AutoLink:
				safe = false
			}
			if !safe {
				t.Fatalf("a %s at %d breaks out of:\n%s", node.Kind(), node.Pos(), comment)
			}
			return ast.WalkContinue, nil
		})
	})
}
