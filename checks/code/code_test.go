package code_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func TestArchives(t *testing.T) { checktest.Archives(t, "testdata/*.txtar") }

const shop = "-- README.md --\nRun `make ship`, edit `src/price.go`, and set `SHOP_TIMEOUT`.\n-- Makefile --\nship:\n\tsh ship\n" +
	"-- src/price.go --\npackage shop\n\nvar timeout = os.Getenv(\"SHOP_TIMEOUT\")\n-- main.go --\npackage main\n"

func brokenShop(t *testing.T) *testrepo.Repo {
	repo := testrepo.NewGit(t, 9, shop).Remove("src").Add("-- Makefile --\nbuild:\n")
	repo.Commit("break")
	repo.Add("-- other.txt --\n").Commit("on")
	return repo
}

func TestWithoutHistoryTheChecksAreSkipped(t *testing.T) {
	repo := brokenShop(t)
	for cause, dir := range map[string]string{"fetch-depth: 0": repo.Clone("--depth=1").Dir, "not in a git repository": repo.Clone().Remove(".git").Dir} {
		r := checktest.Run(t, dir, "code")
		for _, id := range []string{"code/dead-path", "code/dead-command", "code/dead-name"} {
			if c := checktest.Check(t, r, id); c.State != report.Skipped || !strings.Contains(c.Reason, cause) {
				t.Errorf("%s is %s: %s", id, c.State, c.Reason)
			}
		}
	}
}

func TestACloneWithoutOldFilesLeavesMentionsUnchecked(t *testing.T) {
	repo := brokenShop(t)
	repo.Add("-- README.md --\n# Shop\n\n" + repo.Read("README.md")).Commit("title")
	repo.Git("config", "uploadpack.allowFilter", "true")
	r := checktest.Run(t, repo.Clone("--filter=blob:none").Dir, "code")
	for _, id := range []string{"code/dead-path", "code/dead-command", "code/dead-name"} {
		if c := checktest.Check(t, r, id); len(c.NotChecked) != 1 || !strings.Contains(c.NotChecked[0].Reason, "the clone lacks") {
			t.Errorf("%s: %+v", id, c)
		}
	}
}

func TestTheCommitOfAMergedBranchIsNamed(t *testing.T) {
	repo := testrepo.NewGit(t, 9, shop)
	repo.Git("switch", "--quiet", "--create", "topic")
	commit := repo.Remove("src").Add("-- Makefile --\nbuild:\n").Commit("break")[:7]
	repo.Add("-- Makefile --\nbuild: more\n").Commit("on")
	repo.Git("switch", "--quiet", "main")
	repo.Git("merge", "--quiet", "--no-ff", "--no-edit", "topic")
	checktest.Want(t, checktest.Run(t, repo.Dir, "code").Findings,
		"warn code/dead-path README.md:1 cites src/price.go, which was deleted in "+commit,
		"error code/dead-command README.md:1 says to run make ship, but ship was removed from Makefile in "+commit,
		"warn code/dead-name README.md:1 names SHOP_TIMEOUT, which left src/price.go in "+commit)
}

func TestTextWrittenOnABranchBeforeTheRemoval(t *testing.T) {
	for _, join := range []string{"merge --no-edit", "cherry-pick"} {
		repo := testrepo.NewGit(t, 9, "-- main.go --\n-- ci/flask.yml --\non: push\n")
		repo.Git("switch", "--quiet", "--create", "topic")
		repo.At(8).Add("-- early.md --\nSee `ci/flask.yml`.\n").Commit("early")
		repo.Git("switch", "--quiet", "main")
		repo.At(7).Remove("ci").Commit("remove")
		repo.At(6).Git(append(strings.Fields(join), "topic")...)
		repo.Add("-- late.md --\nYours may have `ci/flask.yml`, say.\n").Commit("late")
		checktest.Want(t, checktest.Run(t, repo.Dir, "code").Findings, "warn code/dead-path early.md:1")
	}
}

func TestAnOldFaultIsNotNew(t *testing.T) {
	repo := brokenShop(t)
	repo.Move("README.md", "docs/start.md")
	r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"code"}})
	if len(r.Findings) != 3 || r.Comparison.New+len(r.Comparison.Fixed) > 0 {
		t.Errorf("%+v of %q", r.Comparison, checktest.Lines(r.Findings))
	}
}

func TestFixesFollowRenames(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- web/README.md --\nSee `src/a.ts:12`, /web/src/a.ts and `lib/`. Run `npm run dev` and `make -C .. ship`.\n\n```\nsrc/\n├── a.ts\n└── keep.ts\n```\n"+
		"-- web/src/a.ts --\na\n-- web/src/keep.ts --\nkeep\n-- web/lib/c.ts --\nc\n-- web/package.json --\n{\"scripts\": {\"dev\": \"vite\"}}\n-- Makefile --\nship:\n\tsh ship\n")
	repo.Move("web/src/a.ts", "web/src/b.ts").Move("web/lib", "web/shared").Add("-- web/package.json --\n{\"scripts\": {\"serve\": \"vite\"}}\n-- Makefile --\nrelease:\n\tsh ship\n").Commit("rename")
	checktest.Repair(t, repo.Dir)
	if got := repo.Read("web/README.md"); got != "See `src/b.ts:12`, /web/src/b.ts and `shared/`. Run `npm run serve` and `make -C .. release`.\n\n```\nsrc/\n├── b.ts\n└── keep.ts\n```\n" {
		t.Errorf("got %q", got)
	}
}

func TestASymlinkIsNoEditUnderAConfiguration(t *testing.T) {
	repo := brokenShop(t).Add("-- .dreamcheck.yml --\nroles: {record: [old/**]}\n")
	if err := os.Symlink("README.md", repo.Path("CLAUDE.md")); err != nil {
		t.Skip(err)
	}
	repo.Commit("link")
	if c := checktest.Check(t, checktest.Run(t, repo.Clone("--depth=1").Dir, "code"), "code/dead-path"); c.State != report.Skipped {
		t.Errorf("in a shallow clone, the check is %s", c.State)
	}
}
