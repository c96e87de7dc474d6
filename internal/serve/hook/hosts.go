package hook

import (
	"fmt"
	"slices"
	"strings"
)

// Host is how an agent host calls a hook when its agent is about to stop.
type Host struct {
	Name string
	// File has its hooks. Event is the one to listen to, and Entry is dreamcheck's item in that event's list.
	File, Event, Entry string
	// NeedsVersion is set where the file starts with "version": 1.
	NeedsVersion bool
}

// Hosts returns them all. The sources are those of docs/editors.md.
func Hosts() []Host {
	return []Host{
		{"claude", ".claude/settings.json", "Stop", `{"hooks": [{"type": "command", "command": "dreamcheck hook claude"}]}`, false},
		{"codex", ".codex/hooks.json", "Stop", `{"hooks": [{"type": "command", "command": "dreamcheck hook codex"}]}`, false},
		{"gemini", ".gemini/settings.json", "AfterAgent", `{"hooks": [{"type": "command", "command": "dreamcheck hook gemini"}]}`, false},
		{"copilot", ".github/hooks/dreamcheck.json", "agentStop", `{"type": "command", "bash": "dreamcheck hook copilot", "powershell": "dreamcheck hook copilot", "timeoutSec": 60}`, true},
		{"cursor", ".cursor/hooks.json", "stop", `{"command": "dreamcheck hook cursor"}`, true},
	}
}

// Names returns those of the hosts.
func Names() (names []string) {
	for _, h := range Hosts() {
		names = append(names, h.Name)
	}
	return names
}

// Named returns a host.
func Named(name string) (Host, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return Hosts()[i], nil
	}
	return Host{}, fmt.Errorf("the host must be one of %s, not %q", strings.Join(Names(), ", "), name)
}

// answer has the keys of every host, of which each gets only its own: Codex refuses others.
type answer struct {
	Event    string  `json:"hookEventName,omitempty"`
	Decision string  `json:"decision,omitempty"`
	Reason   string  `json:"reason,omitempty"`
	Followup string  `json:"followup_message,omitempty"`
	Specific *answer `json:"hookSpecificOutput,omitempty"`
}

// keepWorking is the answer that hands a text to the agent.
func (h Host) keepWorking(e event, text string) answer {
	switch {
	case h.Name == "cursor":
		return answer{Followup: text}
	case h.Name == "gemini":
		return answer{Decision: "deny", Reason: text}
	case h.Name == "copilot" && e.Name == "Stop": // VS Code's own harness looks inside
		return answer{Decision: "block", Reason: text, Specific: &answer{Event: e.Name, Decision: "block", Reason: text}}
	}
	return answer{Decision: "block", Reason: text}
}
