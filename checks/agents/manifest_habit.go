package agents

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isHabit reports whether several files, this one among them, had a fault before the change at hand. One is a slip,
// but a project that writes them all that way may have a host or an installer that takes them. Counting them there
// keeps a change that mends some from answering for the rest.
func isHabit(s *workspace.Snapshot, fault checks.Finding) bool {
	before, was := age.BeforeChange(s, s.Lookup(fault.Path))
	if was == nil {
		return false
	}
	alike := workspace.Memo(before, findManifestFaults)[rule{fault.Key, fault.Severity}]
	return len(alike) >= age.MinHabit && alike[was]
}

// yieldsToHabit is true of errors, and of warnings about a name that an installer takes from the frontmatter or the folder.
func yieldsToHabit(f checks.Finding) bool {
	return f.Severity == checks.Error || f.Severity == checks.Warn && (f.Key == "name folder" || f.Key == "name missing")
}

// rule is one kind of fault, as grave as it is where it stands.
type rule struct {
	key      string
	severity checks.Severity
}

// manifestFaults holds the files that break each rule, whatever the scope of the run.
type manifestFaults map[rule]map[*workspace.File]bool

func findManifestFaults(s *workspace.Snapshot) manifestFaults {
	found := manifestFaults{}
	for _, fault := range judgeManifests(s, inventory.Of(s).Items) {
		broken := rule{fault.Key, fault.Severity}
		if found[broken] == nil {
			found[broken] = map[*workspace.File]bool{}
		}
		found[broken][s.Lookup(fault.Path)] = true
	}
	return found
}
