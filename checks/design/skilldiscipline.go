package design

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func skillDiscipline() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/skill-discipline", Severity: checks.Warn, Summary: "The plugin's session-start bootstrap is missing or not wired",
		Advice: "Wire the using-gdd bootstrap", Minutes: 5,
	}, judgeDiscipline)
}

func hasBootstrap(s *workspace.Snapshot) bool {
	return s.Lookup("skills/using-gdd/SKILL.md") != nil || s.Lookup("skills/using-hone/SKILL.md") != nil
}

func judgeDiscipline(in checks.Input) verdict {
	const hooksPath = "hooks/hooks.json"
	s := in.Workspace
	v := verdict{subjects: []string{hooksPath}, label: "skill-discipline: hook not wired"}
	if !hasBootstrap(s) {
		if v.label = "skill-discipline: missing using-gdd"; !isPlugin(s) || s.Lookup(hooksPath) == nil {
			return verdict{skipped: reasonNotPlugin, label: v.label}
		}
	}
	hooks, _ := s.Lookup(hooksPath).JSON() // what cannot be parsed wires nothing
	for _, group := range hooks.Get("hooks", "SessionStart").Items() {
		for _, hook := range group.Get("hooks").Items() {
			if command := hook.Get("command").Text(); hasBootstrap(s) && (strings.Contains(command, "inject-using-gdd") || strings.Contains(command, "inject-using-hone")) {
				v.label = "skill-discipline: ready"
				return v
			}
		}
	}
	v.addPlain(checks.Warn, hooksPath, 0, "", v.label)
	return v
}
