package dream_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// applyPatch takes the patch from the stored form of a report, and lets git apply it.
func applyPatch(t *testing.T, repo *testrepo.Repo, r *report.Report) {
	t.Helper()
	data, _ := r.JSON()
	stored, err := report.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	elsewhere := testrepo.New(t, "")
	elsewhere.Write("patch", format.Patch(stored))
	repo.Git("apply", "--allow-empty", "--whitespace=nowarn", elsewhere.Path("patch"))
}

const project = `-- README.md --
# Home

[Setup](docs/setup.md#install-it), [use](docs/use.md#first-steps) and [both](docs/setup.md#old-name).
Again: [setup](https://github.com/octo/handbook/blob/main/docs/setup.md).
-- CLAUDE.md --
The parser is in ` + "`src/parser/` and `src/parser/read.go`.\nRun `npm run check`." + `
-- .dreamcheck.yml --
repository: octo/handbook
-- mkdocs.yml --
site_name: Handbook
nav:
  - Setup: "setup.md"   # first
  - use.md
-- docs/setup.md --
# Setup

## Install it

Download the archive, and unpack it anywhere on your path.

## Old name

This section keeps its text, whatever it is called.
-- docs/use.md --
# Use

## First steps

Start the program.
-- src/parser/read.go --
package parser
-- package.json --
{"scripts": {"check": "eslint ."}}
-- .claude/settings.json --
{ "hooks": {"Stop": [{"hooks": [
	{"type": "command",   "command": "bash \"$CLAUDE_PROJECT_DIR\"/hooks/stop.sh"}
]}]}}
-- hooks/stop.sh --
echo stopping now
`

func TestOnePatchMendsEveryRename(t *testing.T) {
	for _, marker := range []string{"", " | bom crlf"} {
		repo := testrepo.NewGit(t, 9, strings.NewReplacer("README.md --", "README.md"+marker+" --", "CLAUDE.md --", "CLAUDE.md"+marker+" --").Replace(project))
		edit := func(name, old, text string) { repo.Write(name, strings.Replace(repo.Read(name), old, text, 1)) }
		edit("docs/setup.md", "Old name", "New title")
		edit("docs/use.md", "First steps", "Getting started")
		edit("package.json", "check", "lint")
		repo.Move("docs/setup.md", "docs/guide/install.md").Move("src/parser", "src/syntax").Move("hooks/stop.sh", "tools/on-stop.sh").Commit("rename")
		settings := strings.Replace(repo.Read(".claude/settings.json"), "hooks/stop.sh", "tools/on-stop.sh", 1)

		r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD^"})
		if r.Counts.Errors != 9 {
			t.Errorf("before: %q", checktest.Lines(r.Findings))
		}
		applyPatch(t, repo, r)
		checktest.Want(t, checktest.Run(t, repo.Dir).Listing(checks.Warn).Findings)
		if repo.Read(".claude/settings.json") != settings || !strings.Contains(repo.Read("mkdocs.yml"), `  - Setup: "guide/install.md"   # first`) ||
			!strings.Contains(repo.Read("README.md"), "[both](docs/guide/install.md#new-title)") {
			t.Errorf("the patch is:\n%s", format.Patch(r))
		}
	}
}

func TestFixesNeedOneReading(t *testing.T) {
	const others = "-- docs/a.md --\n# 3. Set up\n## Q & A\n## Twice\n## Twice\n## 2024 plans\n-- docs/deep/README.md --\n-- top.md --\n-- both.md --\n-- docs/both.md --\n-- README.md --\n"
	for written, want := range map[string]string{
		"[a](../../a.md#set-up)": "[a](../../a.md#3-set-up)", "[a](../../a.md#Q&A)": "[a](../../a.md#q--a)",
		"[a](../../a.md#twice!)": "", "[a](../../a.md#2023-plans)": "", "[a](../../a.md#set-ups)": "",
		"[a](../top.md)": "[a](../../../top.md)", "[a](../../../../top.md)": "[a](../../../top.md)", "[a](../a.md#setup)": "[a](../../a.md#3-set-up)",
		"[a](../both.md)": "", "[a](../../README.md)": "", "[a](../tops.md)": "",
		"[a]((https://example.com/a))": "[a](https://example.com/a)", "[a](team@example.com)": "[a](mailto:team@example.com)",
		"[a](example.com/a)": "[a](https://example.com/a)", "[a](notes.org)": "",
		"---\ntitle: Use when: x\n---": "---\ntitle: \"Use when: x\"\n---", "---\ntitle: A \"b\": it's\n---": "---\ntitle: 'A \"b\": it''s'\n---",
		"---\ntitle: a: b # note\n---": "", "---\ntitle: A date: 2026\n---": "",
	} {
		repo := testrepo.NewGit(t, 9, others+"-- docs/deep/er/page.md --\n"+written+"\n")
		applyPatch(t, repo, checktest.Run(t, repo.Dir))
		if got := strings.TrimSpace(repo.Read("docs/deep/er/page.md")); got != cmp.Or(want, written) {
			t.Errorf("%q became %q", written, got)
		}
	}
}

func TestAReplacedSectionIsNoRename(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- a.md --\n# A\n[here](#install-on-linux)\n## Install on Linux\nUse apt.\n")
	repo.Add("-- a.md --\n# A\n[here](#install-on-linux)\n## Install on Windows\nUse winget.\n").Commit("replace")
	if r := checktest.Run(t, repo.Dir, "broken-refs"); len(r.Findings) != 1 || r.Findings[0].Fixable {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestAFixThatFailsItsTrialIsNotOffered(t *testing.T) {
	// With its quotes, the skill's description would show that its name is wrong.
	repo := testrepo.New(t, "-- .github/skills/a/SKILL.md --\n---\nname: B\ndescription: Use when: x\n---\n-- README.md --\n[a](team@example.com)\n")
	for _, ids := range [][]string{nil, {"frontmatter", "broken-refs"}} {
		r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Checks: ids, ForPatch: true})
		if mendable := r.Mendable(); len(mendable) != 1 || mendable[0].Path != "README.md" {
			t.Errorf("%q offer %q", ids, checktest.Lines(mendable))
		}
	}
}

func TestAPatchQuotesNoSecret(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- .mcp.json --\n{\"mcpServers\": {\"a\": {\"command\": \"node\", \"args\": [\"s/a.js\",\n\"SECRET\"]}}}\n-- s/a.js --\nserve()\n"+
		"-- wide.md | utf16 --\n[a](s/a.js)\n")
	repo.Move("s/a.js", "s/b.js").Commit("rename")
	r := checktest.Run(t, repo.Dir)
	if data, _ := r.JSON(); strings.Contains(string(data), "SECRET") || format.Patch(r) != "" || !strings.Contains(format.LeftOutOfPatch(r), "2 findings") {
		t.Errorf("the report is %s", data)
	}
	checktest.Repair(t, repo.Dir)
	checktest.Want(t, checktest.Run(t, repo.Dir).Listing(checks.Warn).Findings)
}

func TestFixesInSARIFStartAtTheRoot(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- docs/a.md --\n😀 [a](team@example.com)\n")
	r := checktest.Run(t, filepath.Join(repo.Dir, "docs"), "broken-refs")
	data, err := format.SARIF(r, format.SARIFOptions{})
	var compact bytes.Buffer
	if err = errors.Join(err, json.Compact(&compact, data)); err != nil || !strings.Contains(compact.String(), `"artifactChanges":[{"artifactLocation":{"uri":"docs/a.md"},"replacements":[{`+
		`"deletedRegion":{"startLine":1,"startColumn":8,"endLine":1,"endColumn":24},"insertedContent":{"text":"mailto:team@example.com"}}]`) {
		t.Errorf("%v: %s", err, &compact)
	}
	if applyPatch(t, repo, r); repo.Read("docs/a.md") != "😀 [a](mailto:team@example.com)\n" {
		t.Errorf("got %q", repo.Read("docs/a.md"))
	}
}

func TestFixingAddsNoFindingAndSettles(t *testing.T) {
	faults := func(r *report.Report) map[string]int {
		counts := map[string]int{}
		for _, f := range r.Findings {
			for level := checks.Info; level <= f.Severity; level++ {
				counts[f.Check+" "+f.Path+" "+level.String()]++
			}
		}
		return counts
	}
	patched := 0
	for seed := range uint64(12) {
		m := mutator{testrepo.NewGit(t, 9, "-- mkdocs.yml --\ndocs_dir: site/docs\n"), rand.New(rand.NewPCG(seed, 22))}
		for _, steps := range []int{40, 8, 8} {
			m.change(steps)
			m.Commit("change")
		}
		before := checktest.Run(t, m.Dir)
		wantNoMore := func(how string) {
			for key, n := range faults(checktest.Run(t, m.Dir)) {
				if n > faults(before)[key] {
					t.Errorf("seed %d: %s brought %s", seed, how, key)
				}
			}
		}
		patched += len(before.Mendable())
		applyPatch(t, m.Repo, before)
		wantNoMore("the patch")
		m.Git("checkout", "--quiet", ".")
		checktest.Repair(t, m.Dir)
		wantNoMore("--fix")
		if again := checktest.Repair(t, m.Dir); len(again.Changes) > 0 {
			t.Errorf("seed %d: a second run changes\n%s", seed, again.Diff())
		}
	}
	if patched < 12 {
		t.Errorf("only %d fixes were tried", patched)
	}
}

func TestASplitFolderIsNoRename(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[code](old)\n-- old/a.go --\none\n-- old/b.go --\ntwo\n-- old/c.go --\nthree\n")
	repo.Move("old/a.go", "left/a.go").Move("old/b.go", "left/b.go").Move("old/c.go", "right/c.go").Remove("old").Commit("split")
	if r := checktest.Run(t, repo.Dir, "broken-refs"); len(r.Findings) != 1 || r.Findings[0].Fixable {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestALaterLinkMayMeanANamesake(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- early.md --\n[code](src/state.ts)\n-- src/state.ts --\nthe first state\n")
	repo.Move("src/state.ts", "src/client.ts").Commit("rename")
	repo.Add("-- late.md --\n[code](src/state.ts)\n-- src/tree/state.ts --\nanother one\n").Commit("add")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Mendable(), "error broken-refs early.md:1")
}

// The branch's own commits show a dead path that the base does not, since the file came and went between the two.
func TestAFixIsTriedAgainstTheSameBase(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[Setup](setup.md)\n-- setup.md --\nHow to set it up.\n-- main.go --\n")
	repo.Add("-- src/draft.go --\npackage draft\n-- guide.md --\nSee `src/draft.go`.\n").Commit("draft")
	repo.Remove("src").Move("setup.md", "install.md").Commit("tidy")
	r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~2", Checks: []string{"broken-refs", "code"}})
	if len(r.Findings) != 1 || len(r.Findings[0].Edits) != 1 || r.Findings[0].Edits[0].Text != "install.md" {
		t.Errorf("got %+v", r.Findings)
	}
}
