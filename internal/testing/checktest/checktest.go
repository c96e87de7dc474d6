// Package checktest runs checks on test repositories, and compares what they find with what is wanted.
package checktest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

// Run checks a folder at the tests' clock. Without ids it runs every check.
func Run(t testing.TB, dir string, ids ...string) *report.Report {
	t.Helper()
	return RunWith(t, dream.Options{Dir: dir, Checks: ids, ForOwner: true})
}

// RunWith is Run with further options.
func RunWith(t testing.TB, options dream.Options) *report.Report {
	t.Helper()
	outcome, err := Open(t, options).Run()
	if err != nil {
		t.Fatal(err)
	}
	if outcome.Crash != nil {
		t.Fatal(outcome.Crash)
	}
	holdToSchema(t, outcome.Report)
	for _, f := range outcome.Report.Findings {
		if isLowered := f.Severity < Check(t, outcome.Report, f.Check).Severity; isLowered != (f.Reason != "") {
			t.Errorf("%s has the reason %q", Lines([]report.Finding{f}), f.Reason)
		}
	}
	return outcome.Report
}

// Open opens a folder until the test ends.
func Open(t testing.TB, options dream.Options) *dream.Dream {
	t.Helper()
	if options.Now.IsZero() {
		options.Now = testrepo.Now()
	}
	d, err := dream.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

// Repair fixes a folder as --fix does.
func Repair(t testing.TB, dir string, ids ...string) *fix.Plan {
	t.Helper()
	plan, err := Open(t, dream.Options{Dir: dir, Checks: ids}).Repair()
	if err == nil {
		_, err = plan.Apply(t.Context(), dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// Lines spells each finding as "severity check path:line message".
func Lines(findings []report.Finding) []string {
	lines := make([]string, len(findings))
	for i, f := range findings {
		lines[i] = strings.Join(strings.Fields(fmt.Sprintf("%s %s %s %s", f.Severity, f.Check, f.Place(), f.Message)), " ")
	}
	return lines
}

// Want fails the test unless the findings are exactly those wanted, in the spelling of Lines.
// A wanted line may stop early, after any whole word.
func Want(t testing.TB, findings []report.Finding, want ...string) {
	t.Helper()
	got := Lines(findings)
	for _, line := range want {
		if i := slices.IndexFunc(got, func(g string) bool { return g == line || strings.HasPrefix(g, line+" ") }); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else {
			t.Errorf("missing:    %s", line)
		}
	}
	for _, line := range got {
		t.Errorf("unexpected: %s", line)
	}
}

// Check returns one check's summary.
func Check(t testing.TB, r *report.Report, id string) report.Check {
	t.Helper()
	i := slices.IndexFunc(r.Checks, func(c report.Check) bool { return c.ID == id })
	if i < 0 {
		t.Fatalf("the report has no check %s", id)
	}
	return r.Checks[i]
}

// Archives runs each txtar file that matches a pattern as a subtest. The section "checks" lists the checks to
// run, and "want" the findings as for Want. A section "commit N" commits the files so far, N days before the
// clock; its lines "mv A B" and "rm A" then start the next commit. The other sections are files.
func Archives(t *testing.T, pattern string) {
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no archive matches %s: %v", pattern, err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range append(Forms(), "") {
			t.Run(strings.TrimSpace(strings.TrimSuffix(filepath.Base(name), ".txtar")+" "+form), func(t *testing.T) {
				t.Parallel()
				runArchive(t, txtar.Parse(data), form)
			})
		}
	}
}

func runArchive(t *testing.T, archive *txtar.Archive, form string) {
	repo := testrepo.New(t, "")
	var ids, want []string
	for _, f := range archive.Files {
		lines := strings.FieldsFunc(string(f.Data), func(r rune) bool { return r == '\n' })
		switch days, isCommit := strings.CutPrefix(f.Name, "commit "); {
		case f.Name == "checks":
			ids = lines
		case f.Name == "want":
			want = lines
		case isCommit:
			commit(t, repo, days, lines)
		default:
			repo.Write(InForm(form, f.Name, string(f.Data)))
		}
	}
	findings := Run(t, repo.Dir, ids...).Findings
	for i := range findings {
		findings[i].Message = commitID.ReplaceAllString(findings[i].Message, " in COMMIT")
	}
	Want(t, findings, want...)
}

var commitID = regexp.MustCompile(` in [0-9a-f]{7}\b`)

func commit(t *testing.T, repo *testrepo.Repo, days string, changes []string) {
	n, err := strconv.Atoi(days)
	if err != nil {
		t.Fatal(err)
	}
	CommitAndChange(repo.At(n), changes)
}

// CommitAndChange commits a folder's files, and then follows the lines "mv A B" and "rm A".
func CommitAndChange(repo *testrepo.Repo, changes []string) {
	repo.Git("init", "--quiet")
	repo.Commit("step")
	repo.At(1)
	for _, change := range changes {
		if words := strings.Fields(change); strings.HasPrefix(change, "mv ") {
			repo.Move(words[1], words[2])
		} else if len(words) > 1 {
			repo.Remove(words[1:]...)
		}
	}
}

// Golden compares text with a file. With UPDATE_GOLDEN=1 it rewrites the file instead.
func Golden(t testing.TB, name, got string) {
	t.Helper()
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("%s is out of date; UPDATE_GOLDEN=1 rewrites it:\n%s", name, udiff.Unified(name, "got", string(want), got))
	}
}
