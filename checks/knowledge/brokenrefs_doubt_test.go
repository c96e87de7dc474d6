package knowledge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

const neverWorked = `
-- README.md --
[a](help/read.md) [b](help/copied.md) [c](proposals/p.md) [d](help/table.md) [e](help/examples/a.md) [f](help/ja/a.md) [g](gone.md)
-- help/read.md --
[works](../README.md) [a](gone.md)
[a](api.html)
[a](made/options.md)
-- tools/gen-docs.py --
write("made/options.md")
-- help/copied.md --
[a](elsewhere.md)
[a typo](reed.md)
-- help/unlinked.md --
[works](read.md) [a](gone.md)
-- help/leftover.md --
[a typo](reed.md)
-- help/stray.md --
[a](nowhere.md)
-- docs/start.md --
[works](../README.md) [a](gone.md)
-- proposals/p.md --
[works](../README.md) [a](gone.md)
-- help/table.md --
<!-- Generated; do not edit. -->
[works](read.md) [a](gone.md)
-- help/examples/a.md --
[works](../read.md) [a](gone.md)
-- help/ja/a.md --
[works](../read.md) [a](#usage)
-- skills-lock.json --
{"skills": {"theirs": {}}}
-- .agents/skills/theirs/SKILL.md --
[a](gone.md)
-- .agents/skills/ours/SKILL.md --
[a](gone.md)
-- site/hugo.toml --
baseURL = "/"
-- site/content/a.md --
[a](#event)
# One
# Two
{{% event name="x" %}}
-- site/content/b.md --
[a](#tab-one) [b](#param-depth)
# One
# Two
<Tabs />
<ParamField path="depth" />
-- clips/a.md --
---
source: https://example.com/a
---
[works](../README.md) [a](/b.png)
-- .agents/skills/ours/assets/CLAUDE.md --
[a](../AGENTS.md)
-- .agents/skills/ours/more.md --
[a](../../../vite.config.ts) [b](../../../README.md:12) @[youtube](JSnBe7n)
-- help/git-workflow.md --
[a](copied.md#copied) [b](#gh-dark-mode-only) [c](#t=1m2s)
-- notes/a.md --
[[Unwritten]]
-- notes/.obsidian/app.json --
`

// large returns a repository that is too large for all of it to be taken as read. It has one commit.
func large(t *testing.T, archive string) *testrepo.Repo {
	for i := range 26 {
		archive += fmt.Sprintf("-- more/%c.md --\n", 'a'+i)
	}
	return testrepo.NewGit(t, 9, archive)
}

// justCommitted returns a large repository whose last commit added the files, so that no fault of theirs has settled.
func justCommitted(t *testing.T, archive string) *testrepo.Repo {
	repo := large(t, "")
	repo.Add(archive).Commit("add")
	return repo
}

func withPast(repo *testrepo.Repo) *testrepo.Repo {
	repo.Write("later.txt", "")
	repo.Commit("later")
	return repo
}

func TestAnOldLinkThatNeverWorkedNeedsSignsThatItShould(t *testing.T) {
	const gone = " links to gone.md, which does not exist"
	checktest.Want(t, checktest.Run(t, justCommitted(t, neverWorked).Dir, "broken-refs").Findings,
		"error broken-refs README.md:1", "error broken-refs docs/start.md:1", "error broken-refs .agents/skills/ours/SKILL.md:1", "error broken-refs help/read.md:1", "error broken-refs help/copied.md:2",
		"warn broken-refs help/copied.md:1 links to elsewhere.md, which does not exist (no link from this page to another works,",
		"warn broken-refs help/unlinked.md:1"+gone+" (nothing links to this page)", "warn broken-refs help/leftover.md:1",
		"warn broken-refs proposals/p.md:1"+gone+" (in a proposal or report)",
		"info broken-refs help/stray.md:1 links to nowhere.md, which does not exist (nothing links to this page)",
		"info broken-refs help/read.md:2", "info broken-refs help/read.md:3 links to made/options.md, which does not exist (a build may make that page)",
		"info broken-refs help/table.md:2"+gone+" (in a generated file)", "info broken-refs help/examples/a.md:1"+gone+" (in a sample)",
		"info broken-refs help/ja/a.md:1", "info broken-refs .agents/skills/theirs/SKILL.md:1", "info broken-refs site/content/a.md:1",
		"warn broken-refs site/content/b.md:1 links to #tab-one,", "info broken-refs notes/a.md:1",
		"info broken-refs clips/a.md:4 links to /b.png, which does not exist (in a copy of a web page)",
		"info broken-refs .agents/skills/ours/assets/CLAUDE.md:1 links to ../AGENTS.md, which does not exist (in a sample)",
		"info broken-refs .agents/skills/ours/more.md:1 links to ../../../vite.config.ts, which does not exist (it may mean",
		"info broken-refs .agents/skills/ours/more.md:1 links to ../../../README.md:12,",
		"info broken-refs help/git-workflow.md:1 links to copied.md#copied, but that file has no such section (the link still opens")
}

func TestWithoutAPastNoLinkIsOld(t *testing.T) {
	findings := checktest.Lines(checktest.Run(t, large(t, neverWorked).Dir, "broken-refs").Findings)
	if all := strings.Join(findings, "\n"); len(findings) != 24 || strings.Count(all, "error broken-refs") != 23 {
		t.Errorf("not all but the one that an agent finds are errors:\n%s", all)
	}
}

func TestWhatAChangeBreaksLeavesNoDoubt(t *testing.T) {
	const files = "-- help/stray.md --\n# A page that nothing links to\n\nIt has some lines,\nso that git knows it after a move.\n\n[old](nowhere.md)\n" +
		"-- help/ja/a.md --\n[a](b.md#part) [b](c.md)\n-- help/ja/b.md --\n## Part\n-- help/ja/c.md --\nC\n"
	const old = "info broken-refs help/stray.md:6"
	for name, c := range map[string]struct {
		change func(*testrepo.Repo)
		want   []string
	}{
		"a new page": {func(r *testrepo.Repo) { r.Write("help/new.md", "[a](gone.md)\n") }, []string{old, "error broken-refs help/new.md:1"}},
		"a new link": {func(r *testrepo.Repo) { r.Write("help/stray.md", r.Read("help/stray.md")+"[a](gone.md)\n") }, []string{old, "error broken-refs help/stray.md:7"}},
		"a heading":  {func(r *testrepo.Repo) { r.Write("help/ja/b.md", "## Piece\n") }, []string{old, "error broken-refs help/ja/a.md:1"}},
		"a deletion": {func(r *testrepo.Repo) { r.Remove("help/ja/c.md") }, []string{old, "error broken-refs help/ja/a.md:1"}},
		"a rename":   {func(r *testrepo.Repo) { r.Move("help/stray.md", "help/moved.md") }, []string{"info broken-refs help/moved.md:6"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := withPast(large(t, files))
			c.change(repo)
			checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, c.want...)
			repo.Commit("change")
			checktest.Want(t, checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~1", Checks: []string{"broken-refs"}}).Findings, c.want...)
		})
	}
}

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
			repo := withPast(large(t, files))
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
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs a.md:1 links to #usage,")
}

func TestASiteWhoseSectionLinksMostlyFailIsMisread(t *testing.T) {
	for failing, want := range map[int]string{9: "warn", 10: "info"} {
		repo := withPast(large(t, "-- mkdocs.yml --\n-- docs/a.md --\n# A\n[a](#a)\n"+strings.Repeat("[b](#by-a-plugin)\n", failing)))
		checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, slices.Repeat([]string{want + " broken-refs"}, failing)...)
	}
}

func TestNotesThatAreStillToBeWritten(t *testing.T) {
	const vault = "-- .obsidian/app.json --\n-- Day.md --\n[[2026-W25]] [[wikilinks]] ![[photo.png]]\n-- Ideas.md --\n[[Day]] [[A]] [[B]]\n"
	const day, photo = "info broken-refs Day.md:1 links to [[2026-W25]],", "error broken-refs Day.md:1 embeds"
	repo := withPast(testrepo.NewGit(t, 9, vault))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, day, photo, "error broken-refs Ideas.md:1", "error broken-refs Ideas.md:1")
	repo.Write("More.md", "[[C]] [[D]]\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, day, photo,
		"info broken-refs Ideas.md:1", "info broken-refs Ideas.md:1", "info broken-refs More.md:1", "info broken-refs More.md:1")
}

func TestANewSlipIsNoNoteToCome(t *testing.T) {
	repo := withPast(testrepo.NewGit(t, 9, "-- .obsidian/app.json --\n-- Pricing.md --\n-- Chapter 1.md --\n-- Project A.md --\n-- Strain.md --\n-- Ideas.md --\n[[A]] [[B]] [[C]] [[D]] [[Princing]]\n"))
	repo.Write("New.md", "[[Pircing]]\n[[pricng.md#Tiers]]\n[[Chapter 2]] [[Project B]]\n[[Trains]]\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, append(slices.Repeat([]string{"info broken-refs Ideas.md:1"}, 5),
		"warn broken-refs New.md:1 links to [[Pircing]], which does not exist; did you mean [[Pricing]]?", "warn broken-refs New.md:2",
		"info broken-refs New.md:3", "info broken-refs New.md:3", "info broken-refs New.md:4")...)
}

func TestAFolderThatWasEmptiedIntoAnotherWasNotRenamed(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[a](drafts/)\n[b](old/guides/)\n-- drafts/a.md --\na\n-- old/guides/b.md --\nb\n-- guides/c.md --\nc\n")
	repo.Remove("drafts").Remove("old").Add("-- guides/a.md --\na\n-- guides/b.md --\nb\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"error broken-refs README.md:1 links to drafts/, which was deleted", "error broken-refs README.md:2 links to old/guides/, which was renamed to guides/")
}

func TestDeletingANoteIsNoPlanToWriteIt(t *testing.T) {
	repo := withPast(testrepo.NewGit(t, 9, "-- .obsidian/app.json --\n-- Day.md --\n[[2026-06-01]] [[2026-06-02]]\n-- 2026-06-01.md --\n"))
	r := checktest.RunWith(t, dream.Options{Dir: repo.Remove("2026-06-01.md").Dir, Base: "HEAD", Checks: []string{"broken-refs"}})
	checktest.Want(t, r.Findings, "error broken-refs Day.md:1 links to [[2026-06-01]],", "info broken-refs Day.md:1 links to [[2026-06-02]],")
}

const cannotBeProved = `
-- README.md --
[a](#gone)
-- mkdocs.yml --
-- docs/a.md --
[works](b.md) [a](b.md#gone)
[a](gone.md)
-- docs/b.md --
# B
-- skills/a/SKILL.md --
[a](#gone)
[a](gone.md)
[a](references/terms/a.md)
[a](/workspace/run.sh)
[a](/Users/al/run.sh)
-- skills/a/references.yml --
needs: [terms/*.md]
-- plugins/b/skills-lock.json --
{"skills": {"theirs": {}}}
-- plugins/b/.agents/skills/theirs/SKILL.md --
[a](gone.md)
-- vault/.obsidian/app.json --
-- vault/a.md --
![a](Public/assets/a.png)
-- vault/assets/a.png --
`

func TestOnlyGitProvesAFaultWhereABuildOrAnAgentReads(t *testing.T) {
	want := []string{
		"error broken-refs README.md:1", "error broken-refs skills/a/SKILL.md:2", "error broken-refs skills/a/SKILL.md:5",
		"warn broken-refs docs/a.md:1 links to b.md#gone, but that file has no such section (the site's generator may add to that page)",
		"warn broken-refs docs/a.md:2 links to gone.md, which does not exist (the site's build may supply it)",
		"warn broken-refs skills/a/SKILL.md:1 links to #gone, but this file has no such section (an agent still gets the file)",
		"info broken-refs skills/a/SKILL.md:3", "info broken-refs skills/a/SKILL.md:4", "info broken-refs plugins/b/.agents/skills/theirs/SKILL.md:1", "info broken-refs vault/a.md:1",
	}
	checktest.Want(t, checktest.Run(t, justCommitted(t, cannotBeProved).Dir, "broken-refs").Findings, want...)

	small := testrepo.NewGit(t, 9, cannotBeProved)
	for i := range 19 {
		small.Add(fmt.Sprintf("-- %d.txt --\n", i)).Commit("more")
	}
	checktest.Want(t, checktest.Run(t, small.Dir, "broken-refs").Findings, slices.Repeat([]string{"error broken-refs"}, len(want))...)
	want[1], want[2] = "warn broken-refs skills/a/SKILL.md:2", "warn broken-refs skills/a/SKILL.md:5"
	checktest.Want(t, checktest.Run(t, withPast(small).Dir, "broken-refs").Findings, want...)
}

func TestAMissingTargetThatMayBeOfElsewhere(t *testing.T) {
	const mit, other = "MIT License\nCopyright %d Acme\n", "Another licence\n"
	files := "-- README.md --\n[a](out/a.png) [b](help/README.md)\n" +
		"-- help/README.md --\n[works](../README.md) [a](gone.md)\n[b](out/z9.md)\n[c](a.png)\n[d](CONTRIBUTING.md)\n-- bin/tool/CONTRIBUTING.md --\n" +
		"-- LICENSE --\n" + fmt.Sprintf(mit, 2020) + "-- lib/ours/LICENSE --\n" + fmt.Sprintf(mit, 2024) + "-- bin/tool/LICENSE --\n" + other +
		"-- ee/a/LICENSE --\n" + other + "-- ee/b/LICENSE --\n" + other +
		"-- .claude/skills/theirs/SKILL.md --\n---\nlicense: MIT\nmetadata: {author: them}\n---\n[a](gone.md)\n" +
		"-- skills/ours/SKILL.md --\n---\nlicense: MIT\nmetadata: {author: us}\n---\n[a](gone.md)\n"
	for _, dir := range []string{"lib/ours", "bin/tool", "ee/a"} {
		files += "-- " + dir + "/README.md --\n[a](gone.md)\n"
	}
	findings := checktest.Run(t, justCommitted(t, files).Dir, "broken-refs").Findings
	checktest.Want(t, findings,
		"error broken-refs README.md:1", "error broken-refs help/README.md:1", "error broken-refs help/README.md:4 links to CONTRIBUTING.md, which does not exist",
		"warn broken-refs help/README.md:2 links to out/z9.md, which does not exist (it is not known to have worked)", "warn broken-refs help/README.md:3",
		"warn broken-refs lib/ours/README.md:1", "warn broken-refs ee/a/README.md:1", "error broken-refs skills/ours/SKILL.md:5",
		"info broken-refs bin/tool/README.md:1 links to gone.md, which does not exist (in a folder with a licence of its own)",
		"info broken-refs .claude/skills/theirs/SKILL.md:5")
}

func TestWhatABuildFetchesOrACheckoutBesideSupplies(t *testing.T) {
	const files = "-- README.md --\n[a](help/README.md)\n[b](../other-project/a.md)\n[c](../help/README.md)\n-- help/README.md --\n[works](../README.md) [x](feat)\n[y](LICENSE)\n" +
		"-- hugo.toml --\nbaseURL = '/'\n-- content/ref/a.md --\n[works](/ref/flags/) [a](/ref/fetched/)\n[b](/ref/flags/#gates)\n-- content/ref/flags.md --\n# Flags\n"
	others := []string{
		"info broken-refs README.md:2 links to ../other-project/a.md, which does not exist; it climbs above the repository's root (it may mean a checkout",
		"error broken-refs README.md:3", "info broken-refs help/README.md:1", "warn broken-refs help/README.md:2",
	}
	repo := withPast(large(t, files))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, append(others, "warn broken-refs content/ref/a.md:1", "warn broken-refs content/ref/a.md:2")...)
	repo.Write("hack/import.sh", "curl https://raw.githubusercontent.com/a/b/main/README.md >>content/ref/flags.md\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, append(others, "info broken-refs content/ref/a.md:1", "info broken-refs content/ref/a.md:2")...)
}

func TestPagesThatAnAgentKeepsFromElsewhere(t *testing.T) {
	repo := withPast(large(t, "-- skills/write/SKILL.md --\n[a](references/tool-readme.md) [b](references/tips.md)\n"+
		"-- skills/write/references/tool-readme.md --\n[a](docs/cost.md)\n-- skills/write/references/tips.md --\n[a](docs/cost.md)\n![b](shot.png)\n"+
		"-- _bmad/README.md --\n[a](overview.md)\n"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"warn broken-refs skills/write/references/tips.md:1", "info broken-refs skills/write/references/tips.md:2", "info broken-refs skills/write/references/tool-readme.md:1",
		"info broken-refs _bmad/README.md:1 links to overview.md, which does not exist (in an unpacked or installed release")
}

func TestAnAgentFileMayMeanTheProjectThatUsesIt(t *testing.T) {
	const links = "[a](conf/test.config)\n[b](コミット)\n[c](../../../../NOTES.md)\n[d](gone.md)\n[a-z](?:x|y)\n[a-z]((?:x)y)\n"
	repo := withPast(large(t, "-- .claude/commands/go.md --\n"+links+"-- CLAUDE.md --\n[a](conf/test.config)\n"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"info broken-refs .claude/commands/go.md:1", "info broken-refs .claude/commands/go.md:2", "info broken-refs .claude/commands/go.md:3",
		"warn broken-refs .claude/commands/go.md:4", "warn broken-refs CLAUDE.md:1")
}
