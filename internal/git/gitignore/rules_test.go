package gitignore_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Git itself is the reference.
func TestAgreesWithGit(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "")
	for _, name := range []string{
		"a.md", "b.md", "1.md", "{a}.md", "#x", "sp ", "docs/a.md", "docs/x.txt", "docs/deep/c.md", "foo/foo/bar", "foo/bar",
		"build/keep.md", "build/out.js", "src/build/x", "src/docs/y.md",
	} {
		repo.Write(name, "")
	}
	for _, patterns := range []string{
		"[!a].md", "*.md\n!docs/", "**/foo/bar", "build/**\n!build/keep.md", "build/\n!build/keep.md", "docs/**/", "docs/**.md",
		"[[:digit:]].md", "\ufeffa.md", "a.md\r\nb.md\r\n", "/docs", "docs", "docs/*.md", "{a}.md", `\#x`, `sp\ `, "a.md  ",
		"*\n!*/\n!*.md", "**", "src/**/x", "?.md", "/*\n!/docs", "docs/**/c.md", "[", "!", "/",
	} {
		repo.Write(".gitignore", patterns)
		repo.Write("src/.gitignore", "!*.md\n")
		want := strings.FieldsFunc(repo.Git("ls-files", "-z", "--others", "--exclude-standard"), func(r rune) bool { return r == 0 })
		checkout, err := workspace.Open(repo.Dir, workspace.Outside{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range checkout.Snapshot.Files() {
			got = append(got, f.Path)
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%q:\ngot  %q\nwant %q", patterns, got, want)
		}
	}
}
