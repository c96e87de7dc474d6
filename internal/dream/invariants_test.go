package dream_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// The four invariants of the verdict, each over seeded repositories.

// mutator makes random changes to a repository whose files refer to each other in every way that a check reads.
type mutator struct {
	*testrepo.Repo
	random *rand.Rand
}

func (m mutator) pick(choices ...string) string { return choices[m.random.IntN(len(choices))] }

func (m mutator) name() string {
	return m.pick("README.md", "CLAUDE.md", "docs/a.md", "docs/b.md", "docs/deep/c.md", "site/docs/index.md", "site/docs/guide/a.md", "site/docs/guide/b.md",
		"vault/A.md", "vault/B.md", "plans/a.md", "archive/a.md", "templates/a.md", "examples/a.md", ".claude/agents/a.md", "skills/s/SKILL.md",
		"skills/s/references/a.md", "src/a.go", "scripts/a.sh")
}

func (m mutator) text(name string) string {
	text := m.pick("", "", "---\na: b: c\n---\n", "---\nname: s\ndescription: d\n---\n") + words(strings.ReplaceAll(name, "/", "")) + m.pick("", "## Part\n", "## Other\n")
	for range 4 {
		other := m.name()
		relative := workspace.Relative(path.Dir(name), other)
		text += "\n" + m.pick("[a]("+relative+")", "[a]("+relative+"#part)", "[a]("+relative+") (coming soon)", "[a]("+other+")", "[a](../../../../a.md)", "[a](/guide/a/)",
			"[["+m.pick("A", "B", "A#Part")+"]]", "See `"+other+"`.", "@"+relative, "Run `make "+m.pick("a", "b")+"`.") + "\n"
	}
	return text
}

// change leaves its work uncommitted.
func (m mutator) change(steps int) {
	for range steps {
		m.Time = m.Time.Add(time.Second) // or git would overlook an edit that keeps a file's size
		name := m.name()
		_, err := os.Stat(m.Path(name))
		switch action := m.random.IntN(6); {
		case err != nil || action < 2:
			m.Write(name, m.text(name))
		case action == 2:
			m.Move(name, m.pick("moved/", "docs/")+m.pick("x", "y")+path.Ext(name))
		case action == 3:
			m.Write("Makefile", m.pick("a:\n", "b:\n"))
			m.Write(".claude/settings.json", `{"hooks": [{"command": "sh scripts/a.sh`+m.pick("", " || true")+`"}]}`)
		default:
			m.Remove(name)
		}
	}
}

// eachRepository runs a test on repositories of three commits and some uncommitted work.
func eachRepository(t *testing.T, test func(*testing.T, mutator)) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := mutator{testrepo.NewGit(t, 9, "-- site/mkdocs.yml --\n-- vault/.obsidian/app.json --\n-- Makefile --\na:\n"), rand.New(rand.NewPCG(seed, 18))}
			for range 3 {
				m.change(14)
				m.Commit("step")
			}
			m.change(6)
			test(t, m)
		})
	}
}

// verdicts holds the level of each finding, by its fingerprint, but for the checks whose subject is time.
func verdicts(t *testing.T, dir string) map[string]report.Finding {
	found := map[string]report.Finding{}
	for _, f := range checktest.Run(t, dir).Findings {
		if f.Check != "stale" {
			found[f.Fingerprint] = f
		}
	}
	if len(found) < 5 {
		t.Fatalf("only %d findings", len(found))
	}
	return found
}

// wantAtMost fails for each finding of got that is graver than in limit, or is not there.
func wantAtMost(t *testing.T, what string, got, limit map[string]report.Finding) {
	t.Helper()
	for id, f := range got {
		if f.Severity > limit[id].Severity {
			t.Errorf("%s: %s, against %s", what, checktest.Lines([]report.Finding{f}), limit[id].Severity)
		}
	}
}

func TestCommittingChangesNoVerdict(t *testing.T) {
	eachRepository(t, func(t *testing.T, m mutator) {
		before := verdicts(t, m.Dir)
		for _, commit := range []string{"the work", "nothing"} {
			m.Commit(commit)
			after := verdicts(t, m.Dir)
			wantAtMost(t, "after committing "+commit, after, before)
			wantAtMost(t, "before committing "+commit, before, after)
		}
	})
}

func TestUnrelatedWorkChangesNoVerdict(t *testing.T) {
	eachRepository(t, func(t *testing.T, m mutator) {
		before, index := verdicts(t, m.Dir), "# Index\n"
		for _, f := range before {
			if _, err := os.Stat(m.Path(f.Path)); err == nil {
				index += "[a](" + f.Path + ")\n"
			}
		}
		m.Write("LINKS.md", index)
		for i := range 70 {
			if m.Write(fmt.Sprintf("more/%d.md", i), words(fmt.Sprintf("w%dx", i))); i < 22 {
				m.Commit("more")
			}
		}
		after := verdicts(t, m.Dir)
		for id, f := range before {
			if after[id].Severity != f.Severity && f.Check != "orphans" { // the index has mended those
				t.Errorf("%s became %s", checktest.Lines([]report.Finding{f}), after[id].Severity)
			}
		}
	})
}

func TestLessHistoryRaisesNoVerdict(t *testing.T) {
	eachRepository(t, func(t *testing.T, m mutator) {
		m.Commit("work")
		full, two, one := verdicts(t, m.Dir), verdicts(t, m.Clone("--depth=2").Dir), verdicts(t, m.Clone("--depth=1").Dir)
		wantAtMost(t, "at depth 2", two, full)
		wantAtMost(t, "at depth 1", one, two)
		wantAtMost(t, "outside git", verdicts(t, m.Clone().Remove(".git").Dir), one)
	})
}

func TestWhatWorkedInTheBaseAndIsDeadIsAnError(t *testing.T) {
	var broken atomic.Int32
	t.Cleanup(func() {
		if broken.Load() < 20 {
			t.Errorf("the changes broke only %d references", broken.Load())
		}
	})
	eachRepository(t, func(t *testing.T, m mutator) {
		m.Commit("base")
		for range 4 { // these touch no reference, so whatever is new has lost its target
			m.Remove(m.name())
		}
		m.Commit("change")
		var first []string
		for _, repo := range []*testrepo.Repo{m.Repo, m.Clone("--depth=2")} {
			var lost []string
			r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~1", Checks: []string{"broken-refs", "agents/missing-target", "agents/dead-path", "agents/dead-command", "code"}})
			for _, f := range r.NewFirst()[:r.Comparison.New] {
				if lost = append(lost, f.Fingerprint); f.Severity != checks.Error && !f.Reason.IsRole() {
					t.Errorf("%s", checktest.Lines([]report.Finding{f}))
				}
			}
			if slices.Sort(lost); repo == m.Repo {
				first = lost
			} else if !slices.Equal(lost, first) {
				t.Errorf("%d are new with all history, and %d at depth 2", len(first), len(lost))
			}
		}
		broken.Add(int32(len(first)))
	})
}
