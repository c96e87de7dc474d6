package knowledge

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// citedCode returns the source files that a document links to, or names in backticks.
func citedCode(s *workspace.Snapshot, f *workspace.File) []*workspace.File {
	var code []*workspace.File
	for l := range refs.From(f) {
		if l.State == refs.Found && l.To.IsRegular() && filetype.IsCode(l.To.Name) {
			code = append(code, l.To)
		}
	}
	for _, name := range quotedCodePaths(f) {
		starts := []*workspace.File{f.Parent, inventory.SkillFolder(f)}
		// From the root, a bare name is too likely to be any project's.
		if strings.Contains(name, "/") || f.Parent == s.Dir() {
			starts = append(starts, s.Dir(), s.Root())
		}
		for _, start := range starts {
			if to := start.Lookup(name); to.IsRegular() {
				code = append(code, to)
				break
			}
		}
	}
	return code
}

var quotedCodePaths = workspace.ContentFact(func(f *workspace.File) []string {
	var names []string
	for piece := range bytes.SplitSeq(f.Text(), []byte("`")) {
		if len(piece) > maxMention || bytes.IndexByte(piece, '.') < 0 || bytes.ContainsAny(piece, " \n") {
			continue
		}
		if name, _, _ := strings.Cut(string(piece), ":"); filetype.IsCode(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
})

// changedCode returns the cited files that changed since the bound, the latest first.
func changedCode(a activity, dates map[*workspace.File]workspace.Date, since time.Time) []*workspace.File {
	var changed []*workspace.File
	for _, code := range a.code {
		if !dates[code].Time.Before(since) && !slices.Contains(changed, code) {
			changed = append(changed, code)
		}
	}
	slices.SortStableFunc(changed, func(a, b *workspace.File) int { return dates[b].Time.Compare(dates[a].Time) })
	return changed
}
