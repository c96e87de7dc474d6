package knowledge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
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

// maxSuspects bounds the findings of one file.
const maxSuspects = 50_000

func runBrokenRefs(p *checks.Pass) {
	nameWhatIsNotRead(p)
	resolver := refs.Of(p.Workspace)
	suspects := slices.Concat(parallel.Map(p.Documents(nil), func(f *workspace.File) []refs.Link {
		if !reportUnreadable(p, f) {
			return nil
		}
		var suspects []refs.Link
		for _, l := range resolver.From(f) {
			if l.State != refs.Found {
				suspects = append(suspects, l)
			}
		}
		if len(suspects) > maxSuspects {
			p.ReportPastLimit(f, checks.Error, fmt.Sprintf("it has more than the limit of %d links that do not resolve", maxSuspects))
			return nil
		}
		return suspects
	})...)
	t := newTrail(p.Workspace, suspects)
	originals := map[*workspace.File]map[string]refs.Link{}
	for _, l := range suspects {
		if _, known := originals[l.From]; !known && l.Faulty() {
			originals[l.From] = originalLinks(p, l.From)
		}
	}
	faults := slices.DeleteFunc(parallel.Map(suspects, func(l refs.Link) *fault {
		if l.State == refs.Unchecked {
			p.Unchecked(l.Note, l.From.Path)
			return nil
		}
		inOriginal, isCopy := originals[l.From][l.Target]
		f := t.describe(l)
		if isCopy && !t.lostItsTarget(l) {
			f.finding.Severity, f.finding.Fix = checks.Info, nil // the cure is in the packaging, if the copy is read here at all
			f.finding.Message = strings.Split(f.finding.Message, ";")[0] + " (in a copy of " + inOriginal.From.Path + ")"
			p.Report(f.finding)
			return nil
		}
		return f
	}), func(f *fault) bool { return f == nil })
	t.weighAll(faults)
	parallel.Each(faults, func(f *fault) {
		if f.lowered != nil {
			f.finding.Severity = f.lowered.severity
			if f.lowered.why != "" {
				f.finding.Message += " (" + f.lowered.why + ")"
			}
		}
		p.Report(f.finding)
	})
}

// fault is a dead link on its way to becoming a finding.
type fault struct {
	refs.Link
	finding checks.Finding
	// meant is the file that a missing target stands for, by git's record or by a near miss.
	meant       *workspace.File
	hasNearMiss bool
	// lowered is why the fault is less than an error, and lacksProof is set if having worked once would undo that.
	lowered    *reason
	lacksProof bool
	// lostSection is set when git gave that proof for a section.
	lostSection bool
}

const reasonRepeated = "repeats of a finding in packaged copies"

// originalLinks returns, by destination, the links of the file that f is a packaged copy of.
func originalLinks(p *checks.Pass, f *workspace.File) map[string]refs.Link {
	original := originalOf(p, f)
	if original == nil {
		return nil
	}
	byTarget := map[string]refs.Link{}
	for _, l := range refs.Of(p.Workspace).From(original) {
		byTarget[l.Target] = l
	}
	return byTarget
}
