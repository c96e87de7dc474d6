package action_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
)

const pullNumber = 7

type object = map[string]any

// world is a repository on the fake GitHub.
type world struct {
	t      *testing.T
	origin *testrepo.Repo
	gh     *fakegithub.Server
}

func newWorld(t *testing.T, archive string) *world {
	origin := testrepo.NewGit(t, 2, archive)
	w := &world{t, origin, fakegithub.New(fakegithub.Options{GitDir: origin.Dir})}
	t.Cleanup(w.gh.Close)
	return w
}

// job is one job of a workflow run, after its checkout step.
type job struct {
	*world
	run      fakegithub.Run
	checkout *testrepo.Repo
	env      map[string]string
	event    object
	suites   []*checks.Suite
}

// start checks out one commit, as actions/checkout does by default.
func (w *world) start(eventName, ref string, run fakegithub.Run, event object) *job {
	checkout := testrepo.New(w.t, "")
	checkout.Git("init", "--quiet")
	checkout.Git("fetch", "--quiet", "--depth=1", "file://"+w.origin.Dir, ref)
	checkout.Git("checkout", "--quiet", "--detach", "FETCH_HEAD")
	sha := checkout.Git("rev-parse", "HEAD")
	if run.SHA == "" {
		run.SHA = sha
	}
	j := &job{world: w, run: w.gh.StartRun(run), checkout: checkout, event: event}
	j.env = w.gh.Env(j.run)
	maps.Copy(j.env, map[string]string{
		"GITHUB_WORKSPACE": checkout.Dir, "GITHUB_EVENT_NAME": eventName, "GITHUB_REF": ref, "GITHUB_SHA": sha, "INPUT_TOKEN": fakegithub.Token,
	})
	return j
}

// pullRequest commits a change to the pull request's branch, and starts the run for its test merge.
func (w *world) pullRequest(change func(*testrepo.Repo)) *job {
	return w.pullRequestFrom(fakegithub.RepositoryID, change)
}

func (w *world) pullRequestFrom(repositoryID int64, change func(*testrepo.Repo)) *job {
	o := w.origin
	if o.Git("branch", "--list", "topic") == "" {
		o.Git("branch", "topic")
	}
	o.Git("checkout", "--quiet", "topic")
	change(o)
	head, base := o.Commit("change"), o.Git("rev-parse", "main")
	o.Git("checkout", "--quiet", "--detach", "main")
	o.Git("merge", "--quiet", "--no-ff", "topic")
	o.Git("update-ref", "refs/pull/7/merge", "HEAD")
	o.Git("update-ref", "refs/pull/7/head", head)
	o.Git("checkout", "--quiet", "main")
	pull := fakegithub.Pull{Number: pullNumber, HeadSHA: head, BaseSHA: base, HeadRepositoryID: repositoryID}
	if repositoryID != fakegithub.RepositoryID {
		pull.HeadOwner = "stranger"
	}
	w.gh.SetPull(pull)
	return w.start("pull_request", "refs/pull/7/merge", fakegithub.Run{Branch: "topic", SHA: head, HeadRepositoryID: repositoryID}, object{
		"number": pullNumber,
		"pull_request": object{
			"head": object{"sha": head, "ref": "topic", "repo": object{"id": repositoryID}},
			"base": object{"sha": base, "ref": "main", "repo": object{"id": fakegithub.RepositoryID}},
		},
	})
}

func adding(archive string) func(*testrepo.Repo) { return func(r *testrepo.Repo) { r.Add(archive) } }

// step is what one use of the action left behind.
type step struct {
	*job
	result       action.Result
	log, summary string
	outputs      map[string]string
}

// use runs the action with inputs given as name=value.
func (j *job) use(inputs ...string) *step {
	j.t.Helper()
	env, files := maps.Clone(j.env), j.t.TempDir()
	for _, input := range inputs {
		name, value, _ := strings.Cut(input, "=")
		env["INPUT_"+strings.ToUpper(name)] = value
	}
	for _, variable := range []string{"GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_EVENT_PATH"} {
		env[variable] = filepath.Join(files, variable)
	}
	payload, _ := json.Marshal(j.event)
	if err := os.WriteFile(env["GITHUB_EVENT_PATH"], payload, 0o600); err != nil {
		j.t.Fatal(err)
	}
	var log strings.Builder
	s := &step{job: j, outputs: map[string]string{}}
	s.result = action.Run(j.t.Context(), action.Options{
		Getenv: func(name string) string { return env[name] }, Log: &log, Version: "test", Suites: j.suites,
		Patience: github.Patience{Request: j.requestTimeout(), Step: time.Minute, Backoff: time.Millisecond, RateLimit: time.Millisecond},
	})
	summary, _ := os.ReadFile(env["GITHUB_STEP_SUMMARY"])
	outputs, _ := os.ReadFile(env["GITHUB_OUTPUT"])
	s.log, s.summary = log.String(), string(summary)
	for line := range strings.Lines(string(outputs)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		s.outputs[name] = value
	}
	for _, secret := range []string{fakegithub.Token, j.run.RuntimeToken, "sig="} {
		if strings.Contains(s.log+s.summary, secret) {
			j.t.Errorf("the log or the summary shows %s:\n%s", secret, s.log)
		}
	}
	return s
}

// requestTimeout is short only where a test plans a hang, so that a busy machine fails no other test.
func (j *job) requestTimeout() time.Duration {
	if strings.Contains(j.t.Name(), "hang") {
		return 400 * time.Millisecond
	}
	return 30 * time.Second
}

func (s *step) want(result action.Result) *step {
	s.t.Helper()
	if s.result != result {
		s.t.Fatalf("the result is %d, want %d\n%s", s.result, result, s.log)
	}
	return s
}

func (s *step) report() *report.Report {
	s.t.Helper()
	var r report.Report
	if err := json.Unmarshal([]byte(s.checkout.Read(s.outputs["report-path"])), &r); err != nil {
		s.t.Fatal(err)
	}
	return &r
}

// said returns the annotations that are about the run, not about a finding.
func (s *step) said() []string {
	var lines []string
	for line := range strings.Lines(s.log) {
		if strings.Contains(line, " title=dreamcheck::") {
			lines = append(lines, line)
		}
	}
	return lines
}

func (w *world) onlyComment() fakegithub.Comment {
	w.t.Helper()
	var own []fakegithub.Comment
	for _, c := range w.gh.Comments(pullNumber) {
		if c.Author == fakegithub.DefaultLogin {
			own = append(own, c)
		}
	}
	if len(own) != 1 {
		w.t.Fatalf("there are %d comments, want 1", len(own))
	}
	return own[0]
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
