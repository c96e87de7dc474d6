package brokenrefs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestArchives(t *testing.T) { checktest.Archives(t, "testdata/*.txtar") }

func TestTheRepositoryIsKnownFromItsRemotes(t *testing.T) {
	for url, isOwn := range map[string]bool{
		"https://github.com/acme/shop": true, "git@github.com:Acme/Shop.git": true, "ssh://git@github.com:22/acme/shop.git": true,
		"https://user:secret@github.com/acme/shop.git/": true, "https://github.com/acme/shopping": false, "/srv/acme/shop": false,
	} {
		repo := testrepo.NewGit(t, 9, "-- README.md --\nhttps://github.com/acme/shop/blob/main/gone.md https://github.com/acme/shop/blob/master/gone.md\n")
		repo.Git("remote", "add", "origin", url)
		if found := checktest.Run(t, repo.Dir, "broken-refs").Findings; len(found) > 1 || len(found) == 1 != isOwn {
			t.Errorf("%s: %q", url, checktest.Lines(found))
		}
	}
}

// everyKind refers to docs/guide/old.md in each way that has a fix.
const everyKind = `-- .dreamcheck.yml --
repository: acme/shop
-- README.md --
https://github.com/acme/shop/blob/main/docs/guide/old.md#part and [it](https://shop.dev/guide/old/#part).
-- .github/CODEOWNERS --
/docs/guide/old.md @acme/writers
-- mkdocs.yml --
site_url: https://shop.dev/
markdown_extensions: [pymdownx.snippets]
nav:
  - Old: guide/old.md
-- docs/docs.json --
{"navigation": {"pages": ["guide/old"]}}
-- docs/index.md --
--8<-- "docs/guide/old.md"

[it](/guide/old/)
-- docs/guide/old.md --
# Part
`

func TestAChangeAnswersForEveryKind(t *testing.T) {
	repo := testrepo.NewGit(t, 9, everyKind)
	repo.Move("docs/guide/old.md", "docs/manual/new.md").Commit("move")
	for _, dir := range []string{repo.Dir, repo.Clone("--depth=2").Dir} {
		r := checktest.RunWith(t, dream.Options{Dir: dir, Base: "HEAD~1", Checks: []string{"broken-refs"}})
		checktest.Want(t, r.NewFirst()[:r.Comparison.New], slices.Repeat([]string{"error broken-refs"}, 7)...)
	}
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, slices.Repeat([]string{"error broken-refs"}, 7)...)

	checktest.Repair(t, repo.Dir)
	for _, f := range txtar.Parse([]byte(strings.ReplaceAll(everyKind, "guide/old", "manual/new"))).Files {
		if got := repo.Read(f.Name); got != string(f.Data) {
			t.Errorf("%s became %q", f.Name, got)
		}
	}
}

func TestAnAddressOfAFileThatTheChangeAdds(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- .dreamcheck.yml --\nrepository: acme/shop\n").Add("-- a.md --\nhttps://github.com/acme/shop/blob/main/b.md\n-- b.md --\n")
	checktest.Want(t, checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs"}}).Findings)
}
