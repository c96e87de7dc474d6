package action_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

const (
	fixBranch = "dreamcheck/fixes"
	slip      = "-- docs/guide.md --\n# Guide\n\nWrite to [us](team@example.com).\n"
	otherSlip = "-- docs/more.md | utf16 executable --\n# More\n\n[Site](www.example.com) and [prices](prices.md)\n"
)

func (w *world) wantSuggestions(lines ...int) []fakegithub.ReviewComment {
	w.t.Helper()
	var got []int
	all := w.gh.ReviewComments(pullNumber)
	for _, c := range all {
		if c.Author == fakegithub.DefaultLogin {
			got = append(got, c.Line)
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(lines) {
		w.t.Fatalf("suggestions on the lines %v, want %v: %+v", got, lines, all)
	}
	return all
}

func TestSuggestionsAreKeptUpToDate(t *testing.T) {
	filler := strings.Repeat("Text.\n\n", 5)
	page := func(end string) string { return "-- docs/guide.md --\n# Guide\n\n" + filler + end }
	w := newWorld(t, clean+page(""))
	w.origin.Git("branch", "topic")
	w.origin.Add("-- docs/guide.md --\n# Guide\nThe base has moved on.\n\n" + filler).Commit("shift the test merge's lines")

	j := w.pullRequest(adding(page("[a](a@example.com) and [b](b@example.com)\n[c](c@example.com)\n[d](d@example.com)\n")))
	j.use().want(action.GateFailed)
	first := w.wantSuggestions(13, 14, 15)
	contains(t, first[0].Body, "```suggestion\n[a](mailto:a@example.com) and [b](mailto:b@example.com)\n```")
	j.use()
	if again := w.wantSuggestions(13, 14, 15); len(w.gh.Requests(fakegithub.CreateReview)) != 1 || again[0].ID != first[0].ID {
		t.Error("the second run posted again")
	}

	w.gh.Reply(first[1], "contributor", "Thanks.")
	w.pullRequest(adding(page("[a](mailto:a@example.com)\n[c](mailto:c@example.com)\nNew.\n[d](d@example.com)\n"))).use()
	w.wantSuggestions(14, 15)
}

func TestAtMostThirtySuggestions(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding("-- docs/guide.md --\n" + strings.Repeat("[a](a@example.com)\n", 40)))
	j.use()
	j.use()
	if n := len(w.gh.ReviewComments(pullNumber)); n != 30 {
		t.Errorf("there are %d", n)
	}
}

func TestABreakInAnUntouchedFileGetsAPatch(t *testing.T) {
	for _, repository := range []int64{fakegithub.RepositoryID, 99} {
		w := newWorld(t, clean+"-- old.md --\n[old](old@example.com)\n")
		j := w.pullRequestFrom(repository, func(r *testrepo.Repo) { r.Move("docs/guide.md", "docs/manual.md") })
		if repository != fakegithub.RepositoryID {
			w.gh.Configure(func(s *fakegithub.Settings) { s.Permissions = fakegithub.ReadOnly() })
		}
		text := j.use().want(action.GateFailed).summary
		if w.wantSuggestions(); repository == fakegithub.RepositoryID {
			text = w.onlyComment().Body
		}
		_, command, _ := strings.Cut(text, "```diff\n")
		command, _, _ = strings.Cut(command, "```")
		shell := exec.Command("sh", "-c", command)
		shell.Dir = j.checkout.Dir
		if out, err := shell.CombinedOutput(); err != nil || j.checkout.Git("diff", "--name-only") != "README.md" || !strings.Contains(j.checkout.Read("README.md"), "(docs/manual.md)") {
			t.Errorf("%v %s after:\n%s", err, out, command)
		}
		data := w.gh.Artifacts()[0].Zip
		artifact, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if patch, err := fs.ReadFile(artifact, "dream-fixes.patch"); err != nil || len(patch) == 0 || !strings.Contains(command, string(patch)) {
			t.Errorf("the artifact's patch: %v %s", err, patch)
		}
	}
}

func TestTheRelayShowsThePatchAndSuggestsNothing(t *testing.T) {
	w := newWorld(t, clean)
	first := w.pullRequest(adding(slip)).use("comment=false", "suggest=false")
	w.start("workflow_run", "refs/heads/main", fakegithub.Run{}, object{"workflow_run": object{
		"head_sha": first.run.SHA, "head_branch": "topic", "head_repository": object{"id": fakegithub.RepositoryID, "full_name": fakegithub.Repository},
	}}).use("from-report=" + first.checkout.Path(first.outputs["report-path"]))
	contains(t, w.onlyComment().Body, "+Write to [us](mailto:team@example.com).")
	w.wantSuggestions()
}

func (w *world) fixingNight(archive string) *step {
	w.t.Helper()
	return w.night(archive).use("fix=pull-request", "issue=true", "fail-on=never", "upload-sarif=false", "upload-artifact=false").want(action.Passed)
}

func (w *world) wantPulls(states ...string) []fakegithub.Pull {
	w.t.Helper()
	var got []string
	for _, p := range w.gh.Pulls() {
		got = append(got, p.State)
	}
	if fmt.Sprint(got) != fmt.Sprint(states) {
		w.t.Fatalf("the pull requests are %q, want %q", got, states)
	}
	return w.gh.Pulls()
}

func (w *world) wantBranchToMend(files string) {
	w.t.Helper()
	if got := w.origin.Git("diff", "--name-only", "main", fixBranch); got != files || w.origin.Git("rev-parse", fixBranch+"^") != w.origin.Git("rev-parse", "main") {
		w.t.Errorf("the branch changes %q, want %q in one commit on main", got, files)
	}
}

func (w *world) pushToFixBranch() string {
	w.origin.Git("checkout", "--quiet", fixBranch)
	w.origin.Add("-- docs/own.md --\n# Own\n")
	w.origin.Git("add", ".")
	w.origin.Git("commit", "--quiet", "--amend", "--no-edit")
	w.origin.Git("checkout", "--quiet", "main")
	return w.origin.Git("rev-parse", fixBranch)
}

func TestThreeNightsOfFixes(t *testing.T) {
	w := newWorld(t, clean+"-- .github/workflows/README.md --\n[a](a@example.com)\n")
	w.fixingNight(slip)
	contains(t, w.wantPulls("open")[0].Body, "This mends 1 finding", " before, ", "docs/guide.md:3", "mailto")
	w.wantBranchToMend("docs/guide.md")

	w.fixingNight(otherSlip)
	contains(t, w.wantPulls("open")[0].Body, "This mends 2 findings")
	w.wantBranchToMend("docs/guide.md\ndocs/more.md")
	contains(t, w.origin.Git("ls-tree", fixBranch, "docs/more.md"), "100755")
	if issue := w.gh.Issues()[0].Body; !strings.Contains(issue, "/pull/1) mends 2 findings") || !strings.Contains(issue, "prices.md") || strings.Contains(issue, "team@") {
		t.Errorf("the issue:\n%s", issue)
	}

	w.origin.Remove("docs/more.md")
	w.fixingNight(clean)
	if w.wantPulls("closed"); w.origin.Git("branch", "--list", fixBranch) != "" {
		t.Error("the branch is still there")
	}
	if forced := w.gh.Requests(fakegithub.UpdateRef, fakegithub.DeleteRef); len(forced) > 0 {
		t.Errorf("the branch was moved without its expected commit: %v", forced)
	}
	w.fixingNight(slip)
	w.wantPulls("closed", "open")
}

func TestAPersonsCommitStays(t *testing.T) {
	for name, before := range map[string]fakegithub.Route{"earlier": "", "during the run": fakegithub.CreateCommit, "at the last moment": fakegithub.GraphQL} {
		w := newWorld(t, clean)
		w.gh.Configure(func(s *fakegithub.Settings) { s.LacksUpdateRefs = before == fakegithub.CreateCommit })
		w.fixingNight(slip)
		var theirs string
		if before != "" {
			w.gh.Before(before, sync.OnceFunc(func() { theirs = w.pushToFixBranch() }))
		} else {
			theirs = w.pushToFixBranch()
		}
		contains(t, w.fixingNight(otherSlip).log, "someone else has pushed to its branch")
		w.origin.Remove("docs/more.md")
		w.fixingNight(clean)
		if w.wantPulls("open"); w.origin.Git("rev-parse", fixBranch) != theirs {
			t.Errorf("%s: the commit is lost", name)
		}
	}
}

func TestADeclinedPatchIsNotOfferedAgain(t *testing.T) {
	w := newWorld(t, clean)
	w.fixingNight(slip)
	declined := w.wantPulls("open")[0]
	declined.State = "closed"
	w.gh.SetPull(declined)
	w.fixingNight(strings.Replace(slip, "\n\n", "\n\nA line more.\n", 1))
	w.wantPulls("closed")
	w.fixingNight(otherSlip)
	w.wantPulls("closed", "open")
}

func TestFixesStayOnTheDefaultBranchAndInTheCommit(t *testing.T) {
	w := newWorld(t, clean+slip+otherSlip)
	w.origin.Git("branch", "feature")
	w.start("workflow_dispatch", "refs/heads/feature", fakegithub.Run{Branch: "feature"}, object{}).use("fix=pull-request")
	w.wantPulls()

	j := w.night("")
	j.checkout.Add(slip + "An earlier step wrote this.\n")
	j.use("fix=pull-request")
	w.wantBranchToMend("docs/more.md")
}

func TestWhereActionsMayNotOpenPullRequests(t *testing.T) {
	w := newWorld(t, clean)
	w.gh.Configure(func(s *fakegithub.Settings) { s.ActionsMayNotOpenPulls = true })
	contains(t, w.fixingNight(slip).log, "Allow GitHub Actions to create and approve pull requests", "/compare/main...dreamcheck/fixes")
	w.wantBranchToMend("docs/guide.md")
}

func refusals() map[string]fakegithub.Fault {
	return map[string]fakegithub.Fault{
		"403": fakegithub.Status(403), "422": fakegithub.Status(422), "429": fakegithub.TooManyRequests(time.Hour), "500": fakegithub.Status(500), "drop after": fakegithub.DropAfter(),
	}
}

// Each night first runs with every one of its calls failing in turn. The run after those must set all right.
func TestEveryCallOfAFixingNightCanFail(t *testing.T) {
	for name, fault := range refusals() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, clean)
			w.gh.Configure(func(s *fakegithub.Settings) { s.LacksUpdateRefs = true }) // so that REST's calls are reached
			night := func(archive string, routes ...fakegithub.Route) {
				for _, route := range routes {
					w.gh.Fail(route, fault)
					before := len(w.gh.Requests(route))
					w.fixingNight(archive)
					w.gh.Fail(route, fakegithub.Fault{})
					if len(w.gh.Requests(route)) == before && name != "drop after" { // there, an earlier call did its work
						t.Errorf("%s was not called", route)
					}
				}
				w.fixingNight(archive)
			}
			night(slip, fakegithub.ListPulls, fakegithub.GetRef, fakegithub.CreateTree, fakegithub.CreateCommit, fakegithub.CreateRef, fakegithub.CreatePull)
			w.wantPulls("open")
			w.wantBranchToMend("docs/guide.md")
			night(otherSlip, fakegithub.GetCommit, fakegithub.CreateBlob, fakegithub.UpdateRef, fakegithub.GraphQL, fakegithub.EditPull)
			contains(t, w.wantPulls("open")[0].Body, "2 findings")
			w.wantBranchToMend("docs/guide.md\ndocs/more.md")
			w.origin.Remove("docs/more.md")
			night(clean, fakegithub.EditPull, fakegithub.DeleteRef)
			if w.wantPulls("closed"); w.origin.Git("branch", "--list", fixBranch) != "" {
				t.Error("the branch is still there")
			}
		})
	}
}

func TestAFailedReviewCostsOnlyTheSuggestions(t *testing.T) {
	for name, fault := range refusals() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, clean)
			w.pullRequest(adding("-- docs/guide.md --\n[old](old@example.com)\n")).use()
			j := w.pullRequest(adding(slip))
			for _, route := range []fakegithub.Route{fakegithub.ListReviewComments, fakegithub.ListPullFiles, fakegithub.CreateReview} {
				w.gh.Fail(route, fault)
				w.gh.Fail(fakegithub.DeleteReviewComment, fault)
				contains(t, j.use("upload-artifact=false").want(action.GateFailed).log, "the suggestions")
				contains(t, w.onlyComment().Body, "mailto:team@example.com")
				w.gh.Fail(route, fakegithub.Fault{})
			}
			w.gh.Fail(fakegithub.DeleteReviewComment, fakegithub.Fault{})
			j.use("upload-artifact=false")
			w.wantSuggestions(3)
		})
	}
}
