package knowledge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func TestMalformedBlocksThatHaveLasted(t *testing.T) {
	const block = "---\ntitle: a: b\n---\n"
	for count, want := range map[int]string{4: "warn", 5: "info"} {
		files := "-- decisions/a.md --\n" + block
		for i := range count {
			files += fmt.Sprintf("-- docs/%d.md --\n%s", i, block)
		}
		repo := withPast(amongCode(t, files))
		repo.Write("docs/0.md", block+"Edited.\n")
		repo.Write("docs/new.md", "---\nnew: a: b\n---\n")
		checktest.Want(t, checktest.Run(t, repo.Dir, "frontmatter").Findings,
			append([]string{"info frontmatter decisions/a.md:2", "warn frontmatter docs/new.md:2"}, slices.Repeat([]string{want + " frontmatter"}, count)...)...)
	}
}

func TestAnUnlistedPageOfABookMattersIfItIsLinkedOrNew(t *testing.T) {
	text := strings.Repeat("word ", 20) + "\n"
	repo := withPast(amongCode(t, "-- book.toml --\n-- src/SUMMARY.md --\n[a](a.md)\n-- src/a.md --\n[b](linked.md) [c](old.md) [d](stub.md)\n"+
		"-- src/linked.md --\n[d](left.md)\n"+text+"-- src/left.md --\n"+text+"-- src/old.md --\n# Old (deprecated)\n"+text+"-- src/stub.md --\n# Stub\n"))
	repo.Write("src/new.md", "# New\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift").Findings,
		"warn index-drift src/linked.md", "warn index-drift src/new.md", "info index-drift src/left.md", "info index-drift src/old.md", "info index-drift src/stub.md")
}

func TestAChangeAnswersForTheEntryThatItDropsAndTheFaultThatItAdds(t *testing.T) {
	repo := withPast(amongCode(t, "-- book.toml --\n-- src/SUMMARY.md --\n[a](a.md) [b](b.md)\n-- src/a.md --\n-- src/b.md --\n-- .claude/agents/a.md --\n---\nname: a\ndescription: b: c\n---\n"))
	repo.Add("-- src/SUMMARY.md --\n[a](a.md)\n-- .claude/agents/a.md --\n---\nname: @a\ndescription: b: c\n---\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift", "frontmatter").Findings, "warn index-drift src/b.md", "error frontmatter .claude/agents/a.md:2")
}

func TestDraftsAndRedirectsAreNoDuplicates(t *testing.T) {
	const text = "One two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty and more.\n"
	for head, want := range map[string]int{"": 1, "---\ndraft: true\n---\n": 0, `<meta http-equiv="refresh" content="0; url=/a/">` + "\n\n": 0} {
		repo := testrepo.New(t, "-- a.md --\n"+head+text+"-- b.md --\n"+head+text)
		if got := checktest.Run(t, repo.Dir, "duplicates").Findings; len(got) != want {
			t.Errorf("%q: %q", head, checktest.Lines(got))
		}
	}
}

func TestAnOldUnquotedDescriptionWhereItsHostMayForgiveIt(t *testing.T) {
	files := "-- .claude/agents/wrapped.md --\n---\ndescription: a\n  b: c\n---\n-- .claude/agents/own.md --\n---\ndescription: Use this agent when asked. Example: a\n---\n"
	for _, name := range []string{".claude/agents/a.md", ".claude/commands/a.md", "skills/a/SKILL.md", ".cursor/commands/a.md", ".opencode/skills/a/SKILL.md", ".github/skills/a/SKILL.md"} {
		files += "-- " + name + " --\n---\ndescription: a: b\n---\n"
	}
	repo := withPast(amongCode(t, files+"-- .github/instructions/a.instructions.md --\n---\napplyTo: **/*.ts\n---\n-- .claude/agents/all.md --\n---\ntools: *\n---\n"))
	repo.Write(".claude/agents/new.md", "---\ndescription: c: d\n---\nNew.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "frontmatter").Findings, "warn frontmatter .github/instructions/a.instructions.md:2",
		"warn frontmatter .claude/agents/wrapped.md:3", "error frontmatter .claude/agents/new.md:2", "error frontmatter .github/skills/a/SKILL.md:2",
		"info frontmatter .claude/agents/a.md:2", "info frontmatter .claude/agents/all.md:2", "warn frontmatter skills/a/SKILL.md:2", "info frontmatter .claude/commands/a.md:2",
		"info frontmatter .claude/agents/own.md:2", "info frontmatter .cursor/commands/a.md:2", "info frontmatter .opencode/skills/a/SKILL.md:2")
}

func TestOldGapsInAnIndexAndBesideAGuide(t *testing.T) {
	files := "-- few/INDEX.md --\n[a](a.md) [b](b.md)\n-- few/a.md --\n-- few/b.md --\n-- few/c.md --\n-- many/left.md --\n-- many/2026-01-02-review.md --\n-- help/left.md --\n"
	var all string
	for _, name := range strings.Fields("one two three four five six") {
		files += "-- many/" + name + ".md --\n-- help/" + name + ".md --\n"
		all += "[x](" + name + ".md)\n"
	}
	repo := withPast(amongCode(t, files+"-- many/INDEX.md --\n"+all+"-- help/README.md --\n"+all))
	repo.Write("help/new.md", "# New\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift", "orphans").Findings,
		"info index-drift few/c.md", "info index-drift many/2026-01-02-review.md", "warn index-drift many/left.md", "info orphans help/left.md", "warn orphans help/new.md")
}

func TestOldBlocksThatASiteAccepts(t *testing.T) {
	const block = "---\ntitle: a\n---\n"
	files := "-- jekyll/_config.yml --\n-- jekyll/a.md --\n---\nlayout: a\nlayout: b\n---\n-- jekyll/b.md --\n---\ntitle: a: b\n---\n-- plain/a.md --\n---\nkey: a\nkey: b\n---\n" +
		"-- web/astro.config.mjs --\n-- web/src/content/docs/late.md --\n\n" + block
	for i := range 6 {
		files += fmt.Sprintf("-- web/src/content/docs/%d.md --\n%s", i, block)
	}
	checktest.Want(t, checktest.Run(t, withPast(amongCode(t, files)).Dir, "frontmatter").Findings,
		"info frontmatter jekyll/a.md:3", "warn frontmatter jekyll/b.md:2", "warn frontmatter plain/a.md:3", "info frontmatter web/src/content/docs/late.md:1")
}

func TestOldSiblingsThatDifferOnPurpose(t *testing.T) {
	page := func(name string, own int) string {
		text := "-- " + name + " --\n# Installing\n"
		for i := range 300 {
			if i < own {
				text += fmt.Sprintf("own%d%d ", len(name), i)
			} else {
				text += fmt.Sprintf("word%d ", i)
			}
		}
		return text + "\n"
	}
	for want, files := range map[string]string{
		"info duplicates docs/centos.md":          page("docs/centos.md", 30) + page("docs/rhel.md", 30),
		"warn duplicates docs/install.md":         page("docs/install.md", 3) + page("docs/setup.md", 3),
		"warn duplicates docs/setup-copy.md":      page("docs/setup-copy.md", 30) + page("docs/setup.md", 30),
		"info duplicates .claude/agents/a-law.md": page(".claude/agents/a-law.md", 3) + page(".claude/agents/a.md", 3),
	} {
		checktest.Want(t, checktest.Run(t, withPast(amongCode(t, files)).Dir, "duplicates").Findings, want)
	}
}

func TestAResourceIsCitedByTheNameThatItDeclares(t *testing.T) {
	repo := testrepo.New(t, "-- skills/a/SKILL.md --\nStart with bake-intake.\n-- skills/a/references/intake.md --\n---\nname: bake-intake\n---\n"+
		"-- skills/a/references/review.md --\n---\nname: bake-review\n---\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "orphans").Findings, "warn orphans skills/a/references/review.md")
}

// amongCode returns a large repository that is no set of notes.
func amongCode(t *testing.T, archive string) *testrepo.Repo {
	for i := range 80 {
		archive += fmt.Sprintf("-- code/%d.go --\n", i)
	}
	return large(t, archive)
}

func TestASkillsLibraryNeedsNoLinks(t *testing.T) {
	repo := testrepo.New(t, "-- skills/a/SKILL.md --\nGrep the local files first.\n-- skills/a/button.md --\n"+
		"-- skills/b/SKILL.md --\nSee references/topics/ and alerts.md.\n-- skills/b/references/topics/motion/scroll.md --\n"+
		"-- skills/b/alerts.md --\n-- skills/b/alerts.videos.md --\n-- skills/b/lost.md --\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "orphans").Findings, "info orphans skills/a/button.md",
		"info orphans skills/b/references/topics/motion/scroll.md", "info orphans skills/b/alerts.videos.md", "warn orphans skills/b/lost.md")
}

func TestAVaultShowsItsTaggedAndItsOldNotes(t *testing.T) {
	const files = "-- .obsidian/app.json --\n-- Home.md --\n[[One]] [[Two]]\n-- work/One.md --\n-- work/Two.md --\n-- work/Tagged.md --\n---\ntags: [a]\n---\n-- work/Plain.md --\n# Plain\n"
	repo := withPast(testrepo.NewGit(t, 9, files))
	checktest.Want(t, checktest.Run(t, repo.Dir, "orphans").Findings, "info orphans work/Tagged.md", "warn orphans work/Plain.md")
	checktest.Want(t, checktest.Run(t, withPast(large(t, files)).Dir, "orphans").Findings, "info orphans work/Tagged.md", "info orphans work/Plain.md")
}

func TestAVaultOfEmptyNotesIsAMapOfIdeas(t *testing.T) {
	for count, want := range map[int]string{4: "warn", 5: "info"} {
		repo := testrepo.New(t, "-- .obsidian/app.json --\n")
		for i := range count {
			repo.Write(fmt.Sprintf("%d.md", i), "")
		}
		checktest.Want(t, checktest.Run(t, repo.Dir, "quality").Findings, slices.Repeat([]string{want + " quality"}, count)...)
	}
}

func TestAMalformedBlockInSeveralAgentFilesIsAHabit(t *testing.T) {
	for count, want := range map[int]string{2: "error", 3: "warn"} {
		files := "-- .github/prompts/hint.prompt.md --\n---\nargument-hint: [a] [b]\n---\n"
		for i := range count {
			files += fmt.Sprintf("-- .github/skills/s%d/SKILL.md --\n---\ndescription: a: b\n---\n", i)
		}
		checktest.Want(t, checktest.Run(t, withPast(amongCode(t, files)).Dir, "frontmatter").Findings, slices.Repeat([]string{want + " frontmatter"}, count)...)
	}
}

func TestAnIndexMayLeaveOutTheFewNamesInCapitals(t *testing.T) {
	repo := withPast(amongCode(t, "-- s/INDEX.md --\na.md b.md c.md d.md\n-- s/a.md --\n-- s/b.md --\n-- s/c.md --\n-- s/d.md --\n-- s/e.md --\n-- s/PROMPT.md --\n"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift").Findings, "warn index-drift s/e.md", "info index-drift s/PROMPT.md")
}

func TestOneTaskMayBeAnAgentAndACommand(t *testing.T) {
	text := "---\ndescription: d\n---\nOne two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty and more.\n"
	for other, want := range map[string]string{"commands/merge.md": "info", "agents/merge.md": "warn"} {
		repo := testrepo.New(t, "-- .claude/agents/fixer.md --\n"+text+"-- .claude/"+other+" --\n"+text)
		checktest.Want(t, checktest.Run(t, repo.Dir, "duplicates").Findings, want+" duplicates")
	}
}

func TestMendingOneMalformedBlockDoesNotRaiseTheOthers(t *testing.T) {
	var files string
	for i := range 3 {
		files += fmt.Sprintf("-- .github/skills/s%d/SKILL.md --\n---\ndescription: a: b\n---\n", i)
	}
	repo := withPast(amongCode(t, files)).Add("-- .github/skills/s0/SKILL.md --\n---\ndescription: a\n---\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "frontmatter").Findings, "warn frontmatter", "warn frontmatter")
}

func TestAPageThatIsMovedBesideAnIndexIsANewGap(t *testing.T) {
	repo := withPast(amongCode(t, "-- s/INDEX.md --\na.md b.md c.md d.md\n-- s/a.md --\n-- s/b.md --\n-- s/c.md --\n-- s/d.md --\n-- drafts/e.md --\nA page.\n"))
	checktest.Want(t, checktest.Run(t, repo.Move("drafts/e.md", "s/e.md").Dir, "index-drift").Findings, "error index-drift s/e.md")
}

func TestOldPagesThatAreAsTheyShouldBe(t *testing.T) {
	const rule = "\n---\nOne two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty and more.\n"
	repo := amongCode(t, "-- mkdocs.yml --\n-- docs/index.md --\n[a](api.md#made) [b](plain.md#made)\n"+
		"-- docs/api.md --\n# API\n\n<script>\ndocument.createElement('h2')\n</script>\n-- docs/plain.md --\n# Plain\n"+
		"-- .github/instructions/one.instructions.md --\n---\napplyTo: '*.yml'"+rule+"-- .github/instructions/two.instructions.md --\n---\napplyTo: '*.yaml'"+rule)
	checktest.Want(t, checktest.Run(t, withPast(repo).Dir, "broken-refs", "duplicates").Findings,
		"info broken-refs docs/index.md:1 links to api.md#made,", "warn broken-refs docs/index.md:1 links to plain.md#made,", "info duplicates")
}

func TestADeadSymlinkDeclaresNoVault(t *testing.T) {
	repo := testrepo.New(t, "-- .obsidian/app.json --\n-- Term.md --\n-- book/One.md --\n[[Term]] [[Gone]]\n-- book/.obsidian | symlink --\n../../.obsidian\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs book/One.md:1 links to [[Gone]],")
}

func TestAGapStaysOldWhenItsFolderIsRenamed(t *testing.T) {
	repo := withPast(amongCode(t, "-- s/INDEX.md --\na.md b.md c.md d.md\n-- s/a.md --\n-- s/b.md --\n-- s/c.md --\n-- s/d.md --\n-- s/e.md --\nA page.\n"))
	checktest.Want(t, checktest.Run(t, repo.Move("s", "manual").Dir, "index-drift").Findings, "warn index-drift manual/e.md")
}

func TestOldSamplesAndPlaceholders(t *testing.T) {
	repo := withPast(amongCode(t, "-- README.md --\nFor instance:\n\n[a](one.md)\n\nSee:\n\n[a](two.md)\n[a](www.example.com/a)\n-- acme-llms-full.txt.md --\n[a](three.md)\n"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "info broken-refs README.md:3", "warn broken-refs README.md:7", "info broken-refs README.md:8", "info broken-refs acme-llms-full.txt.md:1")
	repo = testrepo.New(t, "-- a/placeholder.md --\n-- commands/save.md --\nSave it.\n-- stub.md --\nSave it.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "quality").Findings, "warn quality stub.md")
}

func TestNotesThatHaveLongBeenAlikeOrShort(t *testing.T) {
	const text = "Heat the oven to 230 degrees, put a tray of water on the lowest shelf, and bake the loaf for twenty minutes before you lower the heat to 200 and open the door.\n"
	const other = "# Rye\nMix the flour with warm water and a spoon of starter, leave it covered for the whole night, and fold it twice in the morning.\n"
	repo := justCommitted(t, "-- a/one.md --\n"+text+"-- b/two.md --\n# Two\n"+text+"-- c/rye.md --\n"+other+"-- c/rye-copy.md --\n"+other+"-- c/stub.md --\nlater\n")
	found := func(base string) []report.Finding {
		all := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: base, Checks: []string{"duplicates", "quality"}}).Findings
		return slices.DeleteFunc(all, func(f report.Finding) bool { return strings.HasPrefix(f.Path, "more/") })
	}
	fresh := []string{"warn duplicates a/one.md", "warn quality a/one.md", "warn duplicates c/rye-copy.md", "warn quality c/stub.md"}
	checktest.Want(t, found(""), fresh...)
	withPast(repo)
	checktest.Want(t, found(""), "info duplicates a/one.md", "info quality a/one.md", "warn duplicates c/rye-copy.md", "warn quality c/stub.md")
	checktest.Want(t, found("HEAD~2"), fresh...)
}

func TestAChangeThatMakesATwinOrAStubOfAnOldNote(t *testing.T) {
	words := func(from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintf("word%d ", i)
		}
		return text + "\n"
	}
	repo := withPast(justCommitted(t, "-- a/one.md --\n"+words(0, 100)+"-- b/two.md --\n"+words(35, 135)+"-- c/long.md --\n"+words(200, 300)))
	repo.Add("-- b/two.md --\n" + words(0, 100) + "-- c/long.md --\n" + words(200, 230))
	found := slices.DeleteFunc(checktest.Run(t, repo.Dir, "duplicates", "quality").Findings, func(f report.Finding) bool { return strings.HasPrefix(f.Path, "more/") })
	checktest.Want(t, found, "warn duplicates a/one.md", "warn quality c/long.md")
}

func TestInOldNotesOnlyAChangeMakesAnOrphanOrABareNoteAWarning(t *testing.T) {
	const front = "---\ntags: [a]\n---\n# Note\n"
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[a](n/a.md) [b](n/b.md) [c](n/c.md) [d](n/d.md) [e](n/e.md) [f](n/f.md) [g](n/g.md) [old](n/bare.md)\n"+
		"-- n/bare.md --\n# Bare\n-- n/lost.md --\n"+front)
	for _, name := range "abcdefg" {
		repo.Write(fmt.Sprintf("n/%c.md", name), front)
	}
	found := func() []report.Finding { return checktest.Run(t, repo.Dir, "orphans", "frontmatter").Findings }
	repo.Commit("notes")
	checktest.Want(t, found(), "warn orphans n/lost.md", "warn frontmatter n/bare.md:1")
	for i := range 20 {
		repo.Write("count.txt", strings.Repeat("x", i+1))
		repo.Commit("later")
	}
	checktest.Want(t, found(), "info orphans n/lost.md", "info frontmatter n/bare.md:1")
	repo.Write("README.md", strings.Replace(repo.Read("README.md"), "[a](n/a.md) ", "", 1))
	checktest.Want(t, found(), "info orphans n/lost.md", "warn orphans n/a.md", "info frontmatter n/bare.md:1")
}

func TestAnOldDraftNeedsNoPlaceInTheBook(t *testing.T) {
	page := "# Page\n" + strings.Repeat("A line of the chapter, with words.\n\n", 40)
	repo := withPast(large(t, "-- book.toml --\n-- src/SUMMARY.md --\n- [a](a.md)\n-- src/a.md --\n-- src/drafts/b.md --\n"+page+"-- src/c.md --\n"+page))
	checktest.Want(t, checktest.Run(t, repo.Dir, "index-drift").Findings, "info index-drift src/drafts/b.md", "warn index-drift src/c.md")
}
