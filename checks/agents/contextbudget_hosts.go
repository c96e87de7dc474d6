package agents

import (
	"bytes"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isForOtherHosts reports whether Codex is unlikely to be the reader of a project's AGENTS.md. One at the root is a
// sign of Codex, except where it is also the first choice of the project's own host.
func isForOtherHosts(s *workspace.Snapshot, isNested bool) bool {
	has := func(name string) bool { return s.Lookup(name) != nil }
	names := func(host string) bool {
		return slices.ContainsFunc([]string{"AGENTS.md", "CLAUDE.md", "README.md", "CONTRIBUTING.md", ".gitignore"}, func(name string) bool {
			return bytes.Contains(bytes.ToLower(s.Lookup(name).Text()), []byte(host))
		})
	}
	extension, _ := s.Lookup("gemini-extension.json").JSON() // what cannot be parsed names no file
	switch {
	case has(".codex"), has(".codex-plugin"):
		return false
	case extension.Get("contextFileName").Text() == "AGENTS.md":
		return true
	case names("codex"):
		return false
	}
	return has(".opencode") || has("opencode.json") || names("opencode") || isNested && slices.ContainsFunc([]string{".claude", ".cursor", ".gemini"}, has)
}
