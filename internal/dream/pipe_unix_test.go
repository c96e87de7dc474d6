//go:build unix

package dream_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// Opening a pipe that nobody writes to would never return.
func TestNamedPipesAreNotOpened(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- README.md --\n# Home\n[a](pipe.md)\n-- .hermit/state/.keep --\n-- .design/DESIGN-PLAN.md --\n-- .optimal/.keep --\n-- link.md | symlink --\npipe.md\n")
	for _, name := range []string{"pipe.md", "CLAUDE.md", ".gitignore", ".dreamcheck.yml", ".hermit/config.json", ".design/STATE.md", ".optimal/index.db",
		".git/shallow", ".git/info/exclude", ".git/objects/info/alternates"} {
		if err := errors.Join(os.RemoveAll(repo.Path(name)), os.MkdirAll(filepath.Dir(repo.Path(name)), 0o755)); err != nil {
			t.Fatal(err)
		}
		if err := syscall.Mkfifo(repo.Path(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	checktest.Want(t, checktest.Run(t, repo.Dir).Findings, "error broken-refs README.md:2", "warn design/state-transitions")
}
