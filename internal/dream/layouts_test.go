package dream_test

import (
	"crypto/sha1"
	"fmt"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// A layout works, or loses only what needs history and says why.
func TestRepositoryLayouts(t *testing.T) {
	const files = "-- .gitignore --\n*.gen.md\n-- README.md --\n# Home\nStatus: active\n\n[a](gone.md) [b](docs/b.md#b) [c](sub/inner.md) [d](kept.gen.md)\n-- docs/b.md --\n# B\n"
	start := func(t *testing.T, args ...string) *testrepo.Repo {
		repo := testrepo.New(t, "").At(200).Add(files + "-- kept.gen.md --\n# Kept\n")
		repo.Git(append([]string{"init", "--quiet"}, args...)...)
		repo.Git("add", "--force", "--all")
		repo.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", len(repo.Git("hash-object", "README.md")))+",sub")
		repo.Git("commit", "--quiet", "--message=first")
		repo.Git("commit", "--quiet", "--allow-empty", "--message=second")
		repo.Git("config", "uploadpack.allowFilter", "true")
		return repo.Clone()
	}
	after := func(commands ...string) func(*testing.T) *testrepo.Repo {
		return func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			for _, command := range commands {
				repo.Git(strings.Fields(command)...)
			}
			return repo
		}
	}
	cloned := func(args ...string) func(*testing.T) *testrepo.Repo {
		return func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			repo.Git("config", "uploadpack.allowFilter", "true")
			repo.At(10).Write("other.txt", "")
			repo.Commit("third")
			return repo.Clone(args...)
		}
	}
	for name, c := range map[string]struct {
		make func(*testing.T) *testrepo.Repo
		lost string
	}{
		"index v4 and multi-pack index": {after("update-index --index-version 4", "repack -d --write-midx"), ""},
		"split index":                   {after("update-index --split-index"), ""},
		"sparse checkout":               {after("sparse-checkout set nothing"), ""},
		"sparse index":                  {after("sparse-checkout set --sparse-index nothing"), ""},
		"odd configuration":             {after("config core.repositoryformatversion 1", "config extensions.worktreeConfig true", "config --add remote.origin.fetch ^refs/heads/x", "config branch.x.merge refs/pull/1/head"), ""},
		"partialClone and relativeWorktrees": {func(t *testing.T) *testrepo.Repo { // by their settings, which an older git refuses
			repo := after("config core.repositoryformatversion 1")(t)
			repo.Write(".git/config", repo.Read(".git/config")+"[extensions]\n\tpartialClone = origin\n\trelativeWorktrees = true\n")
			return repo
		}, ""},
		"manyFiles, whose index has no checksum": {func(t *testing.T) *testrepo.Repo {
			repo := after("update-index --index-version 4")(t)
			index := repo.Read(".git/index")
			repo.Write(".git/index", index[:len(index)-sha1.Size]+strings.Repeat("\x00", sha1.Size))
			return repo
		}, ""},
		"blobless": {cloned("--filter=blob:none"), ""},
		"treeless": {cloned("--filter=tree:0"), "not in this clone"},
		"shallow":  {cloned("--depth=1"), "fetch-depth: 0"},
		"alternates": {func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			return repo.Clone("--reference", repo.Dir)
		}, ""},
		"alternates of alternates": {func(t *testing.T) *testrepo.Repo {
			origin := start(t)
			middle := origin.Clone("--reference", origin.Dir)
			return middle.Clone("--reference", middle.Dir)
		}, ""},
		"linked work tree": {func(t *testing.T) *testrepo.Repo {
			linked := testrepo.New(t, "")
			start(t).Git("worktree", "add", "--quiet", "--detach", linked.Dir)
			return linked
		}, ""},
		"loose-objects packs": {func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			repo.Commit("loose")
			repo.Git("maintenance", "run", "--task=loose-objects")
			repo.Git("prune-packed")
			return repo
		}, ""},
		"SHA-256": {func(t *testing.T) *testrepo.Repo { return start(t, "--object-format=sha256") }, "SHA-256"},
		"reftable": {func(t *testing.T) *testrepo.Repo { // by its setting, which an older git cannot make
			repo := start(t)
			repo.Write(".git/config", repo.Read(".git/config")+"[extensions]\n\trefStorage = reftable\n")
			return repo
		}, "reftable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := c.make(t)
			repo.Write(".gitmodules", "[submodule \"sub\"]\n\tpath = sub\n")
			r := checktest.Run(t, repo.Dir)
			want := []string{"error broken-refs README.md:4 links to gone.md,", "info stale README.md was last updated 200 days ago,"}
			if stale := checktest.Check(t, r, "stale"); c.lost != "" {
				if want = want[:1]; !strings.Contains(fmt.Sprint(stale.Reason, stale.NotChecked), c.lost) {
					t.Errorf("stale does not say what it lost: %+v", stale)
				}
			}
			checktest.Want(t, r.Findings, want...)
		})
	}
}

func TestARepositoryWithoutCommits(t *testing.T) {
	repo := testrepo.New(t, "-- .gitignore --\nnode_modules/\n-- README.md --\n[a](gone.md)\n-- web/node_modules/a/README.md --\n[a](gone.md)\n")
	repo.Git("init", "--quiet")
	r := checktest.Run(t, repo.Dir, "broken-refs")
	checktest.Want(t, r.Findings, "error broken-refs README.md:1")
	if files := checktest.Open(t, dream.Options{Dir: repo.Dir}).Snapshot.Files(); len(files) != 2 {
		t.Errorf("%d files are listed, want the two that are not ignored", len(files))
	}
	if compared := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD"}); !strings.Contains(compared.NoBase, "no commit") {
		t.Errorf("the reason for having no base is %q", compared.NoBase)
	}
}

func TestABloblessCloneSaysWhyItHasNoBase(t *testing.T) {
	origin := testrepo.NewGit(t, 9, "-- README.md --\n[a](one.md)\n")
	origin.Add("-- README.md --\n[a](second.md)\n").Commit("edit")
	origin.Git("config", "uploadpack.allowFilter", "true")
	r := checktest.RunWith(t, dream.Options{Dir: origin.Clone("--filter=blob:none").Dir, Base: "HEAD~1", Checks: []string{"broken-refs"}})
	if checktest.Want(t, r.Findings, "error broken-refs README.md:1"); !strings.Contains(r.NoBase, "clone without one") {
		t.Errorf("the reason is %q", r.NoBase)
	}
}
