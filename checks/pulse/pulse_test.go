package pulse_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func TestArchives(t *testing.T) { checktest.Archives(t, "testdata/*.txtar") }

func skills(repo *testrepo.Repo, n int, body string) *testrepo.Repo {
	for i := range n {
		repo.Write(fmt.Sprintf(".github/skills/s%d/SKILL.md", i), fmt.Sprintf("---\nname: s%d\ndescription: d\n---\n%s", i, body))
	}
	return repo
}

func TestWithoutRitualsThePulseOnlyInforms(t *testing.T) {
	repo := skills(testrepo.New(t, ""), 3, "## Workflow\n")
	if r := checktest.Run(t, repo.Dir); r.Status != report.Healthy || *r.Score != 100 {
		t.Errorf("faultless: %s, %s", r.Status, r.Reason)
	}
	skills(repo, 1, "[a](gone.md) [again](./gone.md#x)\n")
	if r := checktest.Run(t, repo.Dir); r.Status != report.Attention || r.BrokenRefs != 1 || r.Pulse.ConnectionHealth != 67 {
		t.Errorf("one dead link: %s, %d broken, %+v", r.Status, r.BrokenRefs, r.Pulse)
	}
	repo.Write(".github/muscles/a.cjs", "")
	if r := checktest.Run(t, repo.Dir); r.Status != report.Critical || !strings.Contains(r.Reason, "connection health") {
		t.Errorf("with rituals: %s, %s", r.Status, r.Reason)
	}
}

func TestTwentyTrifectaIssuesNeedNoDream(t *testing.T) {
	for n, want := range map[int]bool{20: false, 21: true} {
		repo := skills(testrepo.New(t, "-- .dreamcheck.yml --\nrituals: true\n"), n, "```sh\n# Step 1\n```\n")
		if r := checktest.Run(t, repo.Dir); r.TrifectaIssues != n || r.Pulse.DreamNeeded != want {
			t.Errorf("%d issues: counted %d, %+v", n, r.TrifectaIssues, r.Pulse)
		}
	}
}

func TestInventory(t *testing.T) {
	r := checktest.Run(t, testrepo.New(t, `
-- .github/skills/a/SKILL.md --
-- .github/skills/empty/README.md --
-- .claude/skills | symlink --
../.github/skills
-- .github/instructions/a.instructions.md --
-- .github/instructions/deep/b.instructions.md --
-- .cursor/rules/c.mdc --
-- .github/prompts/loop/a.prompt.md --
-- .claude/commands/b.md --
-- agents/a.agent.md --
-- agents/notes.md --
-- plugins/p/.claude-plugin/plugin.json --
-- plugins/p/skills/b/SKILL.md --
-- platforms/x/.github/skills/a/SKILL.md --
`).Dir, "naming")
	if got := [4]int{r.Skills, r.Instructions, r.Prompts, r.Agents}; got != [4]int{2, 2, 2, 1} {
		t.Errorf("got %v", got)
	}
}

func TestMeditationSources(t *testing.T) {
	repo := testrepo.NewGit(t, 60, "-- AGENTS.md --\n-- .github/muscles/a.cjs --\n")
	want := func(day, source string, count int) {
		t.Helper()
		p := checktest.Run(t, repo.Dir, "pulse").Pulse
		if p.LastMeditationDate == nil || p.LastMeditationDate.Format(time.DateOnly) != day || !strings.Contains(p.MeditationSource, source) || p.MeditationCount != count {
			t.Errorf("got %v from %q with %d this month, want %s from %s with %d", p.LastMeditationDate, p.MeditationSource, p.MeditationCount, day, source, count)
		}
	}
	repo.At(50).Add("-- .github/quality/meditation-snapshot.json --\n{\"lastMeditation\": \"2026-06-14\"}\n-- .github/quality/dream-report.json --\n{}\n").Commit("cache")
	want("2026-06-14", "snapshot", 1)
	repo.At(40).Add("-- .github/quality/brain-qa.md --\nfine\n").Commit("report")
	want("2026-05-06", "report", 0)
	repo.At(10).Commit("Weekly MEDITATION")
	want("2026-06-05", "commit", 1)
	repo.At(9).Write("memories/repo/a.md", "x")
	want("2026-06-06", "memory", 2)
	for _, name := range []string{"2026-05-31", "2026-06-08-a", "2026-06-08-b", "2026-06-09", "2026-07-01", "session-2026-06-12"} {
		repo.Write(".github/episodic/meditation-"+name+".md", "")
	}
	want("2026-06-09", "chronicle", 3)
}

func TestSync(t *testing.T) {
	for _, c := range []struct {
		manifest, extension string
		stale               bool
	}{
		{`{"lastSync": "2026-06-08T12:00:00Z", "brainVersion": "9.0.0"}`, "", false},
		{`{"lastSync": "2026-06-08T11:59:00Z", "brainVersion": "9.0.0"}`, "", true},
		{`{"lastSync": "2026-06-15", "brainVersion": "8.0.0"}`, "", true},
		{`{"lastSync": "2026-06-15", "brainVersion": "8.0.0"}`, "8.0.0", false},
		{`{"lastSync": "soon", "brainVersion": "9.0.0"}`, "", true},
		{`{"lastSync": `, "", false},
	} {
		repo := testrepo.New(t, "-- AGENTS.md --\n-- .github/brain-version.json --\n{\"version\": \"9.0.0\"}\n-- .github/.alex-brain-version --\n7.0.0\n-- .github/.sync-manifest.json --\n"+c.manifest)
		if p := checktest.RunWith(t, dream.Options{Dir: repo.Dir, ExtensionVersion: c.extension}).Pulse; p.SyncStale != c.stale || p.ArchitectureVersion != "9.0.0" {
			t.Errorf("%s: %+v", c.manifest, p)
		}
	}
}

func TestMemorySize(t *testing.T) {
	for lines, want := range map[int][]string{150: nil, 151: {"info pulse/memory chat memory has 151 lines,"}, 200: {"info pulse/memory"}, 201: {"warn pulse/memory"}} {
		memories := testrepo.New(t, "-- session/a.md --\nnot counted\n-- repo/a.md --\nnot counted\n")
		memories.Write("a.md", strings.Repeat("\n", lines))
		r := checktest.RunWith(t, dream.Options{Dir: t.TempDir(), MemoryDir: memories.Dir})
		if checktest.Want(t, r.Findings, want...); r.Pulse.ChatMemoryLines != lines || r.Pulse.ChatMemoryWarning != (lines > 200) {
			t.Errorf("%d lines: %+v", lines, r.Pulse)
		}
	}
}
