package brokenrefs_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestAFileThatIsNotTextIsAnErrorUnlessItIsAnotherPrograms(t *testing.T) {
	const binary, encrypted = "\x00\x01\x02\x00", "\x00GITCRYPT\x00\x01"
	repo := testrepo.NewGit(t, 9, "-- .gitattributes --\nsecret.md filter=git-crypt\n-- main.go --\n-- docs/conf.py --\nproject = 1\nextensions = []\n-- docs/index.rst --\n")
	for name, text := range map[string]string{"old.md": binary, "edited.md": binary, ".app/state.mdc": binary, "secret.md": encrypted, "docs/secret.rst": encrypted} {
		repo.Write(name, text)
	}
	repo.Commit("add")
	repo.Write("edited.md", binary+binary)
	repo.Write(".cursor/rules/a.mdc", binary)
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs", "code").Findings,
		"error broken-refs old.md was not checked: it is not text, or is UTF-16 without a byte order mark", "error broken-refs edited.md", "error broken-refs .cursor/rules/a.mdc")
}
