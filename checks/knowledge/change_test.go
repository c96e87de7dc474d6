package knowledge_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestAChangeAnswersForTheGapsThatItMakesInAnIndex(t *testing.T) {
	const files = "-- book.toml --\n-- src/SUMMARY.md --\n[a](a.md) [b](b.md)\n-- src/a.md --\n-- src/b.md --\n" +
		"-- s/INDEX.md --\na.md b.md c.md d.md\n-- s/a.md --\n-- s/b.md --\n-- s/c.md --\n-- s/d.md --\n-- s/old.md --\nUnlisted.\n-- drafts/e.md --\nA page.\n"
	for name, c := range map[string]struct {
		change func(*testrepo.Repo)
		want   []string
	}{
		"an entry goes":          {func(r *testrepo.Repo) { r.Write("src/SUMMARY.md", "[a](a.md)\n") }, []string{"error index-drift src/b.md"}},
		"a page moves beside it": {func(r *testrepo.Repo) { r.Move("drafts/e.md", "s/e.md") }, []string{"warn index-drift s/e.md"}},
		"its folder is renamed":  {change: func(r *testrepo.Repo) { r.Move("s", "manual") }},
	} {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.NewGit(t, 9, files)
			c.change(repo)
			r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"index-drift"}})
			checktest.Want(t, r.NewFirst()[:r.Comparison.New], c.want...)
		})
	}
}
