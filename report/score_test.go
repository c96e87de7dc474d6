package report

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/dreamcheck/dreamcheck/checks"
)

// build makes the report of ten checks that each examined some files.
func build(files int, findings []checks.Finding) *Report {
	suite := &checks.Suite{Name: "s"}
	var results []checks.Result
	for i := range 10 {
		result := checks.Result{Suite: suite, Check: &checks.Check{ID: fmt.Sprint(i)}}
		for n := range files {
			result.Subjects = append(result.Subjects, fmt.Sprint(n))
			for _, f := range findings {
				if f.Check == result.Check.ID && f.Path == fmt.Sprint(n) {
					result.Findings = append(result.Findings, f)
				}
			}
		}
		results = append(results, result)
	}
	r := &Report{}
	r.Add(results, false)
	r.Judge()
	return r
}

func inFiles(check int, severity checks.Severity, files int) []checks.Finding {
	var findings []checks.Finding
	for n := range files {
		findings = append(findings, checks.Finding{Check: fmt.Sprint(check), Severity: severity, Path: fmt.Sprint(n)})
	}
	return findings
}

func TestScoreAndStatus(t *testing.T) {
	specExample := slices.Concat(inFiles(0, checks.Error, 1), inFiles(1, checks.Error, 4), inFiles(2, checks.Error, 1),
		inFiles(3, checks.Warn, 3), inFiles(4, checks.Warn, 2), inFiles(5, checks.Warn, 2), inFiles(6, checks.Warn, 1), inFiles(7, checks.Warn, 8),
		inFiles(8, checks.Info, 12), inFiles(9, checks.Info, 4))
	for _, c := range []struct {
		name     string
		files    int
		findings []checks.Finding
		score    int
		status   Status
	}{
		{"clean", 5, nil, 100, Healthy},
		{"the specification's example", 150, specExample, 78, Attention},
		{"info alone", 1000, inFiles(0, checks.Info, 1), 100, Healthy},
		{"one warning", 1000, inFiles(0, checks.Warn, 1), 99, Healthy},
		{"one error", 1000, inFiles(0, checks.Error, 1), 95, Attention},
		{"four files of four with errors", 4, inFiles(0, checks.Error, 4), 90, Attention},
		{"a tenth of the files", 50, inFiles(0, checks.Error, 5), 95, Attention},
		{"over a tenth", 49, inFiles(0, checks.Error, 5), 94, Critical},
		{"warnings down to 90", 1, slices.Concat(inFiles(0, checks.Warn, 1), inFiles(1, checks.Warn, 1), inFiles(2, checks.Warn, 1), inFiles(3, checks.Warn, 1)), 90, Healthy},
		{"and below", 1, slices.Concat(inFiles(0, checks.Warn, 1), inFiles(1, checks.Warn, 1), inFiles(2, checks.Warn, 1), inFiles(3, checks.Warn, 1), inFiles(4, checks.Warn, 1)), 88, Attention},
	} {
		if r := build(c.files, c.findings); *r.Score != c.score || r.Status != c.status {
			t.Errorf("%s: got %d and %s, want %d and %s", c.name, *r.Score, r.Status, c.score, c.status)
		}
	}
}

func TestRunScoreIsTheWeakestSuites(t *testing.T) {
	all := []Check{{Suite: "a", State: Passed, Subjects: 1}, {Suite: "b", State: Failed, Subjects: 2, Failing: 1, Worst: checks.Error}, {Suite: "c", State: Skipped}}
	if score := runScore(all); *score != 25 {
		t.Errorf("got %d", *score)
	}
	if score := runScore(all[2:]); score != nil {
		t.Errorf("a run of nothing scores %d", *score)
	}
}

func TestRemovingAFindingNeverLowersTheScore(t *testing.T) {
	lists := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) checks.Finding {
		return checks.Finding{
			Check: fmt.Sprint(rapid.IntRange(0, 9).Draw(t, "check")), Path: fmt.Sprint(rapid.IntRange(0, 5).Draw(t, "file")),
			Severity: checks.Severity(rapid.IntRange(1, 3).Draw(t, "severity")),
		}
	}), 1, 12)
	for seed := range 300 {
		findings := lists.Example(seed)
		with := *build(6, findings).Score
		for i := range findings {
			if without := *build(6, slices.Delete(slices.Clone(findings), i, i+1)).Score; without < with {
				t.Fatalf("%v scores %d, and %d without finding %d", findings, with, without, i)
			}
		}
	}
}
