package knowledge

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func brokenRefs() *checks.Check {
	return &checks.Check{
		ID:       "broken-refs",
		Severity: checks.Error,
		Summary:  "Links, images, wikilinks and citations whose file or section does not exist",
		Manual:   checks.ReadManual(docs, "broken-refs"),
		Advice:   "Mend or remove the broken links",
		Minutes:  2,
		Run:      runBrokenRefs,
	}
}

func runBrokenRefs(p *checks.Pass) {
	nameWhatIsNotRead(p)
	resolver := links.Of(p.Workspace)
	suspects := slices.Concat(parallel.Map(p.Documents(nil), func(f *workspace.File) []links.Link {
		if !reportUnreadable(p, f) {
			return nil
		}
		var suspects []links.Link
		for _, l := range resolver.From(f) {
			if l.State != links.Found {
				suspects = append(suspects, l)
			}
		}
		return suspects
	})...)
	t := newTrail(p.Workspace, suspects)
	originals := map[*workspace.File]map[string]links.Link{}
	for _, l := range suspects {
		if _, known := originals[l.From]; !known && l.Faulty() {
			originals[l.From] = originalLinks(p, l.From)
		}
	}
	parallel.Each(suspects, func(l links.Link) {
		if l.State == links.Unchecked {
			p.Unchecked(l.Note, l.From.Path)
			return
		}
		inOriginal, isCopy := originals[l.From][l.Target]
		isCopy = isCopy && (inOriginal.Faulty() || !t.lostItsTarget(l))
		if isCopy && inOriginal.Faulty() {
			p.Unchecked(reasonRepeated, l.From.Path)
			return
		}
		f := t.describe(l)
		if isCopy {
			f.Severity, f.Fix = checks.Info, nil // the cure is in the packaging, if the copy is read here at all
			f.Message = strings.Split(f.Message, ";")[0] + "; it works in " + inOriginal.From.Path + ", of which this file seems a copy"
		} else {
			var why string
			if f.Severity, why = t.weigh(l, f); why != "" {
				f.Message += " (" + why + ")"
			}
		}
		p.Report(f)
	})
}

const reasonRepeated = "repeats of a finding in packaged copies"

// originalLinks returns, by destination, the links of the file that f is a packaged copy of.
func originalLinks(p *checks.Pass, f *workspace.File) map[string]links.Link {
	original := originalOf(p, f)
	if original == nil {
		return nil
	}
	byTarget := map[string]links.Link{}
	for _, l := range links.Of(p.Workspace).From(original) {
		byTarget[l.Target] = l
	}
	return byTarget
}
