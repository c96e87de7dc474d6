package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestEveryRecipeChecksOutTheWholeHistory(t *testing.T) {
	for _, name := range []string{"README.md", "docs/action.md", "cmd/dreamcheck/starter/nightly.yml", "cmd/dreamcheck/starter/pull-request.yml"} {
		text := read(t, name)
		if all, deep := captured(`(uses: actions/checkout)`, text), captured(`(uses: actions/checkout)@\w+\s+with:\s+fetch-depth: 0`, text); all == nil || len(deep) != len(all) {
			t.Errorf("%s: %d of %d checkouts have fetch-depth: 0", name, len(deep), len(all))
		}
	}
}

func TestTheHookChecksTheIndex(t *testing.T) {
	if !strings.Contains(read(t, ".pre-commit-hooks.yaml"), "entry: dreamcheck --staged ") {
		t.Error("the hook judges the disk")
	}
}

func TestAReleaseIsPulledBeforeItIsTagged(t *testing.T) {
	workflow := read(t, ".github/workflows/release.yml")
	if pull := strings.Index(workflow, `DOCKER_CONFIG=$(mktemp -d) docker pull`); pull < 0 || pull > strings.Index(workflow, ".ci/tag") {
		t.Error("an image that nobody can pull would be tagged")
	}
}

func TestAReleaseTagIsOnTheBranch(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the script runs on the release job's Linux")
	}
	origin := testrepo.NewGit(t, 1, "-- action.yml --\n"+read(t, "action.yml")).Clone("--bare")
	clone := origin.Clone()
	script, _ := filepath.Abs("../../.ci/tag")
	cmd := exec.Command(script, "v1.2.3", "example.com/image:v1.2.3")
	cmd.Dir, cmd.Env = clone.Dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	// This is how pre-commit autoupdate finds a release.
	if got := origin.Git("tag", "--points-at", origin.Git("describe", "--tags", "--abbrev=0", "main")); got != "v1\nv1.2.3" {
		t.Errorf("the branch leads to %q", got)
	}
	if !strings.Contains(origin.Git("show", "v1:action.yml"), "image: docker://example.com/image:v1.2.3") || !strings.Contains(origin.Git("show", "main:action.yml"), "image: Dockerfile") {
		t.Error("the tag does not name the image, or the branch does")
	}
}
