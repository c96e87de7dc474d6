package brokenrefs_test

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

// levels spells each finding as "path severity reason".
func levels(findings []report.Finding) []string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s", f.Path, f.Severity, f.Reason)))
	}
	slices.Sort(lines)
	return lines
}

const everyRow = `-- README.md --
[a](gone.md)
-- plans/a.md --
[a](gone.md)
-- CHANGELOG.md --
[a](gone.md)
-- templates/a.md --
[a](gone.md)
-- dist/a.md --
[a](gone.md)
-- testdata/a.md --
[a](gone.md)
-- .claude/commands/a.md --
[a](README.md)
-- mkdocs.yml --
-- docs/index.md --
## Gone
--8<-- "docs/part/a.md"
-- docs/part/a.md --
[a](#gone)
-- docs/part/b.md --
[a](/part/gone/)
-- outside.md --
[a](../beside/a.md)
-- vault/.obsidian/app.json --
-- vault/a.md --
[[Later]]
-- soon.md --
[a](later.md) (coming soon)
-- quoted.md --
Write "see [the rules](RULES.md)" there.
`

func TestEveryRowOfTheTable(t *testing.T) {
	repo := testrepo.NewGit(t, 9, everyRow)
	want := []string{
		".claude/commands/a.md info lenient-host", "CHANGELOG.md info record", "README.md error", "dist/a.md info copy", "docs/part/a.md info included",
		"docs/part/b.md warn site-build", "outside.md warn outside-repository", "plans/a.md error", "quoted.md warn sample", "soon.md warn note-to-come",
		"templates/a.md info template", "vault/a.md warn note-to-come",
	}
	if got := levels(checktest.Run(t, repo.Dir, "broken-refs").Findings); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestWhatOnceWorkedIsAnErrorLongAfter(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- a/.obsidian/app.json --\n-- a/a.md --\n[[Note]]\n-- a/Note.md --\nText.\n-- b.md --\n[a](later.md) (coming soon)\n-- later.md --\n"+
		"-- c.md --\n[a](out/a.md)\n-- out/a.md --\n-- skills/a/SKILL.md --\n[a](NOTES.md)\n-- skills/a/NOTES.md --\n-- NOTES.md --\n")
	repo.Remove("a/Note.md", "later.md", "out", "skills/a/NOTES.md").Add("-- .gitignore --\nout/\n")
	for range 3 {
		if got := levels(checktest.Run(t, repo.Dir, "broken-refs").Findings); !slices.Equal(got, []string{"a/a.md error", "b.md error", "c.md error", "skills/a/SKILL.md error"}) {
			t.Fatalf("got %q", got)
		}
		repo.Commit("on")
	}
}

func TestTheConfigurationHasTheLastWord(t *testing.T) {
	const files = "-- a.md --\n[a](gone.md)\n-- b.md --\n[a](../beside/a.md)\n-- archive/c.md --\n[a](gone.md)\n-- testdata/d.md --\n[a](gone.md)\n"
	for config, want := range map[string]string{
		"checks: {broken-refs: error}":                     "a.md error, archive/c.md info record, b.md error",
		"checks: {broken-refs: warn}":                      "a.md warn configured, archive/c.md info record, b.md warn outside-repository",
		"roles: {living: [archive, testdata/d.md]}":        "a.md error, archive/c.md error, b.md warn outside-repository, testdata/d.md error",
		"roles: {record: ['*.md'], foreign: [b.md, c.md]}": "a.md info record, testdata/d.md info record",
	} {
		repo := testrepo.NewGit(t, 9, files+"-- .dreamcheck.yml --\n"+config+"\n")
		r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs"}})
		if got := strings.Join(levels(r.Findings), ", "); got != want || r.Comparison.New > 0 {
			t.Errorf("%s: got %s, of which %d are new", config, got, r.Comparison.New)
		}
	}
}
