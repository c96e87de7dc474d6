package suggest_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
)

func TestTypo(t *testing.T) {
	known := []string{"description", "PostToolUse", "Read", "allowed-tools", "model", "Task"}
	for name, want := range map[string]string{
		"descriptiom": "description", "PostTooluse": "PostToolUse", "Raed": "Read", "allowed_tools": "allowed-tools",
		"Read": "", "mode": "", "Test": "", "PreToolUse": "", "": "",
	} {
		if got := suggest.Typo(name, known); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
