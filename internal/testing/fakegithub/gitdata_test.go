package fakegithub

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestGitData(t *testing.T) {
	dir := t.TempDir()
	git := func(args ...string) string {
		t.Helper()
		cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Ada", "-c", "user.email=ada@example.com"}, args...)...)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("git %v: %v: %s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	if err := os.Mkdir(filepath.Join(dir, "docs"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "docs", "a b.md"), []byte("hello\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	git("init", "--initial-branch=main")
	git("add", ".")
	git("commit", "--message=root")
	root, tree := git("rev-parse", "HEAD"), git("rev-parse", "HEAD^{tree}")
	topic := git("commit-tree", "-p", root, "-m", "topic", tree)
	unrelated := git("commit-tree", "-m", "unrelated", tree)
	git("branch", "feature/x", topic)
	git("commit", "--allow-empty", "--message=later")

	c := start(t, Options{GitDir: dir})
	const get = "GET " + repo
	c.expect(get+"/compare/main...feature/x", "", 200, `"merge_base_commit":{"sha":"`+root)

	for _, path := range []string{"/compare/main...gone", "/compare/main", "/compare/main..." + unrelated} {
		c.expect(get+path, "", 404)
	}

	c.expect(upload, uploadOf("refs/heads/feature/x", topic, c.packed(goodSARIF)), 202)
	c.expect(upload, uploadOf("refs/heads/feature/x", headSHA, c.packed(goodSARIF)), 404, "commit not found")
}
