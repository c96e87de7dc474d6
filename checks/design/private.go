package design

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// ReadsIgnored reports whether git ignores any of the pipeline's documents, sketches or spikes.
func ReadsIgnored(in checks.Input) bool {
	p := pipelineOf(in.Workspace)
	files := slices.Concat(p.dir.Children(), p.dir.Lookup("sketches").Children(), p.dir.Lookup("spikes").Children())
	return slices.ContainsFunc(files, func(f *workspace.File) bool {
		return (f.IsDocument() || f.Parent != p.dir) && in.Workspace.IsLocal(f.Path)
	})
}

// withheld stands for a name or a title.
const withheld = "(private)"

// Withheld returns the summary without the text of the pipeline's files.
func Withheld(s report.Design) *report.Design {
	s.Update, s.ReadySeeds, s.Artifacts = "", slices.Repeat([]string{withheld}, len(s.ReadySeeds)), slices.Clone(s.Artifacts)
	if s.Stage != "" && stageNamed(s.Stage).name == "" {
		s.Stage = withheld
	}
	for i, a := range s.Artifacts {
		if !role.IsShouted(strings.TrimSuffix(a.Name, ".md")) { // the pipeline's own names are in capitals
			s.Artifacts[i].Name = withheld
		}
	}
	return &s
}
