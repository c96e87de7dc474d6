package dream

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// trial tries fixes in memory. One is sound if its finding goes and no other comes.
type trial struct {
	*Dream
	// state is the result of the steps that were last kept.
	*state
	running checks.Options
	// refused says why a finding's fix failed.
	refused map[identity]string
	// budget is how many more times the checks may run.
	budget int
}

// state is the folder after a plan.
type state struct {
	plan     *fix.Plan
	snapshot *workspace.Snapshot
	results  []checks.Result
}

type identity struct{ check, path, key string }

func identify(f checks.Finding) identity { return identity{f.Check, f.Path, f.Key} }

func (t *trial) try(plan *fix.Plan) (*state, error) {
	t.budget--
	s := plan.Result()
	results, crash := checks.Run(t.options.Suites, t.input(s), t.running)
	return &state{plan, s, results}, crash
}

// keepSound adds to the kept steps as many of some others as pass.
func (t *trial) keepSound(start *state, kept, steps []fix.Step) ([]fix.Step, error) {
	if len(steps) == 0 || t.budget <= 0 {
		return kept, nil
	}
	all := slices.Concat(kept, steps)
	after, err := t.try(start.plan.With(all))
	if err != nil {
		return nil, err
	}
	harms := start.harmsOf(all, after)
	if harms == nil {
		t.state = after
		return all, nil
	}
	if rest := t.refuseEvident(steps, harms); len(rest) < len(steps) {
		return t.keepSound(start, kept, rest)
	}
	likelier, rest := split(steps, harms)
	if kept, err = t.keepSound(start, kept, likelier); err != nil {
		return nil, err
	}
	return t.keepSound(start, kept, rest)
}

// split sets apart the steps in files that the harms are about, or else half.
func split(steps []fix.Step, harms []checks.Finding) (likelier, rest []fix.Step) {
	harmed := map[string]bool{}
	for _, f := range harms {
		harmed[f.Path], harmed[f.Target] = true, true
	}
	for _, step := range steps {
		if harmed[step.Finding.Path] {
			rest = append(rest, step)
		} else {
			likelier = append(likelier, step)
		}
	}
	if likelier == nil || rest == nil {
		return steps[:len(steps)/2], steps[len(steps)/2:]
	}
	return likelier, rest
}

// refuseEvident returns the steps without those that are the only one tried, or the only one on the line of a harm.
func (t *trial) refuseEvident(steps []fix.Step, harms []checks.Finding) []fix.Step {
	type line struct {
		path   string
		number int
	}
	harmOn, stepsOn := map[line]checks.Finding{}, map[line]int{}
	for _, f := range slices.Backward(harms) {
		harmOn[line{f.Path, f.Line}] = f
	}
	for _, step := range steps {
		stepsOn[line{step.Finding.Path, step.Finding.Line}]++
	}
	isAlone := len(steps) == 1
	return slices.DeleteFunc(slices.Clone(steps), func(step fix.Step) bool {
		at := line{step.Finding.Path, step.Finding.Line}
		harm, isHere := harmOn[at]
		if isAlone {
			harm = harms[0]
		} else if !isHere || stepsOn[at] > 1 || step.Finding.Fix.Edit == nil {
			return false
		}
		t.refused[identify(step.Finding)] = step.Decline("afterwards " + strings.TrimSpace(harm.Path+" "+harm.Message))
		return true
	})
}

// harmsOf returns the findings that some steps would bring, raise or fail to remove.
func (s *state) harmsOf(steps []fix.Step, after *state) (harms []checks.Finding) {
	renamed, mended := map[string]string{}, map[identity]int{}
	for _, step := range steps {
		renamed[step.Finding.Path] = cmp.Or(step.Finding.Fix.Rename, renamed[step.Finding.Path])
		mended[identify(step.Finding)]++
	}
	allowed := map[identity][]checks.Severity{}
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
				harms = append(harms, f)
			} else {
				allowed[identify(f)] = slices.Delete(left, i, i+1)
			}
		}
	}
	return harms
}
