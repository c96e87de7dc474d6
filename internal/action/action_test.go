package action_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

const (
	clean  = "-- README.md --\n# Home\n\n[Guide](docs/guide.md)\n-- docs/guide.md --\n# Guide\n"
	broken = "-- docs/guide.md --\n# Guide\n\nSee [prices](prices.md).\n"
)

func TestTwoRunsLeaveOneComment(t *testing.T) {
	w := newWorld(t, clean)
	for i := range 130 { // the comment will be on the second page
		w.gh.AddComment(pullNumber, "visitor", fmt.Sprint("<!-- dreamcheck -->\npasted ", i))
	}
	first := w.pullRequest(adding(broken)).use().want(action.GateFailed)
	sha := first.env["GITHUB_SHA"]
	contains(t, w.onlyComment().Body, "❌ dreamcheck: 1 new error", "Status: attention, score "+first.outputs["score"],
		"("+w.gh.URL+"/octo/handbook/blob/"+sha+"/docs/guide.md?plain=1#L3) links to `prices.md`", "/artifacts/")
	contains(t, first.summary, "Status: attention", "| knowledge |")
	contains(t, first.log, "::error title=dreamcheck broken-refs,file=docs/guide.md,line=3,endLine=3,col=5,endColumn=23::")
	if o := first.outputs; o["status"] != "attention" || o["errors"] != "1" || o["new-findings"] != "1" || o["score"] != strconv.Itoa(*first.report().Score) ||
		o["report-path"] != ".github/quality/dream-report.json" || o["sarif-path"] != ".github/quality/dreamcheck.sarif" {
		t.Errorf("outputs: %v", o)
	}

	second := w.pullRequest(adding("-- docs/prices.md --\n# Prices\n")).use().want(action.Passed)
	if c := w.onlyComment(); c.Edits != 1 || !strings.Contains(c.Body, "Status: healthy, score 100") {
		t.Errorf("after %d edits the comment is:\n%s", c.Edits, c.Body)
	}
	if said := append(first.said(), second.said()...); said != nil {
		t.Errorf("unexpected warnings: %q", said)
	}
	artifacts, analyses := w.gh.Artifacts(), w.gh.Analyses()
	if len(artifacts) != 2 || len(analyses) != 2 {
		t.Fatalf("%d artifacts and %d analyses", len(artifacts), len(analyses))
	}
	if files, err := artifacts[0].Files(); err != nil || artifacts[0].Name != "dream-report" || files["dream-report.json"] != first.checkout.Read(first.outputs["report-path"]) {
		t.Errorf("the artifact %s does not hold the report: %v", artifacts[0].Name, err)
	}
	if a := analyses[0]; a.Ref != "refs/pull/7/merge" || a.SHA != sha || a.Results != 1 || analyses[1].Results != 0 {
		t.Errorf("analyses: %s %s with %d results, then %d", a.Ref, a.SHA, a.Results, analyses[1].Results)
	}
	if info, err := os.Stat(first.checkout.Path(first.outputs["report-path"])); err != nil || info.Mode().Perm() != 0o644 {
		t.Errorf("the report's mode: %v, %v", info, err)
	}
}

func TestMissingPermissionsNameTheCure(t *testing.T) {
	w := newWorld(t, clean)
	w.gh.Configure(func(s *fakegithub.Settings) { s.Permissions, s.CamelCase = fakegithub.ReadOnly(), true })
	s := w.pullRequest(adding(broken)).use("fail-on=never").want(action.Passed)
	contains(t, strings.Join(s.said(), ""), "security-events: write", "pull-requests: write")
	if len(w.gh.Artifacts()) != 1 {
		t.Error("the artifact depends on the token")
	}
}

func TestWaitsForProcessing(t *testing.T) {
	w := newWorld(t, clean)
	w.gh.Configure(func(s *fakegithub.Settings) { s.PendingPolls = 3 })
	contains(t, w.pullRequest(adding(broken)).use().log, "Code scanning accepted")
	if polls := len(w.gh.Requests(fakegithub.PollSARIF)); polls != 4 {
		t.Errorf("%d polls", polls)
	}
}

func TestPublishingCanBeTurnedOff(t *testing.T) {
	w := newWorld(t, clean)
	w.pullRequest(adding(broken)).use("comment=false", "upload-sarif=FALSE", "upload-artifact=False").want(action.GateFailed)
	if len(w.gh.Comments(pullNumber))+len(w.gh.Analyses())+len(w.gh.Artifacts()) > 0 {
		t.Error("something was published")
	}
}

func TestRunsOnABareEnvironment(t *testing.T) {
	j := newWorld(t, "-- a.txt --\n").pullRequest(adding(""))
	j.env, j.event = map[string]string{"GITHUB_WORKSPACE": j.checkout.Dir}, nil
	if s := j.use().want(action.Passed); s.outputs["score"] != "" || s.report().Score != nil {
		t.Errorf("a run that read nothing has a score: %v", s.outputs)
	}
}

func TestBadInput(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding("-- out | symlink --\n" + t.TempDir()))
	for input, cause := range map[string]string{
		"fail-on=sometimes": "fail-on must be", "min-score=high": "min-score must be", "min-score=101": "min-score must be",
		"comment=yes": "comment must be true or false", "path=nowhere": "no such folder", "artifact-name=a/b": "artifact name",
		"checks=broken-ref": `did you mean "broken-refs"`, "report-path=README.md/r.json": "cannot write README.md/r.json",
		"sarif-path=out/r.sarif": "escapes", "report-path=out/r.json": "escapes",
	} {
		contains(t, strings.Join(j.use(input).want(action.CouldNotRun).said(), ""), cause)
	}
}

func TestNoInputIsReadThroughASymlinkThatLeadsOut(t *testing.T) {
	outside := testrepo.New(t, "-- private.md --\n[a](hidden-name.md)\n-- private.yml --\nhidden-name: 1\n")
	j := newWorld(t, clean).pullRequest(adding("-- out | symlink --\n" + outside.Dir + "\n-- own.yml | symlink --\n" + outside.Path("private.yml") +
		"\n-- notes/a.md --\n# A\n-- alias | symlink --\nnotes\n"))
	for _, input := range []string{"path=out", "config=own.yml", "config=out/private.yml", "memory-dir=out", "from-report=own.yml"} {
		s := j.use(input).want(action.CouldNotRun)
		if contains(t, s.log, "leads out of the workspace"); strings.Contains(s.log+s.summary, "hidden-name") {
			t.Errorf("%s showed what lies outside:\n%s", input, s.log)
		}
	}
	j.use("path=alias", "memory-dir="+outside.Dir, "fail-on=never").want(action.Passed)
}
