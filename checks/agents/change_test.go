package agents_test

import (
	"slices"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestACommandForAFolderThatTheChangeRemoves(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- AGENTS.md --\nRun `cd web && npm run build`.\n-- package.json --\n{}\n-- web/package.json --\n{\"scripts\": {\"build\": \"x\"}}\n")
	repo.Remove("web")
	checktest.Want(t, checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"agents/dead-command"}}).Findings, "error agents/dead-command AGENTS.md:1")
}

func TestAChangeAnswersForTheNamesThatItBreaks(t *testing.T) {
	repo := testrepo.NewGit(t, 9, named("skills/edited/SKILL.md", "one")+named("skills/moved/SKILL.md", "two")+named("skills/renamed/SKILL.md", "renamed")+
		named("skills/retitled/SKILL.md", "retitled")+named(".claude/skills/e/SKILL.md", "e")+named(".claude/agents/guide.md", "guide")+
		"-- CLAUDE.md --\nSee .claude/agents/guide.md.\n")
	repo.Add(named("skills/edited/SKILL.md", "one") + "More.\n" + named("skills/retitled/SKILL.md", "three") + named("skills/new/SKILL.md", "four") + "-- .claude/agents/guide.md --\nText.\n")
	repo.Move("skills/moved", "skills/group/moved").Move("skills/renamed", "skills/baking").Move(".claude/skills/e/SKILL.md", ".claude/skills/e/skill.md")
	want := []string{
		"error agents/manifest skills/edited/SKILL.md:2", "error agents/manifest skills/group/moved/SKILL.md:2",
		"error agents/manifest skills/baking/SKILL.md:2", "error agents/manifest skills/retitled/SKILL.md:2", "error agents/manifest skills/new/SKILL.md:2",
		"error agents/manifest .claude/skills/e/skill.md",
	}
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings, want...)

	repo.Commit("change")
	compared := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~1", Checks: []string{"agents/manifest"}})
	checktest.Want(t, compared.Findings, append(want, "error agents/manifest .claude/agents/guide.md:1")...)
	if compared.Comparison.New != 5 {
		t.Errorf("%d findings are new, want all but the first two", compared.Comparison.New)
	}
}

func TestWhatAChangeAnswersForAmongOldFaults(t *testing.T) {
	good := func(name string) string { return named(".github/skills/"+name+"/SKILL.md", name) }
	bare := func(name, more string) string {
		return "-- .github/skills/" + name + "/SKILL.md --\n---\nname: " + name + "\n" + more + "---\nAll about " + name + ".\n"
	}
	const rule, names = "-- .github/instructions/a.instructions.md --\n", "See skills/ours/SKILL.md.\n"
	faulty := bare("a", "") + bare("b", "") + bare("c", "")
	for name, c := range map[string]struct {
		files  string
		change func(*testrepo.Repo)
		errors int
	}{
		"three folders renamed": {good("a") + good("b") + good("c"), func(r *testrepo.Repo) {
			for _, name := range []string{"a", "b", "c"} {
				r.Move(".github/skills/"+name, ".github/skills/the-"+name)
			}
		}, 3},
		"another key of a faulty file edited": {faulty, func(r *testrepo.Repo) { r.Add(bare("a", "license: MIT\n")) }, 0},
		"faults mended in part":               {faulty, func(r *testrepo.Repo) { r.Add(good("a") + bare("b", "") + "More.\n") }, 0},
		"a named skill deleted":               {rule + names + named(".claude/skills/ours/SKILL.md", "ours"), func(r *testrepo.Repo) { r.Remove(".claude/skills") }, 1},
		"an example made a reference":         {rule + "```\n" + names + "```\n", func(r *testrepo.Repo) { r.Add(rule + names) }, 1},
		"a file with a dead name renamed": {rule + names, func(r *testrepo.Repo) {
			r.Move(".github/instructions/a.instructions.md", ".github/instructions/b.instructions.md")
		}, 0},
		"an import cut short":               {"-- CLAUDE.md --\n@rules.mdc\n-- rules.mdc --\n", func(r *testrepo.Repo) { r.Write("CLAUDE.md", "@rules.md\n") }, 1},
		"a file with a dead import renamed": {"-- CLAUDE.md --\n@local/plans.md\n", func(r *testrepo.Repo) { r.Move("CLAUDE.md", "GEMINI.md") }, 0},
		"a sample put to use":               {"-- sample.md --\n@local/plans.md\n", func(r *testrepo.Repo) { r.Move("sample.md", "CLAUDE.md") }, 1},
		"a root skill stripped":             {named("SKILL.md", "all") + named("skills/a/SKILL.md", "a"), func(r *testrepo.Repo) { r.Write("SKILL.md", "Text.\n") }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.NewGit(t, 9, c.files)
			c.change(repo)
			r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"agents/manifest", "agents/missing-target"}})
			checktest.Want(t, r.NewFirst()[:r.Comparison.New], slices.Repeat([]string{"error"}, c.errors)...)
		})
	}
}

func TestAPathThatIsOptionalOrOfItsDay(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- AGENTS.md --\nRead `a/x.md` if it exists.\nRead `a/x.md`. Ask if it exists.\nQuote paths, e.g. `` `a/x.md` ``. There is no `a/x.md`.\n"+
		"## Cache added (2026-02-12)\n`a/x.md` has it.\n## Layout as of 2026-02-12\n`a/x.md` has it.\n`a/x.md` has the optional flags.\n`a/x.md` (optional) has more.\n-- a/x.md --\n")
	repo.Remove("a").Commit("remove")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/dead-path").Findings,
		"error agents/dead-path AGENTS.md:2", "warn agents/dead-path AGENTS.md:3", "error agents/dead-path AGENTS.md:7", "error agents/dead-path AGENTS.md:8")
}
