package dream

import (
	"errors"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/fix"
)

// maxRepairRounds bounds the rounds. Only a rename can bring up a further fix, so one is usual.
const maxRepairRounds = 3

// Repair makes the fixes that the checks offer, and returns those it made. With dryRun it returns
// the first round's, and writes nothing.
func Repair(options Options, dryRun bool) (*fix.Plan, error) {
	all := &fix.Plan{}
	for range maxRepairRounds {
		plan, err := repairOnce(options, dryRun)
		all.Changes, all.Declined = append(all.Changes, plan.Changes...), plan.Declined
		if err != nil || dryRun || !slices.ContainsFunc(plan.Changes, func(c fix.Change) bool { return c.NewPath != "" }) {
			return all, err
		}
		options.Scope = all.PathAfter(options.Scope)
	}
	return all, nil
}

func repairOnce(options Options, dryRun bool) (*fix.Plan, error) {
	plan := &fix.Plan{}
	d, err := Open(options)
	if err != nil {
		return plan, err
	}
	outcome, err := d.Run()
	if err == nil {
		if plan = fix.NewPlan(d.Snapshot, outcome.Results); !dryRun {
			plan.Changes, err = plan.Apply(d.Dir)
		}
	}
	return plan, errors.Join(err, d.Close())
}
