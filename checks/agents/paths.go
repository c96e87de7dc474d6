package agents

import (
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isMissing reports whether a path provably has no file: it lies in the repository, outside submodules
// and symlinks, and git does not ignore it.
func isMissing(s *workspace.Snapshot, name string) bool {
	reached, rest := s.Walk(name)
	return rest != "" && utf8.ValidString(name) && (reached.IsDir() && reached.ListError() == nil || reached.IsRegular()) && !s.Ignored(name)
}

// fate says what became of a removed file, and makes a rename the finding's fix. The path was written
// from the folder start, and stands at the finding's span.
func fate(f *checks.Finding, removal workspace.Removal, start *workspace.File, written string) string {
	if removal.Now == nil {
		return "was deleted" + removal.When()
	}
	spelled := workspace.Relative(start.RepoPath(), removal.Now.RepoPath())
	if variable, _, _ := strings.Cut(written, "/"); strings.ContainsAny(variable, "${") || variable == "." && !strings.HasPrefix(spelled, "../") {
		spelled = variable + "/" + spelled
	}
	// Outside a link, a name with a space or a shell's punctuation has no safe spelling.
	if !strings.ContainsAny(removal.Now.RepoPath(), " \t\r\n`'\"$;&|<>()\\") {
		f.Fix = checks.Replace(f.Span, spelled)
	}
	return "was renamed to " + spelled + removal.When()
}
