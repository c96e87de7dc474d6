package brokenrefs_test

import (
	"fmt"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func TestAChangeAnswersForTheLinksThatItBrokeAndNoOthers(t *testing.T) {
	const files = "-- site/guide/a.md --\n[b](/guide/b) [c](/guide/c) [about](/about) [elsewhere](/blog/hello)\n-- site/guide/b.md --\n[a](./a)\n" +
		"-- site/guide/c.md --\n[a](./a)\n-- site/about.md --\nAbout\n-- site/guide/d.md --\nD\n-- site/guide/e.md --\n[d](/guide/d)\n-- other/d.md --\nAnother\n" +
		"-- help/old.md --\n# A page that nothing links to\n\n[a](nowhere.md)\n-- docs/badge.md --\n[![a](https://example.com/a.svg)](#setup)\n## Setup\n" +
		"-- mk/mkdocs.yml --\n-- mk/docs/a.md --\n[a](#usage_1)\n## Usage\n## Usage\n-- book/a.md --\n[a](#sec-intro)\n## Intro {#sec-intro}\n" +
		"-- book/b.md --\n[a](#setup)\n## Setup\n-- book/c.md --\n## Start {#setup}\n" +
		"-- .tool/a/b/c.md --\n[a](t.md)\n-- .tool/a/b/t.md --\nT\n-- vault/.obsidian/app.json --\n-- vault/a.md --\n[[Links]]\n-- vault/Links.md --\nL\n" +
		"-- hu/hugo.toml --\nbaseURL = '/'\n-- hu/layouts/_markup/render-link.html --\n{{ relref }}\n-- hu/content/a/p.md --\n[a](s.md)\n-- hu/content/a/s.md --\nS\n-- hu/content/b/s.md --\nOther\n" +
		"-- pages/CNAME --\n-- pages/index.md --\n[a](b.md)\n-- pages/b.md --\nB\n-- r/_pkgdown.yml --\n-- r/index.md --\n[a](articles/b.md)\n-- r/articles/b.md --\nArticle\n"
	remove := func(name string) func(*testrepo.Repo) { return func(r *testrepo.Repo) { r.Remove(name) } }
	write := func(name, text string) func(*testrepo.Repo) { return func(r *testrepo.Repo) { r.Write(name, text) } }
	for name, c := range map[string]struct {
		change func(*testrepo.Repo)
		want   []string
	}{
		"an old dead link moves to the root":             {change: func(r *testrepo.Repo) { r.Move("help/old.md", "old.md") }},
		"a site loses some of its routes":                {change: write("site/guide/a.md", "No links.\n")},
		"a site gains a section":                         {change: write("site/blog/first.md", "First\n")},
		"a page with a namesake goes":                    {remove("site/guide/d.md"), []string{"error broken-refs site/guide/e.md:1"}},
		"a page goes that a hook would find elsewhere":   {remove("hu/content/a/s.md"), []string{"error broken-refs hu/content/a/p.md:1"}},
		"a page is renamed within its route":             {func(r *testrepo.Repo) { r.Move("pages/b.md", "pages/02-b.md") }, []string{"error broken-refs pages/index.md:1"}},
		"a page goes that a manual might have made":      {remove("r/articles/b.md"), []string{"error broken-refs r/index.md:1"}},
		"a page at the top goes":                         {remove("site/about.md"), []string{"error broken-refs site/guide/a.md:1"}},
		"a note with a stock name goes":                  {remove("vault/Links.md"), []string{"error broken-refs vault/a.md:1"}},
		"a working note loses its target":                {remove(".tool/a/b/t.md"), []string{"error broken-refs .tool/a/b/c.md:1"}},
		"a repeated heading goes":                        {write("mk/docs/a.md", "[a](#usage_1)\n## Usage\n"), []string{"error broken-refs mk/docs/a.md:1"}},
		"a label goes":                                   {write("book/a.md", "[a](#sec-intro)\n## Intro\n"), []string{"error broken-refs book/a.md:1"}},
		"a heading goes whose name is a label elsewhere": {write("book/b.md", "[a](#setup)\n"), []string{"error broken-refs book/b.md:1"}},
		"a badge loses its heading":                      {write("docs/badge.md", "[![a](https://example.com/a.svg)](#setup)\n## Start\n"), []string{"error broken-refs docs/badge.md:1"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testrepo.NewGit(t, 9, files)
			c.change(repo)
			repo.Commit("change")
			r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~1", Checks: []string{"broken-refs"}})
			checktest.Want(t, r.NewFirst()[:r.Comparison.New], c.want...)
		})
	}
}

func TestAPageThatMayHaveAnyAnchorCanStillLoseOne(t *testing.T) {
	const page = "[a](#usage) [b](#from-the-data)\n## %s\n{%% for x in site.data %%}\n"
	repo := testrepo.NewGit(t, 9, "-- _config.yml --\n-- a.md --\n"+fmt.Sprintf(page, "Usage"))
	repo.Write("a.md", fmt.Sprintf(page, "Use"))
	checktest.Want(t, sinceHead(t, repo), "error broken-refs a.md:1 links to #usage,")
}

func TestDeletingANoteIsNoPlanToWriteIt(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- .obsidian/app.json --\n-- Day.md --\n[[2026-06-01]] [[2026-06-02]]\n-- 2026-06-01.md --\n")
	r := checktest.RunWith(t, dream.Options{Dir: repo.Remove("2026-06-01.md").Dir, Base: "HEAD", Checks: []string{"broken-refs"}})
	checktest.Want(t, r.Findings, "error broken-refs Day.md:1 links to [[2026-06-01]],")
}

func TestASearchPluginFollowsAMovedPageButNoNamesakeOfADeletedOne(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- mkdocs.yml --\nplugins:\n  - ezlinks\n-- docs/a/index.md --\n[a](moved.md)\n[b](install.md)\n"+
		"-- docs/a/moved.md --\nMoved.\n-- docs/a/install.md --\nOurs.\n-- docs/b/install.md --\nTheirs.\n")
	repo.Move("docs/a/moved.md", "docs/b/moved.md").Remove("docs/a/install.md")
	checktest.Want(t, sinceHead(t, repo), "error broken-refs docs/a/index.md:2")
}

func TestAChangeAnswersOnlyForTheLinksThatItSendsOutside(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[a](file:///srv/tool/PLAN.md)\n-- docs/deep/guide.md --\n[a](../v1/api.md)\n-- docs/v1/api.md --\n-- intro.md --\n[a](PAST.md)\n-- PAST.md --\n")
	repo.Move("docs/deep/guide.md", "guide.md").Move("intro.md", "profile/README.md").Write("PLAN.md", "# Plan\n")
	checktest.Want(t, sinceHead(t, repo),
		"error broken-refs guide.md:1", "info broken-refs profile/README.md:1")
}

// sinceHead returns the findings that the uncommitted work brought.
func sinceHead(t *testing.T, repo *testrepo.Repo) []report.Finding {
	r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs"}})
	return r.NewFirst()[:r.Comparison.New]
}
