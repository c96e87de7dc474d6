package knowledge_test

import (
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

func TestDraftsAndRedirectsAreNoDuplicates(t *testing.T) {
	const text = "One two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty and more.\n"
	for head, want := range map[string]int{"": 1, "---\ndraft: true\n---\n": 0, `<meta http-equiv="refresh" content="0; url=/a/">` + "\n\n": 0} {
		repo := testrepo.New(t, "-- a.md --\n"+head+text+"-- b.md --\n"+head+text)
		if got := checktest.Run(t, repo.Dir, "duplicates").Findings; len(got) != want {
			t.Errorf("%q: %q", head, checktest.Lines(got))
		}
	}
}

func TestAResourceIsCitedByTheNameThatItDeclares(t *testing.T) {
	repo := testrepo.New(t, "-- skills/a/SKILL.md --\nStart with bake-intake.\n-- skills/a/references/intake.md --\n---\nname: bake-intake\n---\n"+
		"-- skills/a/references/review.md --\n---\nname: bake-review\n---\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "orphans").Findings, "info orphans skills/a/references/review.md")
}

func TestADeadSymlinkDeclaresNoVault(t *testing.T) {
	repo := testrepo.New(t, "-- .obsidian/app.json --\n-- Term.md --\n-- book/One.md --\n[[Term]] [[Gone]]\n-- book/.obsidian | symlink --\n../../.obsidian\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "warn broken-refs book/One.md:1 links to [[Gone]],")
}
