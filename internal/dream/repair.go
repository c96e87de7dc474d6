package dream

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
)

// maxRepairRounds is far more than fixes need that bring up further fixes.
const maxRepairRounds = 10

// Repair plans the fixes that the selected checks offer, until none is left. Each is tried in memory against every check,
// and kept only if its finding goes and no other comes. Files are renamed only if naming is selected by its id.
func (d *Dream) Repair() (*fix.Plan, error) {
	r, err := d.repair(func(checks.Finding) bool { return true })
	if err != nil {
		return nil, err
	}
	return r.plan, nil
}

func (d *Dream) repair(may func(checks.Finding) bool) (*repair, error) {
	inScope, err := d.scope()
	if err != nil {
		return nil, err
	}
	r := &repair{trial: trial{Dream: d, running: checks.Options{Done: d.options.Done}, refused: map[identity]string{}, budget: math.MaxInt}, inScope: inScope}
	if r.state, err = r.try(fix.NewPlan(d.Snapshot)); err != nil {
		return nil, err
	}
	var declined []string
	for range maxRepairRounds {
		var steps []fix.Step
		start := r.state
		steps, declined = fix.Steps(start.snapshot, slices.DeleteFunc(r.fixable(), func(f checks.Finding) bool { return !may(f) }))
		if steps, err = r.keepSound(start, nil, steps); err != nil {
			return nil, err
		}
		if r.made = append(r.made, steps...); steps == nil {
			break
		}
	}
	r.plan.Declined = slices.Sorted(slices.Values(slices.AppendSeq(declined, maps.Values(r.refused))))
	return r, nil
}

type repair struct {
	trial
	inScope func(string) bool
	made    []fix.Step
}

// fixable leaves renames until the links are mended, so that those follow too.
func (r *repair) fixable() []checks.Finding {
	origins := map[string]string{}
	for _, c := range r.plan.Changes {
		origins[c.NewPath] = c.Path
	}
	var edits, renames []checks.Finding
	for _, result := range r.results {
		for _, f := range result.Findings {
			switch {
			case f.Fix == nil, r.refused[identify(f)] != "", r.skip(result.Suite, result.Check) != "":
			case r.inScope != nil && !r.inScope(cmp.Or(origins[f.Path], f.Path)):
			case f.Fix.Edit != nil:
				edits = append(edits, f)
			case slices.Contains(r.options.Checks, f.Check):
				renames = append(renames, f)
			}
		}
	}
	if steps, _ := fix.Steps(r.snapshot, edits); steps != nil {
		return edits
	}
	return append(edits, renames...)
}
