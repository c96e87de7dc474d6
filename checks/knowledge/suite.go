// Package knowledge checks a repository's Markdown as a body of knowledge: its links, freshness and order.
package knowledge

import (
	"embed"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/checks/knowledge/brokenrefs"
)

//go:embed docs
var docs embed.FS

// Suite returns the knowledge checks.
func Suite() *checks.Suite {
	return &checks.Suite{
		Name:  "knowledge",
		About: checks.ReadManual(docs, "suite").Text,
		Checks: []*checks.Check{
			brokenrefs.Check(checks.ReadManual(docs, "broken-refs")), crossRefs(), indexDrift(), orphans(), stale(), duplicates(), quality(), frontmatter(), embeddings(), naming(),
		},
		Absent: func(in checks.Input) string {
			for _, dir := range in.Workspace.Dirs() {
				if dir.ListError() != nil {
					return ""
				}
			}
			if len(in.Workspace.Documents()) == 0 {
				return "there is no Markdown"
			}
			return ""
		},
	}
}
