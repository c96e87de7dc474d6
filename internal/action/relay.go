package action

import (
	"cmp"
	"context"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/action/github"
)

// isRelay reports whether this run only comments for another, which had no right to.
// Its own commit is the default branch's, so SARIF and annotations would land on the wrong code.
func (r *run) isRelay() bool { return r.fromReport != "" && r.Event.WorkflowRun != nil }

// relayComment takes the pull request from the event and the API, never from the report, which a fork wrote.
func (r *run) relayComment(ctx context.Context) {
	first := r.Event.WorkflowRun
	if first.HeadRepository == nil {
		r.runner.Log("No comment: the first run's repository is gone.")
		return
	}
	var pulls []int
	err := r.noClient
	if err == nil {
		owner, _, _ := strings.Cut(first.HeadRepository.FullName, "/")
		pulls, err = r.client.FindPulls(ctx, github.Head{
			Owner: cmp.Or(first.HeadRepository.Owner.Login, owner), Branch: first.HeadBranch, SHA: first.HeadSHA, RepositoryID: first.HeadRepository.ID,
		})
	}
	if err != nil {
		r.failed("the comment", err, "pull-requests: write", "comment")
	} else if pulls == nil {
		r.runner.Log("No comment: no open pull request has the first run's commit as its head.")
	}
	for _, pull := range pulls {
		r.publishComment(ctx, pull, first.HeadSHA)
	}
}
