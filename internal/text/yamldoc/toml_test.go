package yamldoc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

const sampleTOML = `top = 1
[servers.a]
args = [
  "x",
  "y z",
]
env.KEY = "v"
[[hooks.Stop]]
[[hooks.Stop.hooks]]
command = "first"
[[hooks.Stop]]
hooks = [{ command = "second" }]
`

func TestTOMLKeepsTablesAndLines(t *testing.T) {
	v, fault := yamldoc.ParseTOML([]byte(sampleTOML))
	if fault != nil {
		t.Fatal(fault)
	}
	if args := v.Get("servers", "a", "args"); !slices.Equal(args.Texts(), []string{"x", "y z"}) || args.Items()[1].Line() != 5 {
		t.Errorf("got the args %q", args.Texts())
	}
	var commands []string
	for _, group := range v.Get("hooks", "Stop").Items() {
		commands = append(commands, group.Get("hooks").Items()[0].Get("command").Text())
	}
	if !slices.Equal(commands, []string{"first", "second"}) || v.Get("servers", "a", "env", "KEY").Text() != "v" {
		t.Errorf("got the commands %q", commands)
	}
}

func TestBadTOMLNamesItsLineAndQuotesNothing(t *testing.T) {
	_, fault := yamldoc.ParseTOML([]byte("a = 1\ntoken = SECRET\n"))
	if fault == nil || fault.Line != 2 || strings.Contains(fault.Cause, "SECRET") {
		t.Errorf("got %+v", fault)
	}
}

func FuzzTOML(f *testing.F) {
	f.Add(sampleTOML)
	f.Fuzz(func(t *testing.T, text string) {
		if v, fault := yamldoc.ParseTOML([]byte(text)); fault == nil && !v.IsMap() {
			t.Errorf("%q gives neither a table nor a fault", text)
		}
	})
}
