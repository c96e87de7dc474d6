package drift

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Citations reports the documents that comments and strings in the project's programs name, and that are gone.
func Citations(p *checks.Pass) {
	s := p.Workspace
	programs := slices.DeleteFunc(slices.Clone(s.Files()), func(f *workspace.File) bool {
		return !isProgramFile(f) || !role.IsCurrent(f) || !p.Wants(f.Path)
	})
	reportPaths(p, slices.Concat(parallel.Map(programs, func(f *workspace.File) (dead []DeadPath) {
		cited := mentions.Documents(f.Text())
		if len(cited) == 0 || isGenerated(f.Name, f.Text()) || !p.Examine(f.Path) {
			return nil
		}
		for _, m := range cited {
			if d, ok := judgeCitation(f, m); ok {
				dead = append(dead, d)
			}
		}
		return dead
	})...))
}

// judgeCitation takes a string for a citation only if it has a folder, since a program may read or write any name.
func judgeCitation(f *workspace.File, m mentions.Path) (DeadPath, bool) {
	d, ok := judgePath(f, m)
	isPlain := strings.Contains(d.rest, "/") && d.rest[0] != '.' || isComment(leadOf(f.Text(), m.Span.Start))
	return d, ok && isPlain && !d.lacksFile
}
