package action_test

import (
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func (w *world) night(archive string) *job {
	w.origin.Add(archive).Commit("a day's work")
	return w.start("schedule", "refs/heads/main", fakegithub.Run{}, object{})
}

func TestThreeNights(t *testing.T) {
	w := newWorld(t, clean)
	w.gh.AddIssue(fakegithub.Issue{Author: "visitor", Body: "<!-- dreamcheck -->\npasted"})
	bad := w.night(broken).use("issue=true", "fail-on=never").want(action.Passed)
	// Neither a fork's artifact nor a push's, which has no trend, is the last dream.
	forged := strings.ReplaceAll(bad.checkout.Read(bad.outputs["report-path"]), `"score": `+bad.outputs["score"], `"score": 1`)
	w.start("push", "refs/heads/main", fakegithub.Run{}, object{}).use()
	w.gh.AddArtifact(fakegithub.Artifact{
		Name: "dream-report", Zip: fakegithub.Zip(map[string]string{"dream-report.json": forged}),
		Run: w.gh.StartRun(fakegithub.Run{SHA: bad.run.SHA, HeadRepositoryID: 99}),
	})

	// The last dream labels findings, but the gate sees them all.
	w.night("").use("upload-artifact=false").want(action.GateFailed).wantNew()
	worse := w.night("-- README.md --\n# Home\n[a](docs/guide.md) [b](gone.md)\n").use("issue=true").wantNew("error broken-refs README.md:2")
	if issue := w.gh.Issues()[1]; issue.State != "open" || !strings.Contains(issue.Body, "1 new error since the last dream") {
		t.Errorf("the issue is %s:\n%s", issue.State, issue.Body)
	}

	healthy := w.night(clean).use("issue=true").want(action.Passed)
	contains(t, healthy.summary, bad.outputs["score"]+" → "+worse.outputs["score"]+" → 100 (3 runs", "Fixed (2)")
	if issues := w.gh.Issues(); len(issues) != 2 || issues[0].State != "open" || issues[1].State != "closed" || issues[1].StateReason != "completed" || len(healthy.report().Trend) != 3 {
		t.Errorf("issues: %+v", issues)
	}

	w.night(broken).use("issue=true")
	if issues := w.gh.Issues(); len(issues) != 2 || issues[1].State != "open" {
		t.Errorf("after a relapse: %+v", issues)
	}
}

func TestCommittedReportIsTheFallback(t *testing.T) {
	w := newWorld(t, clean)
	first := w.night(broken).use("upload-artifact=false")
	w.origin.Write(first.outputs["report-path"], first.checkout.Read(first.outputs["report-path"]))
	if r := w.night(clean).use().report(); len(r.Trend) != 2 || len(r.Comparison.Fixed) != 1 {
		t.Errorf("trend %v, comparison %+v", r.Trend, r.Comparison)
	}
}

func TestTheIssueIsADigestByCauseAndOwner(t *testing.T) {
	w := newWorld(t, clean+"-- .github/CODEOWNERS --\n* @octo/all\n/docs/ @octo/docs # writers\n")
	w.night("-- docs/many.md --\n" + strings.Repeat("[a](gone.md)\n", 500) + "-- other.md --\n[a](lost.md)\n").use("issue=true")
	body := w.gh.Issues()[0].Body
	contains(t, body, "| links go to `docs/gone.md`, which does not exist | 500 errors |", "| `@octo/docs` | 500 errors |", "| `@octo/all` | 1 error |")
	if len(body) > 3000 {
		t.Errorf("it has %d bytes", len(body))
	}
}

func TestAnotherRepositorysCheckoutGetsOnlyAnArtifact(t *testing.T) {
	w := newWorld(t, clean)
	other := testrepo.NewGit(t, 1, broken)
	other.Git("remote", "add", "origin", "https://x-access-token:SECRET@github.com/octo/other.git")
	for night := 1; night <= 2; night++ {
		j := w.start("schedule", "refs/heads/main", fakegithub.Run{}, object{})
		j.checkout, j.env["GITHUB_WORKSPACE"] = other, other.Dir
		s := j.use("issue=true", "fix=pull-request", "report-path=out/report.json")
		contains(t, s.summary, "https://github.com/octo/other/blob/")
		if r := s.report(); r.Repository != "https://github.com/octo/other" || len(r.Trend) != night || strings.Contains(s.log, "::error") {
			t.Errorf("repository %s, trend %v, log:\n%s", r.Repository, r.Trend, s.log)
		}
	}
	w.pullRequest(adding("-- a.md --\n"))
	j := w.pullRequest(adding("-- b.md --\n"))
	j.checkout, j.env["GITHUB_WORKSPACE"] = other, other.Dir
	j.use("base=none")
	if len(w.gh.Artifacts()) != 3 || len(w.gh.Issues())+len(w.gh.Analyses())+len(w.gh.Comments(pullNumber)) > 0 || len(w.gh.Pulls()) != 1 {
		t.Errorf("requests: %v", w.gh.Requests())
	}
}

func TestAPushKeepsOldFaultsInTheIssue(t *testing.T) {
	w := newWorld(t, clean+broken)
	before := w.origin.Git("rev-parse", "HEAD")
	w.origin.Add("-- notes.txt --\n").Commit("innocent")
	w.start("push", "refs/heads/main", fakegithub.Run{}, object{"before": before}).use("issue=true").want(action.Passed)
	contains(t, w.gh.Issues()[0].Body, "prices.md")
}
