package action_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// legacy has an old error.
const legacy = clean + "-- OLD.md --\n# Old\n\n[dead](dead.md)\n-- CLAUDE.md --\nRun `scripts/ship.sh`.\n-- scripts/ship.sh --\necho ship\n"

func removing(name string) func(*testrepo.Repo) { return func(r *testrepo.Repo) { r.Remove(name) } }

func (s *step) wantNew(want ...string) *step {
	s.t.Helper()
	r := s.report()
	if r.Comparison == nil {
		s.t.Fatalf("no comparison:\n%s", s.log)
	}
	checktest.Want(s.t, r.NewFirst()[:r.Comparison.New], want...)
	return s
}

func TestPullRequestAnswersOnlyForWhatItBroke(t *testing.T) {
	w := newWorld(t, legacy)
	j := w.pullRequest(adding("-- OLD.md --\n# Old\n\nA new line above.\n\n[dead](dead.md)\n"))
	objects := j.checkout.Git("count-objects", "-v")
	s := j.use().want(action.Passed).wantNew()
	contains(t, w.onlyComment().Body, "(no change)", "✅ dreamcheck: no new findings since the base", "Already there: 1 error", "[Full report](")
	if body := w.onlyComment().Body; len(strings.FieldsFunc(body, func(r rune) bool { return r == '\n' })) != 3 {
		t.Errorf("want the marker and two lines:\n%s", body)
	}
	if fetches := len(w.gh.Requests(fakegithub.UploadPack)); fetches != 1 || j.checkout.Git("count-objects", "-v") != objects || strings.Contains(s.log, "::error") {
		t.Errorf("%d fetches, .git changed, or an old error is marked:\n%s", fetches, s.log)
	}
	if w.gh.Analyses()[0].Results != 1 {
		t.Error("the SARIF lacks the old finding")
	}

	s = w.pullRequest(removing("docs/guide.md")).use().want(action.GateFailed).wantNew("error broken-refs README.md:3")
	contains(t, w.onlyComment().Body, "### New (1)", "README.md:3", "`docs/guide.md`, which this PR deleted")
	if s.outputs["new-findings"] != "1" || s.outputs["errors"] != "2" {
		t.Errorf("outputs: %v", s.outputs)
	}

	w.pullRequest(adding("-- README.md --\n# Home\n-- dead.md --\n# Alive\n-- .dreamcheck.yml --\n")).use().want(action.Passed).wantNew()
	contains(t, w.onlyComment().Body, "Status: healthy", "Fixed (1)", "This PR changes `.dreamcheck.yml`")

	w.pullRequest(removing("scripts")).use("fail-on=warn").want(action.GateFailed).wantNew("error agents/dead-path CLAUDE.md:1 cites scripts/ship.sh, which was deleted")
	w.pullRequest(adding("-- CLAUDE.md --\n" + strings.Repeat("Be brief. ", 40))).use().want(action.Passed)
	contains(t, w.onlyComment().Body, "Claude Code +95 tokens")
}

func TestRenameAtDepthOne(t *testing.T) {
	w := newWorld(t, legacy)
	w.pullRequest(func(r *testrepo.Repo) { r.Move("docs/guide.md", "docs/manual.md").Move("OLD.md", "OLDER.md") }).use("checks=broken-refs").
		want(action.GateFailed).wantNew("error broken-refs README.md:3 links to docs/guide.md, which was renamed to docs/manual.md")
	contains(t, w.onlyComment().Body, "`docs/guide.md`, which this PR renamed to `docs/manual.md`")
	if len(w.gh.Analyses()) != 0 {
		t.Error("a partial run without a category was uploaded")
	}
}

func TestHeadCheckoutComparesAtTheMergeBase(t *testing.T) {
	w := newWorld(t, legacy)
	w.origin.Git("branch", "topic")
	w.origin.Add("-- dead.md --\n# Mended on main\n").Commit("mend")
	j := w.pullRequest(adding("-- NEWS.md --\n"))
	j.checkout = w.start("pull_request", "refs/pull/7/head", fakegithub.Run{}, nil).checkout
	j.env["GITHUB_WORKSPACE"] = j.checkout.Dir
	j.use().want(action.Passed).wantNew()
	if a := w.gh.Analyses()[0]; a.Ref != "refs/pull/7/head" {
		t.Errorf("uploaded for %s", a.Ref)
	}
}

func TestPushAndMergeQueue(t *testing.T) {
	w := newWorld(t, legacy)
	first := w.origin.Git("rev-parse", "HEAD")
	w.origin.Git("checkout", "--quiet", "-b", "feature")
	w.origin.Add(broken).Commit("break")
	before := w.origin.Commit("idle")
	w.origin.Commit("idle")
	w.origin.Commit("idle")
	push := func(ref, before string) *step {
		return w.start("push", ref, fakegithub.Run{Branch: strings.TrimPrefix(ref, "refs/heads/")}, object{"before": before}).use()
	}
	push("refs/heads/feature", before).want(action.Passed).wantNew()
	for _, gone := range []string{strings.Repeat("0", 40), strings.Repeat("1", 40)} {
		push("refs/heads/feature", gone).want(action.GateFailed).wantNew("error broken-refs docs/guide.md:3")
	}
	contains(t, push("refs/heads/main", strings.Repeat("0", 40)).want(action.GateFailed).summary, "could not compare with the base")

	const queue = "refs/heads/gh-readonly-queue/main/pr-7"
	w.origin.Git("update-ref", queue, "feature")
	uploads := len(w.gh.Requests(fakegithub.UploadSARIF))
	s := w.start("merge_group", queue, fakegithub.Run{}, object{"merge_group": object{"base_sha": first}}).use().wantNew("error broken-refs docs/guide.md:3")
	if len(w.gh.Requests(fakegithub.UploadSARIF)) != uploads || s.said() != nil {
		t.Errorf("the queue's branch was uploaded:\n%s", s.log)
	}
}

func TestForkGetsOneNoticeAndARelayedComment(t *testing.T) {
	const fork = 99
	w := newWorld(t, legacy)
	w.gh.Configure(func(s *fakegithub.Settings) { s.Permissions = fakegithub.ReadOnly() })
	first := w.pullRequestFrom(fork, adding(broken)).use().want(action.GateFailed).wantNew("error broken-refs docs/guide.md:3")
	if said := first.said(); len(said) != 1 || !strings.HasPrefix(said[0], "::notice") || !strings.Contains(first.summary, "### New (1)") {
		t.Errorf("said %q", said)
	}

	w.gh.Configure(func(s *fakegithub.Settings) { s.Permissions = fakegithub.WriteAll() })
	files, _ := w.gh.Artifacts()[0].Files()
	relay := func(report, sha string) *step {
		j := w.start("workflow_run", "refs/heads/main", fakegithub.Run{}, object{"workflow_run": object{
			"head_sha": sha, "head_branch": "topic", "head_repository": object{"id": fork, "full_name": "stranger/handbook"},
		}})
		j.checkout.Write("got/dream-report.json", report)
		return j.use("from-report=got/dream-report.json", "fail-on=never")
	}
	relay(`{"timestamp": "2026-01-01", "formatVersion": 1, "status": "<b>"}`, first.run.SHA).want(action.CouldNotRun)
	relay(files["dream-report.json"], strings.Repeat("1", 40)).want(action.Passed)
	if len(w.gh.Comments(pullNumber)) > 0 {
		t.Fatal("a bad report or another commit got a comment")
	}
	relay(strings.ReplaceAll(files["dream-report.json"], "which does not exist", "@everyone <img src=x>"), first.run.SHA).want(action.Passed)
	contains(t, w.onlyComment().Body, "### New (1)", "/blob/"+first.run.SHA+"/", "`prices.md`, `@everyone <img src=x>`")
	relay(strings.Replace(files["dream-report.json"], `"formatVersion"`, `"prefix": "another", "formatVersion"`, 1), first.run.SHA).want(action.Passed)
	w.onlyComment() // the report cannot choose a comment of its own
	if len(w.gh.Analyses()) > 0 {
		t.Error("the fork's findings were uploaded for the default branch")
	}
}

func TestDependabotAndPullRequestTarget(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding(broken))
	target := w.start("pull_request_target", "refs/heads/main", fakegithub.Run{}, j.event).use().want(action.Passed)
	if contains(t, strings.Join(target.said(), ""), "::warning", "pull_request_target"); len(w.gh.Comments(pullNumber)) > 0 {
		t.Error("the default branch's health was posted on the pull request")
	}
	w.gh.Configure(func(s *fakegithub.Settings) { s.Permissions = fakegithub.ReadOnly() })
	j.env["GITHUB_ACTOR"] = "dependabot[bot]"
	if said := j.use().said(); len(said) != 1 || !strings.HasPrefix(said[0], "::notice") {
		t.Errorf("said %q", said)
	}
}

func TestSeveralUsesKeepApart(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding(broken))
	for range 2 {
		j.use()
		contains(t, j.use("path=docs").log, "file=docs/guide.md,")
		j.use("category=links -->", "checks=broken-refs")
	}
	names, categories := map[string]bool{}, map[string]bool{}
	for i, a := range w.gh.Analyses() {
		categories[a.Category], names[w.gh.Artifacts()[i].Name] = true, true
	}
	if len(w.gh.Comments(pullNumber)) != 3 || len(categories) != 3 || len(names) != 6 {
		t.Errorf("%d comments, categories %v, artifacts %v", len(w.gh.Comments(pullNumber)), categories, names)
	}
}

func TestRaces(t *testing.T) {
	w := newWorld(t, clean)
	slow := w.pullRequest(adding(broken))
	w.gh.Before(fakegithub.CreateComment, sync.OnceFunc(func() { w.gh.AddComment(pullNumber, fakegithub.DefaultLogin, "<!-- dreamcheck -->\nanother run") }))
	w.pullRequest(adding("-- docs/prices.md --\n# Prices\n")).use()
	slow.use()
	contains(t, w.onlyComment().Body, "healthy")

	w.gh.Before(fakegithub.EditComment, sync.OnceFunc(func() { w.gh.RemoveComment(w.gh.Comments(pullNumber)[0].ID) }))
	w.pullRequest(removing("docs/prices.md")).use()
	contains(t, w.onlyComment().Body, "attention")
}

func TestTenThousandFindings(t *testing.T) {
	w := newWorld(t, clean)
	var links strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&links, "- [a](gone-%d.md)\n", i)
	}
	s := w.pullRequest(adding("-- docs/guide.md --\n" + links.String())).use().want(action.GateFailed)
	contains(t, w.onlyComment().Body, "10,000 new errors", "more, which dream-report.json lists", "Workflow run")
	contains(t, strings.Join(s.said(), ""), "leaves out 5,000")
	if len(s.said()) != 1 || len(s.summary) > 1<<20 || strings.Count(s.log, "\n::error ") != 10 || w.gh.Analyses()[0].Results != 5000 {
		t.Errorf("said %q, with a summary of %d bytes", s.said(), len(s.summary))
	}
}

func TestScanningOffAndEnterpriseServer(t *testing.T) {
	w := newWorld(t, clean)
	w.gh.Configure(func(s *fakegithub.Settings) { s.CodeScanningDisabled, s.Login = true, "helper-app[bot]" })
	j := w.pullRequest(adding(broken))
	j.env["GITHUB_SERVER_URL"] = "https://git.example.com"
	j.env["INPUT_BASE"] = "none" // a base would be fetched from that host
	j.use("fail-on=never")
	contains(t, strings.Join(j.use().want(action.GateFailed).said(), ""), "code scanning is not enabled", "upload-sarif: false")
	if comments := w.gh.Comments(pullNumber); len(w.gh.Artifacts()) > 0 || len(comments) != 1 || !strings.Contains(comments[0].Body, "https://git.example.com/octo/handbook/blob/") {
		t.Errorf("%d artifacts, comments %v", len(w.gh.Artifacts()), comments)
	}
}

func TestCrashExitsTwoAndUploadsNoSARIF(t *testing.T) {
	w := newWorld(t, clean)
	j := w.pullRequest(adding(""))
	j.suites = []*checks.Suite{{Name: "s", Absent: func(checks.Input) string { return "" }, Checks: []*checks.Check{
		{ID: "sound", Summary: "s", Run: func(p *checks.Pass) { p.Examine("README.md") }},
		{ID: "faulty", Summary: "s", Run: func(*checks.Pass) { panic("oops") }},
	}}}
	for _, c := range j.suites[0].Checks {
		c.Severity = checks.Warn
	}
	s := j.use().want(action.CouldNotRun)
	if contains(t, s.log, "the check faulty crashed: oops"); len(w.gh.Analyses()) > 0 || s.report().Checks[0].State != "passed" {
		t.Error("the SARIF was uploaded, or the other check's result was lost")
	}
}

func TestDocumentsAnswerToCodeAtDepthOne(t *testing.T) {
	const cites = "Edit `src/auth/`.\nRun `npm run lint` and `./scripts/ship.sh`.\nSet `SHOP_TOKEN`.\n"
	const files = clean + "-- AGENTS.md --\n" + cites + "-- docs/dev.md --\n" + cites + "-- CHANGELOG.md --\n" + cites + "-- docs/tutorial.md --\nCreate `src/app.js`.\n" +
		"-- src/auth/a.js --\nconst token = process.env.SHOP_TOKEN\n-- scripts/ship.sh --\nship\n-- package.json --\n{\"scripts\": {\"lint\": \"a\"}}\n"
	var w *world
	use := func(change func(*testrepo.Repo)) *step {
		w = newWorld(t, files)
		return w.pullRequest(change).use("checks=code,agents")
	}
	renameFolder := func(r *testrepo.Repo) { r.Move("src/auth", "src/login") }

	use(renameFolder).want(action.GateFailed).wantNew("error agents/dead-path AGENTS.md:1", "error code/dead-path docs/dev.md:1 cites src/auth/, which was renamed to src/login")
	contains(t, w.onlyComment().Body, "AGENTS.md:1", "docs/dev.md:1")
	use(removing("scripts")).want(action.GateFailed).wantNew("error agents/dead-command AGENTS.md:2", "error code/dead-command docs/dev.md:2")
	use(adding("-- package.json --\n{}\n")).want(action.GateFailed).wantNew("error agents/dead-command AGENTS.md:2", "error code/dead-command docs/dev.md:2")
	use(adding("-- src/auth/a.js --\nconst token = process.env.SHOP_KEY\n")).want(action.Passed).wantNew("warn agents/dead-name AGENTS.md:3", "warn code/dead-name docs/dev.md:3")
	use(func(r *testrepo.Repo) {
		renameFolder(r)
		r.Write("AGENTS.md", strings.ReplaceAll(cites, "auth", "login"))
		r.Write("docs/dev.md", r.Read("AGENTS.md"))
	}).want(action.Passed).wantNew()
}

func TestTheEnvironmentNamesTheRepository(t *testing.T) {
	w := newWorld(t, clean+"-- a.md --\nhttps://git.example.com/"+fakegithub.Repository+"/blob/main/b.txt\n-- b.txt --\n")
	j := w.pullRequest(adding("-- c.txt --\n"))
	j.checkout.Remove("b.txt")
	j.env["GITHUB_SERVER_URL"], j.event["repository"] = "https://git.example.com", object{"default_branch": "main"}
	j.use("token=", "base=none").want(action.GateFailed)
}
