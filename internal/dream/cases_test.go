package dream_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// The cases are faults of kinds that people reported in public. Each lists the places of its warnings and errors.
func TestReportedCases(t *testing.T) {
	names, _ := filepath.Glob("testdata/cases/*/*.txtar")
	if len(names) == 0 {
		t.Fatal("there are no cases")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			repo := testrepo.NewGit(t, 1, "")
			var got, want []string
			for _, f := range archive.Files {
				switch f.Name {
				case "want":
					want = strings.Fields(string(f.Data))
				case "remote":
					repo.Git("remote", "add", "origin", strings.TrimSpace(string(f.Data)))
				default:
					repo.Write(f.Name, string(f.Data))
				}
			}
			repo.Commit("case")
			findings := checktest.Run(t, repo.Dir).Findings
			for _, f := range findings {
				if f.Severity > checks.Info && !strings.HasPrefix(f.Check, "pulse/") {
					got = append(got, f.Place())
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("want %q, got %q", want, checktest.Lines(findings))
			}
		})
	}
}
