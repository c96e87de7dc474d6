package agents

import (
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// danglingSymlinks returns the symlinks through which a host would load instructions or skills, if their targets were there.
func danglingSymlinks(s *workspace.Snapshot) []*workspace.File {
	top := s.Dir()
	places := []*workspace.File{top.Child("CLAUDE.md"), top.Child("AGENTS.md"), top.Child("GEMINI.md"), top.Child(".github").Child("copilot-instructions.md")}
	for _, host := range hosts.All() {
		for _, place := range host.Places {
			folder := top.Child(host.Folder).Child(place.Folder)
			places = append(append(places, folder), folder.Children()...)
		}
	}
	return slices.DeleteFunc(places, func(f *workspace.File) bool {
		return !f.IsSymlink() || f.Resolve() != nil || path.IsAbs(f.LinkTarget()) || refs.PlainPath(f, textfile.Span{}, f.LinkTarget(), f.Parent, f.LinkTarget()).State != refs.Missing
	})
}

func symlinkPath(f *workspace.File) string { return path.Join(f.Parent.Path, f.LinkTarget()) }

func reportDanglingSymlinks(p *checks.Pass) {
	for _, f := range danglingSymlinks(p.Workspace) {
		if p.Examine(f.Path) {
			p.Report(checks.Finding{
				Path: f.Path, Key: "symlink", Target: symlinkPath(f),
				Message: "is a symlink to " + f.LinkTarget() + ", which does not exist", Group: "symlinks in " + f.Parent.Path + " lead to nothing",
			})
		}
	}
}
