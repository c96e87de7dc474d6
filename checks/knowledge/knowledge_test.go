package knowledge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestArchives(t *testing.T) { checktest.Archives(t, "testdata/*.txtar") }

// The cases are inputs of kinds that broke other checkers. Each must give the same result in and outside git.
func TestCases(t *testing.T) {
	names, _ := filepath.Glob("testdata/cases/*.txtar")
	if len(names) != 20 {
		t.Fatalf("found %d cases, want 20", len(names))
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files := txtar.Parse(data).Files
			want := strings.Split(strings.TrimSpace(string(files[0].Data)), "\n")
			slices.Sort(want)
			archive := string(txtar.Format(&txtar.Archive{Files: files[1:]}))
			for _, repo := range []*testrepo.Repo{testrepo.New(t, archive), testrepo.NewGit(t, 1, archive)} {
				var got []string
				for _, f := range checktest.Run(t, repo.Dir, "broken-refs", "frontmatter").Findings {
					if f.Check == "frontmatter" {
						f.Line = 0
					}
					got = append(got, f.Check+" "+f.Place())
				}
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			}
		})
	}
}

func TestUnreadableFileIsNamedAndTheRunGoesOn(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- README.md --\n[a](gone.md)\n-- far/secret.md --\n# Secret\n")
	// Permissions do not stop root, so the file is made unreadable by losing its blob from a sparse checkout.
	blob := repo.Git("rev-parse", "HEAD:far/secret.md")
	repo.Git("sparse-checkout", "set", "nothing")
	repo.Remove(".git/objects/" + blob[:2] + "/" + blob[2:])
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"error broken-refs README.md:1", "warn broken-refs far/secret.md was not checked: git object")
}

func TestSubfolderResolvesAgainstTheRepository(t *testing.T) {
	repo := testrepo.NewGit(t, 1, `
-- README.md --
# Top
[not reported](gone.md)
-- docs/a.md --
[up](../README.md#top) [root](/README.md) [round](../docs/a.md) [gone](../LICENSE)
`)
	r := checktest.Run(t, repo.Path("docs"), "broken-refs")
	checktest.Want(t, r.Findings, "error broken-refs a.md:1 links to ../LICENSE, which does not exist")
	if f := r.Findings[0]; r.Prefix != "docs" || f.Column != 65 || f.EndColumn != 82 {
		t.Errorf("prefix %q, columns %d to %d", r.Prefix, f.Column, f.EndColumn)
	}
}

func TestOutsideNotesAWarningNeedsMoreEvidence(t *testing.T) {
	text := func(letter string) (words string) {
		for i := range 300 {
			words += fmt.Sprintf("%s%d ", letter, i)
		}
		return words
	}
	repo := testrepo.New(t, `
-- README.md --
# Read me
[all](docs/) [tools](tools/)
-- lone.md --
# Linked from nowhere
-- tools/search.md --
Searches the web, and returns the first ten results as text.
-- docs/charter.md --
Content goes here
`)
	repo.Write("docs/setup.md", "# Setup\n"+text("a"))
	repo.Write("docs/install.md", "# Setup\n"+text("a"))
	repo.Write("docs/ipc.md", "# One\n"+text("b"))
	repo.Write("docs/pid.md", "# Two\n"+text("b"))
	want := func(weak string) {
		t.Helper()
		checktest.Want(t, checktest.Run(t, repo.Dir, "orphans", "quality", "duplicates").Findings, weak+" quality docs/charter.md", "warn duplicates docs/install.md",
			weak+" orphans lone.md", weak+" quality tools/search.md", weak+" duplicates docs/ipc.md")
	}
	want("warn")
	for i := range 21 {
		repo.Write(fmt.Sprintf("src/%d.go", i), "")
	}
	want("info")
}

func TestOutsideNotesHabitsAreOnlyInfo(t *testing.T) {
	repo := testrepo.NewGit(t, 200, `
-- README.md --
# Read me
-- PLAN.md --
Status: in progress
-- book/book.toml --
-- book/src/SUMMARY.md --
-- book/src/draft.md --
# Draft
-- .tool/memories/MEMORY.md --
[a](a.md) [b](b.md)
-- .tool/memories/a.md --
-- .tool/memories/b.md --
-- .tool/memories/c.md --
-- notes/bare.md --
# Bare
-- site/hugo.toml --
baseURL = "/"
-- site/content/bare.md --
# Bare
-- votes/a/vote_text.md --
-- votes/b/vote_text.md --
-- votes/c/vote_text.md --
-- votes/c/one-off_text.md --
`)
	for _, name := range []string{"a", "b", "c", "d"} {
		repo.Write("notes/"+name+".md", "---\nglobs: *.ts\n---\n")
		repo.Write("site/content/"+name+".md", "---\ntitle: T\n---\n")
		repo.Write("votes/c/x-"+name+".md", "")
		repo.Write("votes/c/y-"+name+".md", "")
	}
	want := func(weak, book, memory string) {
		t.Helper()
		checktest.Want(t, checktest.Run(t, repo.Dir, "stale", "frontmatter", "index-drift", "naming").Findings,
			weak+" stale PLAN.md", weak+" frontmatter notes/bare.md:1", "warn frontmatter site/content/bare.md:1",
			book+" index-drift book/src/draft.md", memory+" index-drift .tool/memories/c.md", "info naming votes/c/one-off_text.md")
	}
	want("warn", "error", "error")
	for i := range 40 {
		repo.Write(fmt.Sprintf("src/%d.go", i), "")
	}
	want("info", "warn", "info")
}
