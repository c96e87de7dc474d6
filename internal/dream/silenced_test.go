package dream_test

import (
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func sinceHead(t *testing.T, repo *testrepo.Repo) *report.Report {
	return checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs"}})
}

func TestSilencingIsNoFix(t *testing.T) {
	page := words("a") + "[a](gone.md)\n[b](lost.md)\n"
	for name, c := range map[string]struct {
		files, move, want string
	}{
		"a comment":              {files: "-- docs/a.md --\n<!-- dreamcheck-ignore-file -->\n" + page, want: "2 findings silenced by an ignore comment"},
		"a comment on a new one": {files: "-- b.md --\n[a](new.md) <!-- dreamcheck-ignore -->\n", want: "1 finding silenced by an ignore comment"},
		"an exclusion":           {files: "-- .dreamcheck.yml --\nexclude: [docs]\n-- docs/b.md --\n[a](new.md)\n", want: "3 findings silenced by the configuration"},
		"a level":                {files: "-- .dreamcheck.yml --\nchecks: {broken-refs: info}\n", want: "2 findings silenced by the configuration"},
		"a declared role":        {files: "-- .dreamcheck.yml --\nroles: {foreign: [docs]}\n", want: "2 findings silenced by the configuration"},
		"an attribute":           {files: "-- .gitattributes --\ndocs/** linguist-generated\n", want: "2 findings silenced by .gitattributes"},
		"an ignored target":      {files: "-- .gitignore --\ngone.md\n", want: "1 finding silenced by .gitignore"},
		"a move to the archive":  {move: "archive", want: "2 findings silenced by the role record"},
		"a move to test data":    {move: "testdata", want: "2 findings silenced by the role foreign"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.NewGit(t, 9, "-- README.md --\n-- docs/a.md --\n"+page).Add(c.files)
			if c.move != "" {
				repo.Move("docs", c.move)
			}
			r := sinceHead(t, repo)
			if comment := strings.ReplaceAll(string(format.Markdown(r, format.MarkdownOptions{})), "`", ""); len(r.Comparison.Fixed)+r.Comparison.New > 0 || !strings.Contains(comment, "; "+c.want+"\n") {
				t.Errorf("want %q and nothing else in:\n%s", c.want, comment)
			}
		})
	}
}

func TestANightlyRunCallsNoSilencedFindingFixed(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- a.md --\n[a](gone.md)\n-- b.md --\n[a](gone.md)\n-- c.md --\n[a](gone.md)\n")
	earlier := checktest.Run(t, repo.Dir, "broken-refs")
	repo.Add("-- a.md --\n[a](gone.md) <!-- dreamcheck-ignore -->\n-- .dreamcheck.yml --\nexclude: [b.md]\n-- c.md --\nMended.\n")
	outcome, err := checktest.Open(t, dream.Options{Dir: repo.Dir, Checks: []string{"broken-refs"}}).Run()
	if err != nil {
		t.Fatal(err)
	}
	outcome.CompareDream(earlier)
	checktest.Want(t, outcome.Report.Comparison.Fixed, "error broken-refs c.md:1")
}
