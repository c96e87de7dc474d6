package knowledge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// A MEMORY.md or INDEX.md is an index when it lists over half of its folder, and at least minListed files.
const minListed = 2

// markdownIndex is a document that is meant to list others.
type markdownIndex struct {
	path    string
	file    *workspace.File // nil for a configured index that does not exist
	covered []*workspace.File
	listed  map[*workspace.File]bool
	// doubt is why a gap is only a warning, if it is.
	doubt checks.Reason
	why   string
}

var markdownIndexes = checks.Shared(func(in checks.Input) []markdownIndex {
	s := in.Workspace
	var all []markdownIndex
	for _, configured := range in.Config.Indexes {
		file := s.Lookup(configured.File)
		if !file.IsRegular() {
			all = append(all, markdownIndex{path: configured.File})
			continue
		}
		all = append(all, readIndex(s, file, func(f *workspace.File) bool {
			return configured.Covers.Covers(f.Path) || configured.Covers == nil && f.Parent == file.Parent && !role.IsEntryPage(f)
		}))
	}
	for _, file := range s.Documents() {
		if file.Name != "SUMMARY.md" && file.Name != "MEMORY.md" && file.Name != "INDEX.md" || !role.IsCurrent(file) ||
			slices.ContainsFunc(all, func(x markdownIndex) bool { return x.file == file }) {
			continue
		}
		if index, ok := recogniseIndex(s, file); ok {
			all = append(all, index)
		}
	}
	return all
})

func recogniseIndex(s *workspace.Snapshot, file *workspace.File) (markdownIndex, bool) {
	if file.Name == "SUMMARY.md" {
		site := refs.SiteOf(s, file)
		if site == nil || site.Generator != "mdBook" || !site.IsContentRoot(file.Parent) {
			return markdownIndex{}, false
		}
		index := readIndex(s, file, func(f *workspace.File) bool {
			return file.Parent.Holds(f) && !role.IsEntryPage(f) && f.Name != "404.md" && !role.IsConventional(f) && !isIncluded(s, f)
		})
		if index.why = ", so mdBook does not publish it"; site.HasPreprocessor() {
			index.doubt = checks.SiteBuild
		}
		return index, true
	}
	index := readIndex(s, file, func(f *workspace.File) bool {
		return f.Parent == file.Parent && !role.IsEntryPage(f) && !role.IsConventional(f)
	})
	listed := 0
	for _, f := range index.covered {
		if index.listed[f] {
			listed++
		}
	}
	if file.Name == "INDEX.md" { // people may have chosen what it lists, while an agent knows only the memories in its index
		index.doubt = checks.Unproven
	}
	index.why = fmt.Sprintf(", which lists %d of the %d documents beside it", listed, len(index.covered))
	return index, listed >= minListed && listed*2 > len(index.covered)
}

// readIndex counts a name in the text as an entry too. Entries that lead nowhere are for broken-refs.
func readIndex(s *workspace.Snapshot, file *workspace.File, covers func(*workspace.File) bool) markdownIndex {
	index := markdownIndex{path: file.Path, file: file, listed: map[*workspace.File]bool{}}
	for l := range refs.From(file) {
		index.listed[l.To] = true
	}
	named := mentionsIn(file)
	for _, f := range s.Documents() {
		if f != file && covers(f) && role.IsRead(f) {
			index.covered = append(index.covered, f)
			index.listed[f] = index.listed[f] || named.name(f) || mayNameInOtherEncoding(file, f) || strings.Contains(f.Name, " ") && strings.Contains(string(file.Text()), f.Name)
		}
	}
	return index
}

// isIncluded reports whether a page pulls f in with {{#include}}.
func isIncluded(s *workspace.Snapshot, f *workspace.File) bool {
	return includedNames(s)[f.Name]
}

var includedNames = workspace.Fact(func(s *workspace.Snapshot) map[string]bool {
	names := map[string]bool{}
	for _, page := range s.Documents() {
		for _, directive := range strings.Split(string(page.Text()), "{{#")[1:] {
			directive, _, _ = strings.Cut(directive, "}}")
			for _, word := range strings.FieldsFunc(directive, func(r rune) bool { return r == '/' || r == ':' || r == ' ' }) {
				names[word] = markdown.IsMarkdown(word)
			}
		}
	}
	return names
})
