// Package citations finds what cites a file, and carries that along when the file moves.
package citations

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Citation is a link, an entry, an include or a plain path that reaches a file or folder.
type Citation struct {
	From, To *workspace.File
	Span     textfile.Span
	Fragment string

	link *refs.Ref
	// start is where a plain path starts, and written is that path.
	start   *workspace.File
	written textfile.Span
}

// Of returns what cites a file, a folder or something in it; with a heading or its anchor, only the links to that.
func Of(target *workspace.File, heading string) []Citation {
	return slices.Concat(parallel.Map(citing(target.Snapshot()), func(f *workspace.File) []Citation {
		return slices.DeleteFunc(In(f), func(c Citation) bool {
			return c.To != target && !target.Holds(c.To) || heading != "" && markdown.Words(c.Fragment) != markdown.Words(heading) || heading == "" && c.To == f
		})
	})...)
}

// citing returns the documents, navigation files and hosts' settings.
func citing(s *workspace.Snapshot) []*workspace.File {
	navigation := refs.NavigationFiles(s)
	return slices.DeleteFunc(slices.Clone(s.Files()), func(f *workspace.File) bool {
		return !f.IsRegular() || !f.IsDocument() && !isSettings(f) && !slices.Contains(navigation, f) || !role.IsRead(f)
	})
}

func isSettings(f *workspace.File) bool {
	isPlaced := strings.Contains("/"+f.Path, "/.") || f.Name == "hooks.json" || f.Name == "plugin.json"
	return isPlaced && (path.Ext(f.Name) == ".json" || path.Ext(f.Name) == ".toml") && !role.IsReport(f.Name, f.Text)
}

// In returns a file's citations that reach something, in order.
func In(f *workspace.File) (found []Citation) {
	links := slices.Collect(refs.From(f))
	for i, l := range links {
		if l.State == refs.Found || l.State == refs.NoSection || l.State == refs.PastEnd {
			found = append(found, Citation{From: f, To: l.To, Span: l.At, Fragment: l.Fragment, link: &links[i]})
		}
	}
	if f.IsDocument() || isSettings(f) {
		found = append(found, slices.DeleteFunc(plainPaths(f), func(c Citation) bool {
			return slices.ContainsFunc(links, func(l refs.Ref) bool { return l.Dest.Contains(c.written.Start) || l.At.Contains(c.written.Start) })
		})...)
	}
	slices.SortStableFunc(found, func(a, b Citation) int { return a.Span.Start - b.Span.Start })
	return found
}

// plainPath has a slash or a dot inside, after the variable that it may start at.
var plainPath = regexp.MustCompile(`(\$\{?\w+\}?\\?"?/)?([\pL\pN_.-]*[./][\pL\pN_./-]*[\pL\pN_/])`)

func plainPaths(f *workspace.File) (found []Citation) {
	s, text := f.Snapshot(), f.Text()
	for _, m := range plainPath.FindAllSubmatchIndex(text, -1) {
		name, at := strings.TrimSuffix(string(text[m[4]:m[5]]), "/"), textfile.Span{Start: m[4], End: m[5]}
		isMarked := m[2] >= 0 || m[4] > 0 && bytes.ContainsAny(text[m[4]-1:m[4]], "`@\"")
		if strings.Trim(name, "./") == "" || name[0] == '/' || !isMarked && !strings.Contains(name, "/") {
			continue
		}
		starts := []*workspace.File{f.Parent, inventory.PluginFolder(f), s.Dir(), s.Root()}
		if variable := text[m[0]:m[4]]; bytes.Contains(variable, []byte("PROJECT_DIR")) || bytes.Contains(variable, []byte("workspaceFolder")) {
			starts = starts[2:]
		} else if len(variable) > 0 {
			start, _, _ := refs.ExpandVariable(s, f, strings.NewReplacer(`\`, "", `"`, "").Replace(string(variable))+name)
			starts = []*workspace.File{start}
		}
		if i := slices.IndexFunc(starts, func(start *workspace.File) bool { return start != nil && start.Lookup(name) != nil }); i >= 0 {
			found = append(found, Citation{From: f, To: starts[i].Lookup(name), Span: at, start: starts[i], written: textfile.Span{Start: at.Start, End: at.Start + len(name)}})
		}
	}
	return found
}
