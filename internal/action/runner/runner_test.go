package runner_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/action/runner"
)

func TestHostPath(t *testing.T) {
	env := map[string]string{"GITHUB_WORKSPACE": "/github/workspace", "RUNNER_WORKSPACE": "/home/runner/work/handbook"}
	r := runner.New(func(name string) string { return env[name] }, io.Discard)
	for name, want := range map[string]string{
		"out/r.json":                 "out/r.json",
		"/github/runner_temp/r.json": "/home/runner/work/_temp/r.json",
		"/github/home/a/r.json":      "/home/runner/work/_temp/_github_home/a/r.json",
		"/tmp/r.json":                "",
	} {
		if got, shared := r.HostPath(name); shared != (want != "") || shared && got != want {
			t.Errorf("%s gives %s, %v", name, got, shared)
		}
	}
	env["GITHUB_WORKSPACE"] = "/home/runner/work/handbook/handbook"
	if got, shared := r.HostPath("/tmp/r.json"); got != "/tmp/r.json" || !shared {
		t.Errorf("outside a container it gives %s, %v", got, shared)
	}
}

func TestALineThatCouldBeACommandIsGuarded(t *testing.T) {
	for _, text := range []string{" ::error::x", "a ##[error]x", "a\r::error::x"} {
		var log strings.Builder
		if runner.New(os.Getenv, &log).Log(text); !strings.HasPrefix(log.String(), "::stop-commands::") {
			t.Errorf("%q is printed as %q", text, &log)
		}
	}
}
