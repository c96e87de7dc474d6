package format

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// Lines renders each finding as compilers do. Paths start at a folder of the repository, or if that is "" at its root.
func Lines(r *report.Report, from string) []byte {
	var out []byte
	for _, f := range r.NewFirst() {
		name := Plain(workspace.Relative(cmp.Or(from, "."), pathOrAnchor(r, f)))
		if strings.HasPrefix(strings.TrimSpace(name), "::") { // a runner would obey it
			name = "./" + name
		}
		out = fmt.Appendf(out, "%s:%d:%d: %s: %s [%s]\n", name, max(f.Line, 1), max(cmp.Or(f.ByteColumn, f.Column), 1), levelWord(f.Severity), Plain(f.Message), Plain(f.Check))
	}
	return out
}

// pathOrAnchor is for the formats in which each finding needs a file.
func pathOrAnchor(r *report.Report, f report.Finding) string {
	return r.RepoPath(cmp.Or(f.Path, r.Anchor, "README.md"))
}

func levelWord(s checks.Severity) string {
	return map[checks.Severity]string{checks.Error: "error", checks.Warn: "warning", checks.Info: "info"}[s]
}
