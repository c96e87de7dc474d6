package fix_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func repair(t *testing.T, repo *testrepo.Repo, ids ...string) *fix.Plan {
	t.Helper()
	return checktest.Repair(t, repo.Dir, ids...)
}

func contents(t *testing.T, repo *testrepo.Repo) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(repo.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			files[name] = repo.Read(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantFiles(t *testing.T, repo *testrepo.Repo, archive string) {
	t.Helper()
	if got, want := contents(t, repo), contents(t, testrepo.New(t, archive)); !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestRenameKeepsEveryOtherByte(t *testing.T) {
	repo := testrepo.NewGit(t, 2, `
-- README.md | bom crlf --
[a](./docs/guide.md#top "Title")  [b][r] [c][r] <a href="/docs/guide.md?plain=1">é</a>

[r]: <docs/guide.md>
-- docs/wide.md | utf16 --
é [a](guide.md) [similar](guid.md)
-- docs/legacy.md | cp1252 --
é [a](Wide.md) [b](..\README.md)
-- docs/guide.md --
[home](../README.md) [self](#top) ![pic](pic.png)
-- docs/pic.png --
`)
	if err := os.Chmod(repo.Path("README.md"), 0o751); err != nil {
		t.Fatal(err)
	}
	repo.Move("docs/guide.md", "manual/a/new guide.md").Commit("move")
	repair(t, repo)
	wantFiles(t, repo, `
-- README.md | bom crlf --
[a](./manual/a/new%20guide.md#top "Title")  [b][r] [c][r] <a href="/manual/a/new%20guide.md?plain=1">é</a>

[r]: <manual/a/new%20guide.md>
-- docs/wide.md | utf16 --
é [a](../manual/a/new%20guide.md) [similar](guid.md)
-- docs/legacy.md | cp1252 --
é [a](wide.md) [b](../README.md)
-- manual/a/new guide.md --
[home](../../README.md) [self](#top) ![pic](../../docs/pic.png)
-- docs/pic.png --
`)
	if info, _ := os.Stat(repo.Path("README.md")); info.Mode().Perm() != 0o751 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestNamesAndDates(t *testing.T) {
	const untouched = `
-- .wiki/SCHEMA.md --
-- 01-a/Taken Name.md --
-- 01-a/taken-name.md --
-- 01-a/Cited Name.md --
-- run.sh --
cat "01-a/Cited Name.md"
`
	repo := testrepo.New(t, untouched+`-- 01-a/context.md --
[a](Price%20List.md#x) [b](price%20list.md) [[Price List|prices]] {{cite: optimal://nodes/a/Price%20List.md}}
-- 01-a/Price List.md --
# X
-- 01-a/signals/2026-05-02-deal.MD | crlf --
---
title: Deal
---
-- 01-a/signals/2026-05-03-bare.md --
Text
`)
	if plan := repair(t, repo, "knowledge", "naming"); len(plan.Declined) != 1 || !strings.Contains(plan.Declined[0], "run.sh cites its name") {
		t.Errorf("declined: %q", plan.Declined)
	}
	wantFiles(t, repo, untouched+`-- 01-a/context.md --
[a](price-list.md#x) [b](price-list.md) [[price-list|prices]] {{cite: optimal://nodes/01-a/price-list.md}}
-- 01-a/price-list.md --
# X
-- 01-a/signals/2026-05-02-deal.md | crlf --
---
title: Deal
date: 2026-05-02
---
-- 01-a/signals/2026-05-03-bare.md --
---
date: 2026-05-03
---
Text
`)
}

func TestFixingTwiceEqualsOnceAndBreaksNothing(t *testing.T) {
	changes := 0
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 2))
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		place := func(n int) string {
			return path.Join(pick(".", "docs", "docs/deep", "01-node", "01-node/signals"), fmt.Sprintf(pick("note-%d.md", "Note %d.md", "note_%d.MD", "2026-01-02-note-%d.md", "note (%d).md"), n))
		}
		var names []string
		for n := range 12 {
			names = append(names, place(n))
		}
		repo := testrepo.NewGit(t, 3, "-- 01-node/context.md --\n")
		for n, name := range names {
			text := fmt.Sprintf("# Top\n\nThis is the text of note %d, which is like no other: %x\n", n, random.Uint64())
			for range 4 {
				target := pick(names...)
				rel := workspace.Relative(path.Dir(name), target)
				written := (&url.URL{Path: pick(rel, rel, rel, "/"+target, target, strings.ToUpper(rel), "gone.md")}).EscapedPath()
				text += fmt.Sprintf(pick("[a](<%s>)\n", "[a](<%s#top>)\n", "<a href=\"%s\">a</a>\n"), written)
			}
			repo.Write(name+pick("", " | crlf", " | bom", " | utf16"), text)
		}
		repo.Commit("write")
		for n := range 3 {
			repo.Move(names[n], place(n)).Commit("move")
		}
		broken := func() int { return len(checktest.Run(t, repo.Dir, "broken-refs").Findings) }
		before := broken()
		changes += len(repair(t, repo, "knowledge", "naming").Changes)
		once := contents(t, repo)
		if after := broken(); after > before || len(once) != len(names)+1 {
			t.Errorf("seed %d: %d broken references became %d, in %d files", seed, before, after, len(once))
		}
		if plan := repair(t, repo, "knowledge", "naming"); !maps.Equal(once, contents(t, repo)) {
			t.Errorf("seed %d: the second fix changed:\n%s", seed, plan.Diff())
		}
	}
	if changes < 100 {
		t.Errorf("only %d files were changed in all", changes)
	}
}

func TestADiffKeepsANameOnItsLine(t *testing.T) {
	const name = "x\n::error::\"forged.md"
	repo := testrepo.NewGit(t, 1, "-- a.md --\n")
	repo.Write(name, "[c](A.md)\n")
	plan, err := checktest.Open(t, dream.Options{Dir: repo.Dir}).Repair()
	if err != nil || strings.Contains(plan.Diff(), "\n::") {
		t.Fatalf("got %v and\n%s", err, plan.Diff())
	}
	repo.Write("fix.diff", plan.Diff())
	if repo.Git("apply", "fix.diff"); repo.Read(name) != "[c](a.md)\n" {
		t.Errorf("the diff gives %q", repo.Read(name))
	}
}

func TestLoneCRsStay(t *testing.T) {
	repo := testrepo.New(t, "-- a.md --\n-- b.md | cr --\n# B\n[c](A.md)\n")
	if repair(t, repo); repo.Read("b.md") != "# B\r[c](a.md)\r" {
		t.Errorf("got %q", repo.Read("b.md"))
	}
}
