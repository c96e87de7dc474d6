package workspace_test

import (
	"slices"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

func open(t *testing.T, dir string) *workspace.Checkout {
	t.Helper()
	c, err := workspace.Open(dir, workspace.Outside{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func wantPaths(t *testing.T, files []*workspace.File, want ...string) {
	t.Helper()
	var got []string
	for _, f := range files {
		got = append(got, f.Path)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestFolderAndCommit(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- .gitignore --\nout/\n-- .github/a.MD --\nsame\n-- b.mdx --\nold\n-- c.txt --\n-- out/forced.mdc --\n")
	repo.Git("add", "--force", "out/forced.mdc")
	repo.Commit("force")
	repo.Add("-- b.mdx --\nnew\n-- out/ignored.md --\n-- untracked.markdown --\n")
	c := open(t, repo.Dir)
	s := c.Snapshot
	wantPaths(t, s.Documents(), ".github/a.MD", "b.mdx", "out/forced.mdc", "untracked.markdown")
	if s.Local().Lookup("out/ignored.md") == nil || !s.Ignored("out/absent.md") || s.Lookup("B.mdx") != nil {
		t.Error("ignored files must be local state, and letter case must matter")
	}

	commit := s.At(source.Tree(c.Repo, c.Head.Tree), c.Head)
	wantPaths(t, commit.Documents(), ".github/a.MD", "b.mdx", "out/forced.mdc")
	if got := string(commit.Lookup("b.mdx").Text()); got != "old\n" {
		t.Errorf("the commit's file holds %q", got)
	}
	here, _ := s.Lookup(".github/a.MD").Document()
	if there, _ := commit.Lookup(".github/a.MD").Document(); here != there {
		t.Error("equal documents are not shared")
	}
}

func TestIgnoredFolderCountsAsOutsideGit(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- .gitignore --\nnotes/\n-- notes/a.md --\n")
	c := open(t, repo.Path("notes"))
	wantPaths(t, c.Snapshot.Documents(), "a.md")
	if c.Repo != nil {
		t.Error("it has a repository")
	}
}

func TestSymlinkNeverLeadsOut(t *testing.T) {
	repo := testrepo.New(t, "-- secret.md --\nsecret\n-- repo/out.md | symlink --\n../secret.md\n-- repo/dir | symlink --\n..\n")
	repo.Write("repo/abs.md | symlink", repo.Path("secret.md"))
	s := open(t, repo.Path("repo")).Snapshot
	for _, view := range []*workspace.Snapshot{s, s.Local()} {
		for _, name := range []string{"out.md", "abs.md", "dir/secret.md", "../secret.md"} {
			if text := view.Lookup(name).Text(); text != nil {
				t.Errorf("%s reads %q", name, text)
			}
		}
	}
	wantPaths(t, s.Documents())
}
