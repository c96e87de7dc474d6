//go:build unix

package main

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestGeneratorIsSeeded(t *testing.T) {
	head := func(seed uint64, shape string) (string, *testrepo.Repo) {
		repo := testrepo.New(t, "")
		if err := generate(repo.Dir, 60, shape, seed); err != nil {
			t.Fatal(err)
		}
		return repo.Git("rev-parse", "HEAD"), repo
	}
	first, repo := head(1, ordinary)
	again, _ := head(1, ordinary)
	if other, _ := head(2, ordinary); first != again || first == other {
		t.Errorf("commits %s, %s and %s", first, again, other)
	}
	if r := checktest.Run(t, repo.Dir); r.Counts.Files != 60 || repo.Git("rev-list", "--count", "HEAD") != "10" {
		t.Errorf("%d files", r.Counts.Files)
	}
	_, repo = head(1, identical)
	if findings := checktest.Run(t, repo.Dir, "duplicates").Findings; len(findings) != 1 || len(findings[0].Related) != 59 {
		t.Errorf("identical files give %q", checktest.Lines(findings))
	}
}

func TestEachShapeReachesItsCheck(t *testing.T) {
	for shape, check := range map[string]string{"skills": "agents/dead-path", "packages": "agents/dead-command", "mentions": "code/dead-name", "commits": "broken-refs"} {
		dir := t.TempDir()
		if err := generate(dir, 20, shape, 1); err != nil {
			t.Fatal(err)
		}
		if len(checktest.Run(t, dir, check).Findings) == 0 {
			t.Errorf("%s gives no finding of %s", shape, check)
		}
	}
}
