package mentions_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
)

func FuzzMentionsStandWhereTheySay(f *testing.F) {
	for _, text := range []string{
		"See `src/a.go:12`, src/*/b.ts, “docs/é.md”。and `loadCart()` or `--dry-run`, e.g. `/plugin:review x`.",
		"```sh\n$ cd <dir> && npm --prefix a run b -- c \\\n  || true\nmake -C .. a b\nyarn workspace a b\nbash ./a.sh\n```\n",
		"---\ntitle: Migrating to v2\n---\n```\nsrc/\n├── 📁 a/\n│   └── b.go # c\n`-- d\n```\n[a](mdc:b/c.go) ${A}/b/{c}.md",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc := markdown.New([]byte(text))
		all := append(mentions.Names(doc), mentions.SlashCommands(doc)...)
		for _, p := range mentions.Paths(doc, func(string) bool { return true }) {
			all = append(all, p.Mention)
		}
		for _, call := range mentions.Calls(doc) {
			call.Program()
			for _, target := range call.Targets(doc.Text) {
				if target.Mention != target.Name { // a name is without its quotes
					all = append(all, target.Mention)
				}
			}
		}
		for _, m := range all {
			mentions.IsOrder(doc, m.Span)
			mentions.IsSample(doc, m.Span)
		}
		for _, p := range mentions.Documents(doc.Text) {
			all = append(all, p.Mention)
		}
		for _, m := range all {
			if m.Text == "" || string(doc.Text[m.Span.Start:m.Span.End]) != m.Text {
				t.Errorf("%+v in %q", m, text)
			}
		}
	})
}
