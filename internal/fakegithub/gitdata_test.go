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
	root, tree, blob := git("rev-parse", "HEAD"), git("rev-parse", "HEAD^{tree}"), git("rev-parse", "HEAD:docs/a b.md")
	topic := git("commit-tree", "-p", root, "-m", "topic", tree)
	unrelated := git("commit-tree", "-m", "unrelated", tree)
	git("branch", "feature/x", topic)
	git("commit", "--allow-empty", "--message=later")

	c := start(t, Options{GitDir: dir})
	const get = "GET " + repo
	entries := func(path string, texts ...string) int {
		t.Helper()
		return len(decode[struct{ Tree []treeEntryJSON }](t, c.expect(get+"/git/trees/"+path, "", 200, texts...).body).Tree)
	}
	equal(t, "top entries", entries(tree, `"mode":"040000","type":"tree"`), 1)
	equal(t, "all entries", entries(root+"?recursive=0", `"path":"docs/a b.md"`, `"size":6`, `"truncated":false`), 2)
	c.Configure(func(s *Settings) { s.TreeLimit = 1 })
	equal(t, "entries under a limit", entries(root+"?recursive=1", `"truncated":true`), 1)

	c.expect(get+"/git/blobs/"+blob, "", 200, `"content":"aGVsbG8K\n"`)
	raw := c.with("Accept", "application/vnd.github.v3.raw").expect(get+"/git/blobs/"+blob, "", 200)
	equal(t, "raw blob", string(raw.body), "hello\n")
	c.expect(get+"/git/commits/"+topic, "", 200, `"tree":{"sha":"`+tree, `"parents":[{"sha":"`+root, `"message":"topic"`)
	c.expect(get+"/compare/main...feature/x", "", 200, `"merge_base_commit":{"sha":"`+root)

	for _, path := range []string{
		"/git/trees/" + headSHA, "/git/trees/" + blob, "/git/blobs/" + headSHA, "/git/blobs/" + root,
		"/git/commits/" + headSHA, "/git/commits/main", "/compare/main...gone", "/compare/main", "/compare/main..." + unrelated,
	} {
		c.expect(get+path, "", 404)
	}

	c.expect(upload, uploadOf("refs/heads/feature/x", topic, c.packed(goodSARIF)), 202)
	c.expect(upload, uploadOf("refs/heads/feature/x", headSHA, c.packed(goodSARIF)), 404, "commit not found")
}
