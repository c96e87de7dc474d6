package history_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// tangled makes a history of branches that edit, delete and merge, and returns the paths in it.
func tangled(t *testing.T, seed uint64) (*testrepo.Repo, []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	paths := []string{"a.md", "a-b.md", "a/x.md", "a/y/z.md", "b/x.md", "c.md", "never.md"}
	repo := testrepo.NewGit(t, 100, "-- a.md --\n-- a/x.md --\n")
	branches := []string{"main", "left", "right"}
	repo.Git("branch", "left")
	repo.Git("branch", "right")
	for step := range 30 {
		repo.Time = repo.Time.Add(time.Hour)
		repo.Git("checkout", "--quiet", branches[random.IntN(3)])
		switch name := paths[random.IntN(len(paths)-1)]; random.IntN(6) {
		case 0:
			repo.Git("merge", "--quiet", "--strategy=ours", branches[random.IntN(3)])
		case 1, 2:
			other := branches[random.IntN(3)]
			repo.Git("merge", "--quiet", "--no-ff", "--no-commit", "--strategy=ours", other)
			repo.Git("checkout", other, "--", ".")
			repo.Commit("merge")
		default:
			repo.Write(name, fmt.Sprint(step))
			repo.Commit("edit")
		}
	}
	return repo, paths
}

func TestTraceAndMergeBaseAgreeWithGit(t *testing.T) {
	for seed := range uint64(4) {
		repo, paths := tangled(t, seed)
		if seed%2 == 0 {
			repo.Git("gc", "--quiet")
		}
		r := history.Find(repo.Dir)
		head, err := r.Head()
		if err != nil {
			t.Fatal(err)
		}
		touches, err := r.Trace(history.Query{From: head, Paths: paths})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range paths {
			got := ""
			if touch := touches[name]; touch.Outcome != history.Never {
				got = touch.Commit.ID.String()
			}
			if want := repo.Git("log", "-1", "--format=%H", "--", name); got != want {
				t.Errorf("seed %d, %s: got %q, want %q", seed, name, got, want)
			}
		}
		left, _ := r.Resolve("left")
		right, _ := r.Resolve("right")
		if base, err := r.MergeBase(left, right); err != nil || base.ID.String() != repo.Git("merge-base", "left", "right") {
			t.Errorf("seed %d: merge base %v, %v", seed, base, err)
		}
	}
}

func TestResolve(t *testing.T) {
	repo := testrepo.NewGit(t, 3, "-- a --\n")
	second := repo.Commit("second")
	repo.Git("tag", "--annotate", "--message=v1", "v1")
	repo.Commit("third")
	r := history.Find(repo.Dir)
	for _, revision := range []string{"HEAD", "@", "main", "HEAD~1", "HEAD^", "HEAD^^", "main~2", "HEAD^0", "v1", "v1~", second, second[:7]} {
		if c, err := r.Resolve(revision); err != nil || c.ID.String() != repo.Git("rev-parse", revision+"^{commit}") {
			t.Errorf("%s: got %v, %v", revision, c, err)
		}
	}
	for _, revision := range []string{"", "nope", "HEAD~9", "HEAD^2", "../config"} {
		if _, err := r.Resolve(revision); err == nil {
			t.Errorf("%q resolved", revision)
		}
	}
}

func TestShallowCloneHidesDates(t *testing.T) {
	repo := testrepo.NewGit(t, 3, "-- old.md --\n")
	repo.Commit("second")
	repo.Add("-- new.md --\nnew\n").Commit("third")
	r := history.Find(repo.Clone("--depth=2").Dir)
	head, _ := r.Head()
	touches, err := r.Trace(history.Query{From: head, Paths: []string{"old.md", "new.md"}})
	if err != nil || touches["old.md"].Outcome != history.Hidden || touches["new.md"].Outcome != history.Found {
		t.Errorf("got %v, %v", touches, err)
	}
}

func TestPassingOverVisitsEarlierChangesAsGitFindsThem(t *testing.T) {
	repeats := 0
	for seed := range uint64(3) {
		repo, paths := tangled(t, seed)
		r := history.Find(repo.Dir)
		head, err := r.Head()
		if err != nil {
			t.Fatal(err)
		}
		from, visits := map[string]string{}, 0
		_, err = r.Trace(history.Query{From: head, Paths: paths, PassOver: func(name string, c *history.Commit) bool {
			if want := repo.Git("log", "-1", "--format=%H", cmp.Or(from[name], "HEAD"), "--", name); c.ID.String() != want {
				t.Errorf("seed %d, %s: got %s, want %q", seed, name, c.ID, want)
			}
			from[name], visits = c.Parents[0].String(), visits+1
			return true
		}})
		if err != nil {
			t.Fatal(err)
		}
		repeats += visits - len(from)
	}
	if repeats == 0 {
		t.Error("no path was visited twice")
	}
}
