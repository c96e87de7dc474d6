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
	r.Add(results, false, nil)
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
	specExample := slices.Concat(inFiles(0, checks.Warn, 22), inFiles(1, checks.Error, 6), inFiles(2, checks.Info, 40))
	for _, c := range []struct {
		name     string
		files    int
		findings []checks.Finding
		score    int
		status   Status
	}{
		{"clean", 5, nil, 100, Healthy},
		{"the specification's example", 155, specExample, 78, Attention},
		{"info alone", 40, inFiles(0, checks.Info, 40), 100, Healthy},
		{"one warning", 1000, inFiles(0, checks.Warn, 1), 99, Healthy},
		{"two errors among many files", 1130, inFiles(0, checks.Error, 2), 99, Attention},
		{"one error in a small repository", 1, inFiles(0, checks.Error, 1), 93, Attention},
		{"many errors in one file", 1, slices.Repeat(inFiles(0, checks.Error, 1), 50), 93, Attention},
		{"a tenth of the files", 50, inFiles(0, checks.Error, 5), 70, Attention},
		{"over a tenth", 49, inFiles(0, checks.Error, 5), 69, Critical},
		{"all files", 50, inFiles(0, checks.Error, 50), 0, Critical},
		{"warnings down to 90", 100, inFiles(0, checks.Warn, 10), 90, Healthy},
		{"and below", 100, inFiles(0, checks.Warn, 11), 89, Attention},
	} {
		if r := build(c.files, c.findings); *r.Score != c.score || r.Status != c.status {
			t.Errorf("%s: got %d and %s, want %d and %s", c.name, *r.Score, r.Status, c.score, c.status)
		}
	}
}

func TestRunScoreIsTheWeakestSuites(t *testing.T) {
	result := func(suite string, findings []checks.Finding) checks.Result {
		return checks.Result{Suite: &checks.Suite{Name: suite}, Check: &checks.Check{ID: suite}, Subjects: []string{"0"}, Findings: findings}
	}
	skipped := checks.Result{Suite: &checks.Suite{Name: "c"}, Check: &checks.Check{ID: "c"}, Skipped: "no input"}
	var r, empty Report
	if r.Add([]checks.Result{result("0", inFiles(0, checks.Error, 1)), result("1", nil), skipped}, false, nil); *r.Score != 93 || *r.Suites[1].Score != 100 {
		t.Errorf("got %d", *r.Score)
	}
	if empty.Add([]checks.Result{skipped}, false, nil); empty.Score != nil {
		t.Errorf("a run of nothing scores %d", *empty.Score)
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
