package manual_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/checktest"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/manual"
	"github.com/dreamcheck/dreamcheck/internal/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func TestExamples(t *testing.T) {
	for _, suite := range dream.Suites() {
		for _, c := range suite.Checks {
			t.Run(c.ID, func(t *testing.T) {
				for want, files := range map[report.State][]checks.ExampleFile{report.Failed: c.Manual.Fires, report.Passed: c.Manual.Quiet} {
					repo := testrepo.New(t, "").At(365)
					for _, f := range files {
						repo.Write(f.Path, f.Content)
					}
					r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Checks: []string{c.ID}, Getenv: func(name string) string {
						return map[string]string{"FIGMA_TOKEN": "set"}[name]
					}})
					if got := checktest.Check(t, r, c.ID); got.State != want {
						t.Errorf("it %s, want %s: %s %q", got.State, want, got.Reason, checktest.Lines(r.Findings))
					}
				}
			})
		}
	}
}

func TestChecksPage(t *testing.T) {
	const name, marker = "../../docs/checks.md", "<!-- The rest is generated from checks/*/docs. -->\n"
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	opening, _, _ := strings.Cut(string(page), marker)
	checktest.Golden(t, name, opening+marker+"\n"+manual.Page(dream.Suites()))
}
