//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestASignalLeavesNoFileBehindOrUnreported(t *testing.T) {
	const pages = 1500
	repo := testrepo.New(t, "-- target.md --\n")
	for i := range pages {
		repo.Write(fmt.Sprintf("docs/%d.md", i), "[a](../Target.md)\n")
	}
	leftovers := func() []string {
		names, _ := filepath.Glob(repo.Path("docs/.dreamcheck-*"))
		return names
	}
	var said strings.Builder
	cmd := exec.Command("dreamcheck", "--fix", repo.Dir)
	cmd.Stderr = &said
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for leftovers() == nil && strings.Contains(repo.Read("docs/0.md"), "Target") && len(ended) == 0 {
		time.Sleep(time.Millisecond)
	}
	_ = cmd.Process.Signal(syscall.SIGTERM)
	<-ended
	changed := 0
	for i := range pages {
		changed += strings.Count(repo.Read(fmt.Sprintf("docs/%d.md", i)), "target")
	}
	if reported := strings.Count(said.String(), "fixed docs/"); reported != changed || leftovers() != nil {
		t.Errorf("%d files changed, %d were reported, and %d were left behind", changed, reported, len(leftovers()))
	}
	if changed < pages && !strings.Contains(said.String(), "terminated") {
		t.Errorf("it stopped without saying why: %s", &said)
	}
}
