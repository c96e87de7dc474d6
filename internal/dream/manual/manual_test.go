package manual_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/manual"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

func runExample(t *testing.T, id string, files []checks.ExampleFile, save func(checks.ExampleFile) (name, content string)) *report.Report {
	repo := testrepo.New(t, "").At(365)
	for _, f := range files {
		if f.Path == checks.Later {
			checktest.CommitAndChange(repo, strings.Split(f.Content, "\n"))
		} else {
			repo.Write(save(f))
		}
	}
	return checktest.RunWith(t, dream.Options{Dir: repo.Dir, Checks: []string{id}, Getenv: func(name string) string {
		return map[string]string{"FIGMA_TOKEN": "set"}[name]
	}})
}

func asWritten(f checks.ExampleFile) (name, content string) { return f.Path, f.Content }

func TestExamples(t *testing.T) {
	for _, suite := range dream.Suites() {
		for _, c := range suite.Checks {
			t.Run(c.ID, func(t *testing.T) {
				for want, files := range map[report.State][]checks.ExampleFile{report.Failed: c.Manual.Fires, report.Passed: c.Manual.Quiet} {
					r := runExample(t, c.ID, files, asWritten)
					if got := checktest.Check(t, r, c.ID); got.State != want {
						t.Errorf("it %s, want %s: %s %q", got.State, want, got.Reason, checktest.Lines(r.Findings))
					}
				}
			})
		}
	}
}

func TestExamplesGiveTheSameInEveryForm(t *testing.T) {
	for _, suite := range dream.Suites() {
		for _, c := range suite.Checks {
			t.Run(c.ID, func(t *testing.T) {
				t.Parallel()
				for _, files := range [][]checks.ExampleFile{c.Manual.Fires, c.Manual.Quiet} {
					want := checktest.Lines(runExample(t, c.ID, files, asWritten).Findings)
					for _, form := range checktest.Forms() {
						r := runExample(t, c.ID, files, func(f checks.ExampleFile) (name, content string) { return checktest.InForm(form, f.Path, f.Content) })
						if got := checktest.Lines(r.Findings); !slices.Equal(got, want) {
							t.Errorf("%s:\ngot  %q\nwant %q", form, got, want)
						}
					}
				}
			})
		}
	}
}

func TestGeneratedPages(t *testing.T) {
	for name, generated := range map[string]string{"checks.md": "\n" + manual.Page(dream.Suites()), "hosts.md": manual.Hosts()} {
		name = "../../../docs/" + name
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		opening := regexp.MustCompile(`(?s)^.*?<!-- The rest is generated .*?-->\n`).Find(page)
		checktest.Golden(t, name, string(opening)+generated)
	}
}
