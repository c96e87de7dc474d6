package design

import (
	"slices"
)

// stage is one of the pipeline's, with the files that appear while it runs.
type stage struct {
	name  string
	files []string
	// earlier are the stages whose files must be there when it begins.
	earlier []string
}

// stages gives explore as its two legacy halves among the earlier ones, so that each can be skipped alone.
func stages() []stage {
	return []stage{
		{"brief", []string{"BRIEF.md"}, nil},
		{"scan", []string{"DESIGN.md", "DESIGN-DEBT.md"}, nil},
		{"discover", []string{"DESIGN-CONTEXT.md"}, []string{"scan"}},
		{"explore", []string{"DESIGN.md", "DESIGN-DEBT.md", "DESIGN-CONTEXT.md"}, []string{"brief"}},
		{"plan", []string{"DESIGN-PLAN.md"}, []string{"brief", "scan", "discover"}},
		{"design", []string{"DESIGN-SUMMARY.md"}, []string{"brief", "scan", "discover", "plan"}},
		{"verify", []string{"DESIGN-VERIFICATION.md"}, []string{"brief", "scan", "discover", "plan", "design"}},
	}
}

func stageNamed(name string) stage {
	if i := slices.IndexFunc(stages(), func(st stage) bool { return st.name == name }); i >= 0 {
		return stages()[i]
	}
	return stage{}
}
