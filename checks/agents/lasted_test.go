package agents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// established returns a repository that is old enough for a fault to have lasted.
func established(t *testing.T, archive string) *testrepo.Repo {
	for i := range 26 {
		archive += fmt.Sprintf("-- more/%d.md --\n", i)
	}
	repo := testrepo.NewGit(t, 9, archive)
	repo.Add("-- later.txt --\n").Commit("later")
	return repo
}

func named(path, name string) string {
	return fmt.Sprintf("-- %s --\n---\nname: %s\ndescription: Does what %[1]s is for.\n---\n", path, name)
}

func TestFaultsThatAHostHasLivedWith(t *testing.T) {
	files := named("skills/a/SKILL.md", "other") + named(".agents/skills/b/SKILL.md", "Big Name") + named(".github/skills/c/SKILL.md", "third") +
		named(".claude/agents/d.md", "Big Name") + named(".claude/skills/e/skill.md", "e") +
		"-- .agents/skills/f/SKILL.md --\n---\ndescription: d\n---\n-- .agents/skills/g/SKILL.md --\n---\nname: g\n---\n" +
		"-- .claude/commands/go.md --\nFollow .claude/agents/guide.md.\n-- .claude/agents/guide.md --\n-- .claude/agents/lost.md --\nI am .claude/agents/lost.md.\n"
	checktest.Want(t, checktest.Run(t, established(t, files).Dir, "agents/manifest").Findings,
		"warn agents/manifest skills/a/SKILL.md:2", "info agents/manifest .agents/skills/b/SKILL.md:2", "error agents/manifest .github/skills/c/SKILL.md:2",
		"info agents/manifest .claude/agents/d.md:2", "warn agents/manifest .claude/skills/e/skill.md",
		"info agents/manifest .agents/skills/f/SKILL.md:1 has no name,", "error agents/manifest .agents/skills/g/SKILL.md:1 has no description,",
		"info agents/manifest .claude/agents/guide.md:1", "error agents/manifest .claude/agents/lost.md:1")
}

func TestSkillsBesideOneThatIsReadByItsPath(t *testing.T) {
	repo := established(t, "-- AGENTS.md --\nRead skills/a/SKILL.md.\n-- skills/a/SKILL.md --\nA.\n-- skills/b/SKILL.md --\nB.\n"+named("skills/c/SKILL.md", "c"))
	repo.Add("-- skills/new/SKILL.md --\nNew.\n-- skills/c/SKILL.md --\nStripped.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings,
		"info agents/manifest skills/a/SKILL.md:1", "info agents/manifest skills/b/SKILL.md:1", "error agents/manifest skills/new/SKILL.md:1", "error agents/manifest skills/c/SKILL.md:1")
}

func TestAMarketplacesSkillNeedsNoName(t *testing.T) {
	repo := testrepo.New(t, "-- .claude-plugin/marketplace.json --\n{}\n-- skills/a/SKILL.md --\n---\ndescription: d\n---\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings, "info agents/manifest skills/a/SKILL.md:1")
}

func TestNothingLastsThroughAMoveToAnotherHost(t *testing.T) {
	repo := established(t, named(".claude/skills/a/SKILL.md", "Big Name")).Move(".claude/skills/a", ".agents/skills/a")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings, "error agents/manifest .agents/skills/a/SKILL.md:2")
}

func TestANameIsNotSettledForTheHostThatAnAgentMovesTo(t *testing.T) {
	repo := established(t, "-- .claude/agents/p.md --\n---\nname: p\ndescription: d\nagents: [ghost]\n---\n")
	repo.Move(".claude/agents/p.md", ".github/agents/p.agent.md").Commit("move")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target").Findings, "error agents/missing-target .github/agents/p.agent.md:4")
}

func TestACommandForAFolderThatTheChangeRemoves(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- AGENTS.md --\nRun `cd web && npm run build`.\n-- package.json --\n{}\n-- web/package.json --\n{\"scripts\": {\"build\": \"x\"}}\n")
	repo.Remove("web")
	checktest.Want(t, checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"agents/dead-command"}}).Findings, "warn agents/dead-command AGENTS.md:1")
}

func TestAChangeAnswersForTheNamesThatItBreaks(t *testing.T) {
	repo := established(t, named("skills/edited/SKILL.md", "one")+named("skills/moved/SKILL.md", "two")+named("skills/renamed/SKILL.md", "renamed")+
		named("skills/retitled/SKILL.md", "retitled")+named(".claude/skills/e/SKILL.md", "e")+named(".claude/agents/guide.md", "guide")+
		"-- CLAUDE.md --\nSee .claude/agents/guide.md.\n")
	repo.Add(named("skills/edited/SKILL.md", "one") + "More.\n" + named("skills/retitled/SKILL.md", "three") + named("skills/new/SKILL.md", "four") + "-- .claude/agents/guide.md --\nText.\n")
	repo.Move("skills/moved", "skills/group/moved").Move("skills/renamed", "skills/baking").Move(".claude/skills/e/SKILL.md", ".claude/skills/e/skill.md")
	want := []string{
		"warn agents/manifest skills/edited/SKILL.md:2", "warn agents/manifest skills/group/moved/SKILL.md:2",
		"error agents/manifest skills/baking/SKILL.md:2", "error agents/manifest skills/retitled/SKILL.md:2", "error agents/manifest skills/new/SKILL.md:2",
		"error agents/manifest .claude/skills/e/skill.md", "error agents/manifest .claude/agents/guide.md:1",
	}
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings, want...)

	repo.Commit("change")
	compared := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~1", Checks: []string{"agents/manifest"}})
	checktest.Want(t, compared.Findings, want...)
	if compared.Comparison.New != 5 {
		t.Errorf("%d findings are new, want the 5 errors", compared.Comparison.New)
	}
}

func TestASettledNameThatNeverHadAFile(t *testing.T) {
	const names = "See skills/theirs/SKILL.md.\nSee skills/ours/SKILL.md.\n"
	repo := established(t, "-- CLAUDE.md --\n@local/plans.md\n@ours.md\n-- ours.md --\n-- .claude/skills/a/SKILL.md --\n"+names+"-- .claude/skills/ours/SKILL.md --\n"+
		"-- .github/instructions/a.instructions.md --\n"+names)
	repo.Remove("ours.md", ".claude/skills/ours").Add("-- CLAUDE.md --\n@local/plans.md\n@ours.md\n@new.md\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target").Findings,
		"warn agents/missing-target CLAUDE.md:1", "error agents/missing-target CLAUDE.md:2", "error agents/missing-target CLAUDE.md:3",
		"warn agents/missing-target .claude/skills/a/SKILL.md:1", "error agents/missing-target .claude/skills/a/SKILL.md:2",
		"warn agents/missing-target .github/instructions/a.instructions.md:1", "error agents/missing-target .github/instructions/a.instructions.md:2")
	repo.Write(".github/brain-version.json", "{}")
	if r := checktest.Run(t, repo.Dir, "agents/missing-target"); r.Counts.Errors != 6 {
		t.Errorf("with rituals: %q", checktest.Lines(r.Findings))
	}
}

func TestAPathThatIsOptionalOrOfItsDay(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- AGENTS.md --\nRead `a/x.md` if it exists.\nRead `a/x.md`. Ask if it exists.\nQuote paths, e.g. `` `a/x.md` ``. There is no `a/x.md`.\n"+
		"## Cache added (2026-02-12)\n`a/x.md` has it.\n## Layout as of 2026-02-12\n`a/x.md` has it.\n`a/x.md` has the optional flags.\n`a/x.md` (optional) has more.\n-- a/x.md --\n")
	repo.Remove("a").Commit("remove")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/dead-path").Findings,
		"info agents/dead-path AGENTS.md:1", "warn agents/dead-path AGENTS.md:2", "info agents/dead-path AGENTS.md:5", "warn agents/dead-path AGENTS.md:7",
		"warn agents/dead-path AGENTS.md:8", "info agents/dead-path AGENTS.md:9")
}

func TestOnlyNewerVersionsOfClaudeCodeLoadAgentsMD(t *testing.T) {
	const files = "-- .claude/commands/a.md --\n-- AGENTS.md --\n"
	long := strings.Repeat("line\n", 601)
	for more, want := range map[string]string{"": "info", "-- CLAUDE.md --\n@AGENTS.md\n": "warn"} {
		checktest.Want(t, checktest.Run(t, testrepo.New(t, files+long+more).Dir, "agents/context-budget").Findings, want+" agents/context-budget AGENTS.md")
	}
}

func TestAnErrorThatHasLastedInSeveralFilesIsAHabit(t *testing.T) {
	skill := func(name string) string { return named(".github/skills/"+name+"/SKILL.md", "the-"+name) }
	checktest.Want(t, checktest.Run(t, established(t, skill("a")+skill("b")).Add(skill("new")).Dir, "agents/manifest").Findings,
		"error agents/manifest", "error agents/manifest", "error agents/manifest")

	repo := established(t, skill("a")+skill("b")+skill("c")).Add(skill("a") + "Edited.\n" + skill("new"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings,
		"warn agents/manifest .github/skills/a/SKILL.md:2", "warn agents/manifest .github/skills/b/SKILL.md:2", "warn agents/manifest .github/skills/c/SKILL.md:2", "error agents/manifest .github/skills/new/SKILL.md:2")
	narrowed := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Scope: ".github/skills/b", Checks: []string{"agents/manifest"}})
	checktest.Want(t, narrowed.Findings, "warn agents/manifest .github/skills/b/SKILL.md:2")
}

func TestWhatAChangeAnswersForAmongSettledFaults(t *testing.T) {
	good := func(name string) string { return named(".github/skills/"+name+"/SKILL.md", name) }
	bare := func(name, more string) string {
		return "-- .github/skills/" + name + "/SKILL.md --\n---\nname: " + name + "\n" + more + "---\nAll about " + name + ".\n"
	}
	const rule, names = "-- .github/instructions/a.instructions.md --\n", "See skills/ours/SKILL.md.\n"
	habit := bare("a", "") + bare("b", "") + bare("c", "")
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
		"another key of a habit's file edited": {habit, func(r *testrepo.Repo) { r.Add(bare("a", "license: MIT\n")) }, 0},
		"a habit mended in part":               {habit, func(r *testrepo.Repo) { r.Add(good("a") + bare("b", "") + "More.\n") }, 0},
		"a named skill deleted":                {rule + names + named(".claude/skills/ours/SKILL.md", "ours"), func(r *testrepo.Repo) { r.Remove(".claude/skills") }, 1},
		"an example made a reference":          {rule + "```\n" + names + "```\n", func(r *testrepo.Repo) { r.Add(rule + names) }, 1},
		"a file with a dead name renamed": {rule + names, func(r *testrepo.Repo) {
			r.Move(".github/instructions/a.instructions.md", ".github/instructions/b.instructions.md")
		}, 0},
		"an import cut short":               {"-- CLAUDE.md --\n@rules.mdc\n-- rules.mdc --\n", func(r *testrepo.Repo) { r.Write("CLAUDE.md", "@rules.md\n") }, 1},
		"a file with a dead import renamed": {"-- CLAUDE.md --\n@local/plans.md\n", func(r *testrepo.Repo) { r.Move("CLAUDE.md", "GEMINI.md") }, 0},
		"a habit moved to another host":     {strings.ReplaceAll(habit, ".github/", ".agents/"), func(r *testrepo.Repo) { r.Move(".agents", ".github") }, 3},
		"a sample put to use":               {"-- sample.md --\n@local/plans.md\n", func(r *testrepo.Repo) { r.Move("sample.md", "CLAUDE.md") }, 1},
		"a root skill stripped":             {named("SKILL.md", "all") + named("skills/a/SKILL.md", "a"), func(r *testrepo.Repo) { r.Write("SKILL.md", "Text.\n") }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			repo := established(t, c.files)
			c.change(repo)
			for _, base := range []string{"", "HEAD"} {
				r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: base, Checks: []string{"agents/manifest", "agents/missing-target"}})
				if r.Counts.Errors != c.errors || base != "" && r.Comparison.New != c.errors {
					t.Errorf("with the base %q, want %d new errors: %q", base, c.errors, checktest.Lines(r.Findings))
				}
			}
		})
	}
}

func TestConfiguredRitualsKeepADeadNameAnError(t *testing.T) {
	repo := established(t, "-- .dreamcheck.yml --\nrituals: true\n-- .github/instructions/a.instructions.md --\nSee skills/theirs/SKILL.md.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target").Findings, "error agents/missing-target")
}

func TestAnExtensionMaySupplyAnAgentThatWasAlwaysMissing(t *testing.T) {
	repo := established(t, prompt("theirs")+prompt("ours")+named(".github/agents/ours.agent.md", "ours"))
	checktest.Want(t, checktest.Run(t, repo.Remove(".github/agents").Add(prompt("new")).Dir, "agents/missing-target").Findings,
		"warn agents/missing-target .github/prompts/theirs.prompt.md:2", "error agents/missing-target .github/prompts/ours.prompt.md:2", "error agents/missing-target .github/prompts/new.prompt.md:2")
}

func TestTheEditorsSettingsMayAddAFolderOfAgents(t *testing.T) {
	repo := testrepo.New(t, prompt("here")+prompt("gone")+named("tools/here.agent.md", "here")+"-- .vscode/settings.json --\n{\"chat.agentFilesLocations\": {\"tools\": true}}\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/missing-target").Findings, "error agents/missing-target .github/prompts/gone.prompt.md:2")
}

func prompt(agent string) string {
	return "-- .github/prompts/" + agent + ".prompt.md --\n---\nagent: " + agent + "\n---\n"
}

func TestASkillIsCitedAsItIsInstalled(t *testing.T) {
	repo := testrepo.NewGit(t, 9, named("skills/a/SKILL.md", "a")+"Run `skills/b/run.py`, then `skills/b/old.py`.\n"+named("skills/b/SKILL.md", "b")+
		"-- skills/b/run.py --\nrun()\n-- skills/b/old.py --\nold()\n")
	repo.Move("skills/b", "skills/group/b").Move("skills/group/b/old.py", "skills/group/b/new.py").Commit("group")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/dead-path").Findings,
		"info agents/dead-path skills/a/SKILL.md:5 cites skills/b/run.py,", "warn agents/dead-path skills/a/SKILL.md:5 cites skills/b/old.py,")
}

func TestAHabitOfNamingSkillsApartFromTheirFolders(t *testing.T) {
	two := named("skills/a/SKILL.md", "first") + named("skills/b/SKILL.md", "second")
	checktest.Want(t, checktest.Run(t, established(t, two).Dir, "agents/manifest").Findings, "warn agents/manifest", "warn agents/manifest")
	repo := established(t, two+named("skills/c/SKILL.md", "third")).Add(named("skills/d/SKILL.md", "fourth"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/manifest").Findings,
		"info agents/manifest", "info agents/manifest", "info agents/manifest", "error agents/manifest skills/d/SKILL.md:2")
}

func TestAnOfferedAgentMayNameOtherPeoplesSkills(t *testing.T) {
	agent := func(skills string) string {
		return "-- agents/plan.md --\n---\nname: plan\ndescription: d\nskills:\n" + skills + "---\n"
	}
	repo := established(t, "-- .claude-plugin/plugin.json --\n{}\n"+agent("- theirs\n- ours\n")+named("skills/ours/SKILL.md", "ours"))
	repo.Remove("skills").Commit("remove")
	repo.Add("-- last.txt --\n").Commit("later")
	checktest.Want(t, checktest.Run(t, repo.Add(agent("- theirs\n- ours\n- new\n")).Dir, "agents/missing-target").Findings,
		"info agents/missing-target agents/plan.md:5", "warn agents/missing-target agents/plan.md:6", "warn agents/missing-target agents/plan.md:7")
}

func TestAnOldSkillMayRunAScriptFromAnotherFolder(t *testing.T) {
	skill := named("skills/a/SKILL.md", "a") + "See `scripts/sum.py`.\nSee `references/rates.md`.\n"
	repo := established(t, skill+"-- home/scripts/sum.py --\n-- home/scripts/new.py --\n-- home/references/rates.md --\n").Add(skill + "See `scripts/new.py`.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents/dead-path").Findings,
		"info agents/dead-path skills/a/SKILL.md:5", "warn agents/dead-path skills/a/SKILL.md:6", "warn agents/dead-path skills/a/SKILL.md:7")
}
