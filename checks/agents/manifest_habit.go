package agents

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isHabit reports whether several files, this one among them, had an error before the change at hand. One is a slip,
// but a project that writes them all that way may have a host or an installer that takes them. Counting them there
// keeps a change that mends some from answering for the rest.
func isHabit(s *workspace.Snapshot, fault checks.Finding) bool {
	before, was := age.BeforeChange(s, s.Lookup(fault.Path))
	if was == nil {
		return false
	}
	alike := workspace.Memo(before, findManifestErrors)[fault.Key]
	return len(alike) >= age.MinHabit && alike[was]
}

// manifestErrors holds the files that break each rule, whatever the scope of the run.
type manifestErrors map[string]map[*workspace.File]bool

func findManifestErrors(s *workspace.Snapshot) manifestErrors {
	found := manifestErrors{}
	for _, fault := range judgeManifests(s, inventory.Of(s).Items) {
		if fault.Severity != checks.Error {
			continue
		}
		if found[fault.Key] == nil {
			found[fault.Key] = map[*workspace.File]bool{}
		}
		found[fault.Key][s.Lookup(fault.Path)] = true
	}
	return found
}
