package action

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// withoutBase is the value of the base input that turns the comparison off.
const withoutBase = "none"

var errFirstPush = errors.New("the default branch has no earlier tip to compare with")

// wantsBase reports whether the run is for a change.
func (r *run) wantsBase(d *dream.Dream) bool {
	if r.base != "" {
		return r.base != withoutBase
	}
	if r.EventName == "pull_request_target" {
		return r.isPullCheckedOut(d.Head)
	}
	return r.Event.PullRequest != nil || r.EventName == "merge_group" || r.EventName == "push"
}

// isPullCheckedOut reports whether a commit is the pull request's head, or its test merge.
func (r *run) isPullCheckedOut(c *history.Commit) bool {
	pull := r.Event.PullRequest
	return pull != nil && c != nil && (c.ID.String() == pull.Head.SHA || len(c.Parents) == 2 && c.Parents[1].String() == pull.Head.SHA)
}

// findBase works on a depth-1 checkout.
func (r *run) findBase(ctx context.Context, d *dream.Dream) (dream.Base, error) {
	if d.Head == nil {
		return dream.Base{}, d.Snapshot.HistoryGap()
	}
	id, err := r.baseCommit(ctx, d)
	if err != nil {
		return dream.Base{}, err
	}
	c, err := d.Repo.Commit(id)
	// A partial clone may have the commit without its files.
	if err != nil || d.Repo.Partial() && r.client != nil {
		c, err = r.fetch(ctx, d, id)
	}
	if err != nil {
		return dream.Base{}, err
	}
	return dream.Base{Commit: id, Tree: source.Watch(source.Tree(d.Repo, c.Tree))}, nil
}

// fetch brings what the checkout lacks of a commit. Nothing is written to .git.
func (r *run) fetch(ctx context.Context, d *dream.Dream, id history.ID) (*history.Commit, error) {
	if r.client == nil {
		return nil, r.noClient
	}
	var have history.ID
	if !d.Repo.Partial() {
		have = d.Head.ID
	}
	pack, err := r.client.Fetch(ctx, id, have)
	if err == nil {
		err = d.Repo.AddPack(pack)
	}
	if err != nil {
		return nil, err
	}
	return d.Repo.Commit(id)
}

// cureForNoBase names what would help against the cause.
func cureForNoBase(cause error) string {
	const fullHistory = "Check out with fetch-depth: 0, so that the base needs no request"
	if github.IsStatus(cause, http.StatusUnauthorized) || github.IsStatus(cause, http.StatusForbidden) {
		return "Give the job the permission contents: read"
	}
	if refusal, ok := errors.AsType[*github.Error](cause); ok && (refusal.RateLimited || refusal.Status >= http.StatusInternalServerError) {
		return fullHistory + ", or run the job again later"
	}
	return fullHistory
}

func (r *run) baseCommit(ctx context.Context, d *dream.Dream) (history.ID, error) {
	pull, parents := r.Event.PullRequest, d.Head.Parents
	switch {
	case slices.Contains([]string{"HEAD^", "HEAD^1", "HEAD~", "HEAD~1"}, r.base) && len(parents) > 0:
		return parents[0], nil
	case r.base != "":
		return r.mergeBase(ctx, d, r.base)
	case pull != nil && d.Head.ID.String() != pull.Head.SHA && len(parents) == 2:
		return parents[0], nil // the test merge's own, which may be newer than the event's
	case pull != nil:
		return r.mergeBase(ctx, d, pull.Base.SHA)
	case r.Event.MergeGroup != nil:
		return r.mergeBase(ctx, d, r.Event.MergeGroup.BaseSHA)
	}
	if _, ok := history.ParseID(r.Event.Before); ok {
		if id, err := r.mergeBase(ctx, d, r.Event.Before); !github.IsStatus(err, http.StatusNotFound) && !errors.Is(err, history.ErrMissing) {
			return id, err
		}
	}
	// The branch is new, or its old tip is gone.
	branch, err := r.defaultBranch(ctx)
	if err != nil {
		return history.ID{}, err
	}
	if r.Ref == "refs/heads/"+branch {
		return history.ID{}, errFirstPush
	}
	return r.mergeBase(ctx, d, branch)
}

func (r *run) mergeBase(ctx context.Context, d *dream.Dream, revision string) (history.ID, error) {
	if id, ok := history.ParseID(revision); ok && slices.Contains(d.Head.Parents, id) {
		return id, nil
	}
	if revision == "" {
		return history.ID{}, errors.New("the event names no base")
	}
	c, err := d.MergeBase(revision)
	if err == nil {
		return c.ID, nil
	}
	if r.client == nil {
		return history.ID{}, err
	}
	return r.client.MergeBase(ctx, strings.TrimPrefix(revision, "origin/"), d.Head.ID)
}

func (r *run) defaultBranch(ctx context.Context) (string, error) {
	if branch := r.Event.Repository.DefaultBranch; branch != "" {
		return branch, nil
	}
	if r.client == nil {
		return "", r.noClient
	}
	return r.client.DefaultBranch(ctx)
}
