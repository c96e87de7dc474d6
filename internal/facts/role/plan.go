package role

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isPlanFolder recognises design documents, one feature's papers in spec-driven development, and where an agent's tool
// keeps what it wrote for each task, such as .kiro/specs.
func isPlanFolder(dir *workspace.File) bool {
	has, above := func(name string) bool { return dir.Child(name) != nil }, dir.Parent
	isTools := dir.Name[0] == '.' || above.Path != "." && above.Name[0] == '.' && above.Name != ".github" && above.Name != ".wiki"
	return dir.Name == "design" && (above.Path == "." || textfile.IsAmong(above.Name, "doc docs")) ||
		textfile.IsAmong(above.Name, "specs changes") && (has("spec.md") || has("proposal.md") || has("tasks.md")) ||
		isTools && textfile.IsAmong(plainName(dir.Name), "specs plan tasks notes reports analysis reviews sessions handoffs logs")
}

// isSavedPlan recognises what VS Code saves of its plan mode, such as plan-addLogin.prompt.md.
func isSavedPlan(f *workspace.File) bool {
	return strings.HasPrefix(f.Name, "plan-") && strings.HasSuffix(f.Name, ".prompt.md") && f.Name != strings.ToLower(f.Name)
}
