package dream

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// These keep the report small and its map readable.
const (
	maxNodes = 2000
	maxLinks = 10_000
)

// graph returns nil unless the run has resolved the links.
func (d *Dream) graph(r *report.Report) *report.Graph {
	if !slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.ID == "broken-refs" && c.State != report.Skipped }) {
		return nil
	}
	s, faulty := d.Snapshot, map[string]bool{}
	for _, f := range r.Findings {
		faulty[f.Path] = faulty[f.Path] || f.Check == "broken-refs" || f.Check == "orphans"
	}
	var files, others []*workspace.File
	for _, f := range s.Documents() {
		if faulty[f.Path] {
			files = append(files, f)
		} else if role.IsRead(f) && d.config.Level("broken-refs", f.Path) != config.Off {
			others = append(others, f)
		}
	}
	files = append(files, others...)
	g := &report.Graph{Nodes: []report.Node{}, Omitted: max(len(files)-maxNodes, 0)}
	files = files[:len(files)-g.Omitted]
	slices.SortFunc(files, func(a, b *workspace.File) int { return strings.Compare(a.Path, b.Path) })
	index := make(map[*workspace.File]int, len(files))
	for i, f := range files {
		index[f] = i
	}
	drawn := 0
	for _, f := range files {
		node := report.Node{Path: f.Path}
		for l := range refs.From(f) {
			if to, ok := index[l.To]; ok && l.To != f && !l.Faulty() && drawn < maxLinks && !slices.Contains(node.To, to) {
				node.To, drawn = append(node.To, to), drawn+1
			}
		}
		g.Nodes = append(g.Nodes, node)
	}
	return g
}
