package knowledge

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/searchindex"
)

func embeddings() *checks.Check {
	return &checks.Check{
		ID:       "embeddings",
		Severity: checks.Info,
		Summary:  "Files without a vector embedding, where there is a vector store",
		Manual:   checks.ReadManual(docs, "embeddings"),
		Advice:   "Embed the files that semantic search cannot find",
		Minutes:  1,
		Slow:     true,
		Run:      runEmbeddings,
	}
}

func runEmbeddings(p *checks.Pass) {
	for _, index := range searchindex.Of(p.Workspace) {
		if index.Err != nil {
			p.Hindered(index.Name() + " cannot be read")
		}
		for _, f := range index.Expected {
			// A file without a row is index-drift's finding.
			if index.HasVectors && index.Has(f) && p.Examine(f.Path) && !index.IsEmbedded(f) {
				p.Report(checks.Finding{Path: f.Path, Message: "has no vector embedding", Group: "files have no vector embedding"})
			}
		}
	}
	p.Skip("no vector store")
}
