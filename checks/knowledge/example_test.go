package knowledge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// text is a body of sixty words that shares no run of three with that of another subject.
func text(subject string) string {
	body := "# " + subject + "\n\n"
	for i := range 30 {
		body += fmt.Sprintf("%s%d fact ", subject, i)
	}
	return body + "\n"
}

func signal(body, more string) string {
	return "---\ntitle: A signal\ngenre: note\ndate: 2026-06-01\n" + more + "---\n" + body
}

// healthyBase is a node knowledge base without a fault.
func healthyBase(t *testing.T) (*testrepo.Repo, map[string]string) {
	files := map[string]string{"02-agency/signals/2026-06-01-deal.md": signal(text("deal"), "routed_to: [money-revenue]\n")}
	files["11-money-revenue/signals/2026-06-01-deal.md"] = signal(text("deal"), "cross_ref_from: agency\n")
	files["09-new-stuff/signals/2026-06-02-lead.md"] = signal(text("lead")+"\n", "routed_to: [agency]\n")
	files["02-agency/signals/2026-06-03-pricing.md"] = signal(text("pricing")+"Follows 2026-06-02-lead.\n", "")
	for _, node := range []string{"02-agency", "05-architect", "09-new-stuff", "11-money-revenue"} {
		files[node+"/context.md"] = "---\ntype: operation\n---\n" + text(node[3:8])
	}
	return testrepo.New(t, "-- .gitignore --\n.optimal/\n"), files
}

func store(repo *testrepo.Repo, files map[string]string, unindexed, unembedded string) {
	sql := "CREATE TABLE contexts (id, path, content); CREATE TABLE vectors (context_id);"
	for name, content := range files {
		if repo.Write(name, content); name != unindexed {
			sql += fullRow(name, content)
		}
	}
	repo.Write(".optimal/index.db | sql", sql+"INSERT INTO vectors SELECT id FROM contexts WHERE path <> '/home/kb/"+unembedded+"';")
}

func TestCleanBaseScores100(t *testing.T) {
	repo, files := healthyBase(t)
	store(repo, files, "", "")
	r := checktest.Run(t, repo.Dir)
	checktest.Want(t, r.Findings)
	for _, c := range r.Checks {
		if c.Suite == "knowledge" && c.State != report.Passed {
			t.Errorf("%s is %s: %s", c.ID, c.State, c.Reason)
		}
	}
	if *r.Score != 100 || r.Status != report.Healthy {
		t.Errorf("score %d, %s", *r.Score, r.Status)
	}
}

func TestEveryCheckFires(t *testing.T) {
	repo, files := healthyBase(t)
	delete(files, "11-money-revenue/signals/2026-06-01-deal.md")
	files["02-agency/context.md"] += "See the [prices](../pricing.md).\n"
	files["09-new-stuff/signals/2026-06-04-unrouted.md"] = signal(text("unrouted"), "")
	files["02-agency/signals/2026-06-05-pricing-again.md"] = signal(strings.Replace(text("pricing"), "pricing9 ", "other ", 1), "")
	files["02-agency/signals/2026-06-06-draft.md"] = signal("Only a few words.\n", "")
	files["02-agency/signals/2026-06-07-Loud Name.md"] = "---\ntitle: T\ngenre: note\n---\n" + text("loud")
	store(repo, files, "02-agency/signals/2026-06-06-draft.md", "11-money-revenue/context.md")
	repo.At(102).Write("05-architect/context.md", files["05-architect/context.md"])
	r := checktest.Run(t, repo.Dir, "knowledge")
	for _, c := range r.Checks {
		if c.Suite == "knowledge" && c.State != report.Failed {
			t.Errorf("%s is %s", c.ID, c.State)
		}
	}
	r = checktest.Run(t, repo.Dir)
	checktest.Golden(t, "testdata/example.golden", string(format.Terminal(r, format.TerminalOptions{})))
}

func TestShallowCloneSkipsStale(t *testing.T) {
	repo := testrepo.NewGit(t, 200, "-- plan.md --\n**Status:** Active\n")
	repo.At(150).Commit("second")
	checktest.Want(t, checktest.Run(t, repo.Clone().Dir, "stale").Findings, "info stale plan.md was last updated 200 days ago, but its status is active")
	if c := checktest.Check(t, checktest.Run(t, repo.Clone("--depth=1").Dir), "stale"); c.State != report.Skipped || !strings.Contains(c.Reason, "fetch-depth: 0") {
		t.Errorf("got %+v", c)
	}
	repo.Add("-- 01-a/signal.md --\n---\nweek_of: 2026-01-05\n---\n").Commit("third")
	checktest.Want(t, checktest.Run(t, repo.Clone("--depth=1").Dir, "stale").Findings, "warn stale 01-a/signal.md was last updated 161 days ago,")
}
