package refs

import (
	"bytes"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
)

func FuzzNavigationStaysInItsFile(f *testing.F) {
	for _, text := range []string{
		"module.exports = {docs: ['a', {type: \"doc\", id: `b`, items: [/* 'c' */ 'd\\'e']}]} // 'f'\n",
		".. toctree::\n   :glob:\n\n   a\n   Title <b>\n\nText\n", "```{toctree}\n---\ncaption: a\n---\nb\n```\n", "--8<--\na.md\n; b.md\n--8<--\n",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		doc := markdown.New(raw)
		spans := snippetList(doc)
		for _, l := range literalsOf(doc.Text) {
			spans = append(spans, l.at)
		}
		if end := bytes.IndexByte(doc.Text, '\n'); end >= 0 {
			spans = append(append(spans, toctreeEntries(doc.Text, end, true)...), toctreeEntries(doc.Text, end, false)...)
		}
		for _, at := range spans {
			if at.Start < 0 || at.End < at.Start || at.End > len(doc.Text) {
				t.Errorf("%+v in %q", at, doc.Text)
			}
		}
	})
}
