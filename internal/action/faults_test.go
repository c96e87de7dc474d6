package action_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/action"
	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
)

// scenario prepares a world, and returns a function that runs the action afresh in it.
type scenario func(w *world) func() *step

func scenarios() map[string]scenario {
	again := func(j *job, inputs ...string) func() *step {
		return func() *step {
			j.run = j.gh.StartRun(fakegithub.Run{Branch: j.run.Branch, SHA: j.run.SHA})
			for name, value := range j.gh.Env(j.run) {
				j.env[name] = value
			}
			j.checkout.Remove(".github/quality")
			return j.use(inputs...)
		}
	}
	return map[string]scenario{
		"first run": func(w *world) func() *step {
			run := again(w.pullRequest(adding(broken)))
			return func() *step {
				for _, c := range w.gh.Comments(pullNumber) {
					w.gh.RemoveComment(c.ID)
				}
				return run()
			}
		},
		"later run": func(w *world) func() *step {
			run := again(w.pullRequest(adding(broken)), "upload-artifact=false", "upload-sarif=false")
			w.gh.Fail(fakegithub.GraphQL, fakegithub.Status(http.StatusForbidden)) // so that GET /user is reached
			return func() *step {
				for range 2 {
					w.gh.AddComment(pullNumber, fakegithub.DefaultLogin, "<!-- dreamcheck -->\nold")
				}
				return run()
			}
		},
		"new branch": func(w *world) func() *step {
			w.origin.Git("checkout", "--quiet", "-b", "feature")
			w.origin.Add(broken).Commit("break")
			return again(w.start("push", "refs/heads/feature", fakegithub.Run{Branch: "feature"}, object{}), "upload-artifact=false", "upload-sarif=false")
		},
		"night": func(w *world) func() *step {
			j := w.night(broken)
			j.use("issue=true")
			return again(j, "issue=true", "upload-sarif=false")
		},
		"first night": func(w *world) func() *step {
			j, n := w.night(broken), 0
			return func() *step {
				n++
				return again(j, "issue=true", "upload-sarif=false", "upload-artifact=false", fmt.Sprint("category=", n))()
			}
		},
		"relay": func(w *world) func() *step {
			first := w.pullRequest(adding(broken)).use("comment=false")
			j := w.start("workflow_run", "refs/heads/main", fakegithub.Run{}, object{"workflow_run": object{
				"head_sha": first.run.SHA, "head_branch": "topic", "head_repository": object{"id": fakegithub.RepositoryID, "full_name": fakegithub.Repository},
			}})
			return again(j, "from-report="+first.checkout.Path(first.outputs["report-path"]))
		},
	}
}

// Each route that the action calls is failed in each way. The change has one new error, so the gate must
// fail whether or not the base can be had.
func TestEveryCallCanFail(t *testing.T) {
	routes := map[string][]fakegithub.Route{
		"first run": {
			fakegithub.UploadPack, fakegithub.ResultsCreate, fakegithub.PutBlock, fakegithub.PutBlockList, fakegithub.ResultsFinalize,
			fakegithub.UploadSARIF, fakegithub.PollSARIF, fakegithub.ListComments, fakegithub.GetPull, fakegithub.CreateComment,
		},
		"later run":   {fakegithub.GetUser, fakegithub.EditComment, fakegithub.DeleteComment},
		"new branch":  {fakegithub.GetRepository, fakegithub.Compare},
		"night":       {fakegithub.ListArtifacts, fakegithub.LocateArtifact, fakegithub.DownloadArtifact, fakegithub.GraphQL, fakegithub.ListIssues, fakegithub.EditIssue},
		"first night": {fakegithub.CreateIssue},
		"relay":       {fakegithub.ListPulls},
	}
	for fault, how := range map[string]fakegithub.Fault{
		"403": fakegithub.Status(403), "404": fakegithub.Status(404), "429": fakegithub.TooManyRequests(time.Hour), "500": fakegithub.Status(500),
		"hang": fakegithub.Hang(), "drop before": fakegithub.DropBefore(), "drop after": fakegithub.DropAfter(),
	} {
		for name, prepare := range scenarios() {
			t.Run(fault+"/"+name, func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, clean)
				run := prepare(w)
				for _, route := range routes[name] {
					w.gh.Fail(route, how)
					before := len(w.gh.Requests(route))
					s := run().want(action.GateFailed)
					w.gh.Fail(route, fakegithub.Fault{})
					if calls := len(w.gh.Requests(route)) - before; calls == 0 && fault != "hang" || calls > 12 {
						t.Errorf("%s was called %d times", route, calls)
					}
					if s.report().Counts.Errors != 1 || !strings.Contains(s.checkout.Read(s.outputs["sarif-path"]), "prices.md") || !strings.Contains(s.summary, "prices.md") {
						t.Errorf("%s: the files are wrong:\n%s", route, s.log)
					}
					if n := len(w.gh.Comments(pullNumber)); name == "first run" && n > 1 || name == "first night" && len(w.gh.Issues()) > 1 {
						t.Errorf("%s: %d comments, %d issues", route, n, len(w.gh.Issues()))
					}
				}
			})
		}
	}
}

func TestPassingFaultsAreRetried(t *testing.T) {
	w := newWorld(t, legacy)
	for _, route := range fakegithub.Routes() {
		w.gh.FailNext(route, 1, fakegithub.Status(http.StatusBadGateway))
		w.gh.FailNext(route, 1, fakegithub.TooManyRequests(0))
	}
	s := w.pullRequest(adding("-- OLD.md --\n\n# Old\n[dead](dead.md)\n")).use().want(action.Passed)
	if w.onlyComment(); s.said() != nil || len(w.gh.Artifacts()) != 1 || len(w.gh.Analyses()) != 1 {
		t.Errorf("said %q", s.said())
	}
}
