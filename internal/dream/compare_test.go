package dream_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func words(subject string) string {
	var text strings.Builder
	for i := range 30 {
		fmt.Fprintf(&text, "%s%d\n", subject, i)
	}
	return "# Title\n\n" + text.String()
}

func TestWhatIsNew(t *testing.T) {
	start := "-- README.md --\n# Home\n\n[folder](copies) [a](docs/a.md#part) [[note]]\n\n[x](gone.md)\n-- docs/a.md --\n" + words("a") + "## Part\n\n[old](../lost.md)\n" +
		"-- .obsidian/app.json --\n-- note.md --\n# Note\n-- PLAN.md --\n# Plan\nStatus: active\n-- archive/r.md --\n" + words("r") + "\n[x](/never.md)\n" +
		"-- copies/1.md --\n" + words("c") + "-- copies/2.md --\n" + words("c") + "-- copies/3.md --\n" + words("c") +
		"-- .gitattributes --\nAUTHORS.md linguist-generated\n-- AUTHORS.md --\n# Authors\n[x](nobody.md)\n" +
		"-- .claude/a.md --\n[x](tool.txt)\n-- tool.txt --\n" +
		"-- .gitignore --\n.hermit/\n-- .hermit/config.json --\n{\n"
	edit := func(name, old, text string) func(*testrepo.Repo) {
		return func(r *testrepo.Repo) { r.Write(name, strings.Replace(r.Read(name), old, text, 1)) }
	}
	for name, c := range map[string]struct {
		change func(*testrepo.Repo)
		want   []string
		cause  string
		fixed  int
	}{
		"lines move":          {change: edit("README.md", "# Home\n", "# Home\n\nMore.\n")},
		"the same link again": {change: edit("README.md", "# Home\n", "# Home\nAlso [y](gone.md)\n"), want: []string{"error broken-refs README.md:2"}},
		"a link is mended":    {change: edit("README.md", "gone.md", "note.md"), fixed: 1},
		"a heading goes":      {change: edit("docs/a.md", "## Part", "## Piece"), want: []string{"error broken-refs README.md:3"}, cause: "edited docs/a.md"},
		"a note goes":         {change: func(r *testrepo.Repo) { r.Remove("note.md") }, want: []string{"error broken-refs README.md:3"}, cause: "deleted note.md"},
		"a file moves, with its links": {change: func(r *testrepo.Repo) {
			r.Move("docs/a.md", "docs/deep/b.md")
			edit("docs/deep/b.md", "../lost", "../../lost")(r)
			edit("README.md", "docs/a.md", "docs/deep/b.md")(r)
		}},
		"a line moves to another file": {change: func(r *testrepo.Repo) {
			edit("README.md", "[x](gone.md)", "")(r)
			edit("note.md", "\n", "\n[x](gone.md)\n")(r)
		}},
		"a severity rises":      {change: func(r *testrepo.Repo) { r.Move("archive/r.md", "copies/r.md") }, want: []string{"error broken-refs copies/r.md:34"}, cause: "moved this file from archive/r.md"},
		"a neighbour raises it": {change: func(r *testrepo.Repo) { r.Remove(".gitattributes") }},
		"a weak link dies":      {change: func(r *testrepo.Repo) { r.Remove("tool.txt") }, want: []string{"error broken-refs .claude/a.md:1"}, cause: "deleted tool.txt"},
		"a cluster shrinks":     {change: func(r *testrepo.Repo) { r.Remove("copies/1.md") }},
		"a cluster grows":       {change: func(r *testrepo.Repo) { r.Write("copies/4.md", words("c")) }, want: []string{"info duplicates copies/1.md"}},
		"padding hides nothing": {change: edit("docs/a.md", "a1\n", strings.Repeat(">", 200)+"\n"), want: []string{"error broken-refs docs/a.md was not checked:"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testrepo.NewGit(t, 200, start)
			c.change(repo.At(1))
			for _, base := range []string{"HEAD", "HEAD~1"} { // uncommitted, then committed
				r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: base})
				checktest.Want(t, r.NewFirst()[:r.Comparison.New], c.want...)
				if len(r.Comparison.Fixed) != c.fixed || r.NewFirst()[0].Cause != c.cause {
					t.Errorf("fixed %q, with the cause %q", checktest.Lines(r.Comparison.Fixed), r.NewFirst()[0].Cause)
				}
				if passes := (report.Gate{MinScore: 100}).Failure(r) == ""; passes != (*r.Comparison.HeadScore >= *r.Comparison.Score) {
					t.Errorf("the score went from %d to %d, and passing is %v", *r.Comparison.Score, *r.Comparison.HeadScore, passes)
				}
				repo.Commit("change")
			}
		})
	}
}

func TestACommitEqualsItself(t *testing.T) {
	findings := 0
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 3))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		name := func() string {
			return pick("", "docs/", ".claude/agents/", ".github/skills/s/", "01-a/signals/", ".design/", "archive/") + pick("a.md", "b_c.md", "SKILL.md", "CLAUDE.md", "STATE.md", "x.go")
		}
		repo := testrepo.NewGit(t, 300, "")
		for step := range 3 {
			for range 6 {
				repo.Write(name()+pick("", " | crlf", " | utf16"), pick("", "---\na: b: c\n---\n", "---\nstage: plan\nstatus: active\n---\n")+
					pick("", words("w"))+fmt.Sprintf("[a](/%s#x) `%s` @%s\n", name(), name(), name()))
			}
			repo.Remove(name(), name()).At(200 - 90*step).Commit("step")
		}
		r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD"})
		if c := r.Comparison; c.New+len(c.Fixed) > 0 || *c.Score != *r.Score {
			t.Errorf("seed %d: new %q, fixed %q", seed, checktest.Lines(r.NewFirst()[:c.New]), checktest.Lines(c.Fixed))
		}
		findings += len(r.Findings)
	}
	if findings < 100 {
		t.Errorf("only %d findings in all", findings)
	}
}

func TestDeletingAPageAndIgnoringItFails(t *testing.T) {
	for _, site := range []string{"", "-- mkdocs.yml --\n"} {
		repo := testrepo.NewGit(t, 9, site+"-- docs/a.md --\n[a](b.md)\n-- docs/b.md --\nText.\n")
		r := sinceHead(t, repo.Remove("docs/b.md").Add("-- .gitignore --\nb.md\n"))
		checktest.Want(t, r.NewFirst()[:r.Comparison.New], "error broken-refs docs/a.md:1 links to b.md, which was deleted")
	}
}

func TestRenamingAFolderWithASearchAndReplaceBringsNothing(t *testing.T) {
	files := "-- README.md --\n[a](docs/gone.md) [b](docs/a.md#gone) [c](docs/never/c.md)\n-- docs/a.md --\n[a](/docs/gone.md)\n-- docs/b.md --\n[a](../docs/lost.md) [b](lost.md)\n"
	for i := range 500 {
		files += fmt.Sprintf("-- docs/%d/index.md --\n[a](/docs/%[1]d/gone.md)\n", i)
	}
	repo := testrepo.NewGit(t, 9, files)
	r := sinceHead(t, repo.Remove("docs").Add(strings.ReplaceAll(files, "docs/", "manual/")))
	if c := r.Comparison; r.Counts.Errors != 506 || c.New+len(c.Fixed) > 0 {
		t.Errorf("of %d errors, %d are new and %d fixed", r.Counts.Errors, c.New, len(c.Fixed))
	}
}

func TestMovingAndEditingManyNamesakesBringsNothing(t *testing.T) {
	var before, after string
	for i := range 500 {
		page := fmt.Sprintf("/%d/index.md --\n%s[a](gone.md)\n", i, words(fmt.Sprint(i)))
		before, after = before+"-- old"+page, after+"-- new"+page+"More.\n"
	}
	r := sinceHead(t, testrepo.NewGit(t, 9, before).Remove("old").Add(after))
	if c := r.Comparison; r.Counts.Errors != 500 || c.New+len(c.Fixed) > 0 {
		t.Errorf("of %d errors, %d are new and %d fixed", r.Counts.Errors, c.New, len(c.Fixed))
	}
}
