package dream

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxRepairRounds is far more than fixes need that bring up further fixes.
const maxRepairRounds = 10

// Repair plans the fixes that the selected checks offer, until none is left. Each is tried in memory against every check,
// and kept only if its finding goes and no other comes. Files are renamed only if naming is selected by its id.
func (d *Dream) Repair() (*fix.Plan, error) {
	inScope, err := d.scope()
	if err != nil {
		return nil, err
	}
	r := &repair{Dream: d, inScope: inScope, refused: map[[3]string]string{}}
	if r.state, err = r.try(fix.NewPlan(d.Snapshot)); err != nil {
		return nil, err
	}
	var declined []string
	for range maxRepairRounds {
		var steps []fix.Step
		start := r.state
		steps, declined = fix.Steps(start.snapshot, r.fixable())
		if _, err := r.keepSound(start, nil, steps); err != nil {
			return nil, err
		}
		if r.state == start {
			break
		}
	}
	r.plan.Declined = slices.Sorted(slices.Values(slices.AppendSeq(declined, maps.Values(r.refused))))
	return r.plan, nil
}

type repair struct {
	*Dream
	// state is the result of the steps that were kept.
	*state
	inScope func(string) bool
	// refused says why a finding's fix failed its trial.
	refused map[[3]string]string
}

// state is the folder after a plan.
type state struct {
	plan     *fix.Plan
	snapshot *workspace.Snapshot
	results  []checks.Result
}

func identify(f checks.Finding) [3]string { return [3]string{f.Check, f.Path, f.Key} }

func (r *repair) try(plan *fix.Plan) (*state, error) {
	s := plan.Result()
	results, crash := checks.Run(r.options.Suites, r.input(s), checks.Options{Done: r.options.Done})
	return &state{plan, s, results}, crash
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

// keepSound adds to the kept steps as many of some others as pass their trial. It halves those that fail together.
func (r *repair) keepSound(start *state, kept, steps []fix.Step) ([]fix.Step, error) {
	if len(steps) == 0 {
		return kept, nil
	}
	all := slices.Concat(kept, steps)
	after, err := r.try(start.plan.With(all))
	if err != nil {
		return nil, err
	}
	harm := start.harmOf(all, after)
	switch half := len(steps) / 2; {
	case harm == "":
		r.state = after
		return all, nil
	case half == 0:
		r.refused[identify(steps[0].Finding)] = steps[0].Decline(harm)
		return kept, nil
	default:
		if kept, err = r.keepSound(start, kept, steps[:half]); err != nil {
			return nil, err
		}
		return r.keepSound(start, kept, steps[half:])
	}
}

// harmOf names a finding that some steps would bring, raise or fail to remove, or is empty.
func (s *state) harmOf(steps []fix.Step, after *state) string {
	renamed, mended := map[string]string{}, map[[3]string]int{}
	for _, step := range steps {
		renamed[step.Finding.Path] = cmp.Or(step.Finding.Fix.Rename, renamed[step.Finding.Path])
		mended[identify(step.Finding)]++
	}
	allowed := map[[3]string][]checks.Severity{}
	for _, result := range s.results {
		for _, f := range result.Findings {
			if mended[identify(f)]--; mended[identify(f)] < 0 {
				f.Path = cmp.Or(renamed[f.Path], f.Path)
				allowed[identify(f)] = append(allowed[identify(f)], f.Severity)
			}
		}
	}
	for _, result := range after.results {
		for _, f := range result.Findings {
			left := allowed[identify(f)]
			i := slices.Index(left, f.Severity)
			if i < 0 {
				i = slices.IndexFunc(left, func(was checks.Severity) bool { return was > f.Severity })
			}
			if i < 0 {
				return "afterwards " + strings.TrimSpace(f.Path+" "+f.Message)
			}
			allowed[identify(f)] = slices.Delete(left, i, i+1)
		}
	}
	return ""
}
