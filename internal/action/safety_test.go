package action_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestALargeChangeIsComparedAtDepthOne(t *testing.T) {
	pages := func(text string) (archive string) {
		for i := range 800 {
			archive += fmt.Sprintf("-- log/%d.md --\n# Night %d\n\n%s\n%s\n", i, i, strings.Repeat("The lamp burned all night. ", 20), text)
		}
		return archive
	}
	w := newWorld(t, legacy+pages("Calm."))
	j := w.pullRequest(func(r *testrepo.Repo) { r.Add(pages("Calm sea.")).Remove("docs/guide.md") })
	j.use("checks=broken-refs", "comment=false", "suggest=false", "upload-artifact=false").want(action.GateFailed).wantNew("error broken-refs README.md:3")
	if requests := w.gh.Requests(); len(requests) != 1 {
		t.Errorf("the base took %d requests", len(requests))
	}
}

func TestABloblessCheckoutIsCompared(t *testing.T) {
	w := newWorld(t, legacy)
	j := w.pullRequest(adding(broken))
	w.origin.Git("config", "uploadpack.allowFilter", "true")
	w.origin.Git("branch", "merged", "refs/pull/7/merge")
	j.checkout = w.origin.Clone("--filter=blob:none", "--branch=merged")
	j.env["GITHUB_WORKSPACE"] = j.checkout.Dir
	j.use().want(action.GateFailed).wantNew("error broken-refs docs/guide.md:3")
}

func TestWithoutItsBaseTheHeadlineSaysSo(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding("-- docs/guide.md --\n# A harmless edit\n"))
	for fault, cure := range map[fakegithub.Fault]string{fakegithub.TooManyRequests(time.Hour): "again later", fakegithub.Status(403): "contents: read"} {
		w.gh.Fail("upload-pack", fault)
		s := j.use().want(action.Passed)
		headline := strings.Split(w.onlyComment().Body, "\n")[1]
		contains(t, headline, "could not compare with the base: GitHub answered 4")
		said := strings.Join(s.said(), "")
		if contains(t, said, cure); strings.Contains(headline, "✅") || strings.Contains(said, "contents: read") != (cure == "contents: read") {
			t.Errorf("%s\n%s", headline, said)
		}
	}
}

func TestAnEmptyWorkspaceNamesTheMissingCheckout(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding(""))
	j.env["GITHUB_WORKSPACE"] = t.TempDir()
	if contains(t, j.use().want(action.CouldNotRun).log, "actions/checkout"); len(w.gh.Requests()) > 0 {
		t.Error("something was published")
	}
}

func TestAnotherCheckoutLeavesTheAlertsAndTheIssueAlone(t *testing.T) {
	w := newWorld(t, clean)
	main := w.origin.Git("rev-parse", "HEAD")
	w.origin.Git("checkout", "--quiet", "-b", "other")
	other := w.origin.Add(broken).Commit("break")
	j := w.start("workflow_dispatch", "refs/heads/other", fakegithub.Run{}, object{"repository": object{"default_branch": "main"}})
	j.env["GITHUB_REF"], j.env["GITHUB_SHA"] = "refs/heads/main", main
	s := j.use("issue=true").want(action.GateFailed)
	if contains(t, s.summary, "/blob/"+other+"/"); len(w.gh.Analyses())+len(w.gh.Issues()) > 0 {
		t.Errorf("another branch's findings were published as main's:\n%s", s.log)
	}
}

func TestWithoutAGateAPullRequestUploadsNoError(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding(broken))
	for failOn, want := range map[string]bool{"never": false, "error": true} {
		s := j.use("fail-on=" + failOn)
		if log := j.checkout.Read(s.outputs["sarif-path"]); strings.Contains(log, `"level": "error"`) != want || !strings.Contains(log, "prices.md") {
			t.Errorf("with fail-on: %s:\n%s", failOn, log)
		}
	}
}

func TestANewFindingIsAmongThoseThatCodeScanningKeeps(t *testing.T) {
	var links strings.Builder
	for i := range 5010 {
		fmt.Fprintf(&links, "- [a](gone-%d.md)\n", i)
	}
	w := newWorld(t, clean+"-- A.md --\n"+links.String())
	s := w.pullRequest(adding(broken)).use("checks=broken-refs", "category=links")
	contains(t, strings.Join(s.said(), ""), "leaves out 11;")
	if log := s.checkout.Read(s.outputs["sarif-path"]); w.gh.Analyses()[0].Results != 5000 || !strings.Contains(log, "prices.md") {
		t.Errorf("%d results were uploaded, or not the new one", w.gh.Analyses()[0].Results)
	}
}

func TestOneLineOfTheLogTakesOne(t *testing.T) {
	s := newWorld(t, clean).pullRequest(adding(broken)).use()
	if n := strings.Count(s.log, "::stop-commands::"); n != 1 {
		t.Errorf("commands were stopped %d times, and only the report needs it:\n%s", n, s.log)
	}
}
