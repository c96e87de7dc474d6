package github

import (
	"context"
	"errors"
	"net/http"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// MaxBody is the most bytes that a comment or an issue may have.
const MaxBody = 65_536

// ErrOutdated means that the pull request has moved on, so a newer run speaks for it.
var ErrOutdated = errors.New("the pull request has a newer commit")

// Comment is the one comment that a configuration keeps on a pull request.
type Comment struct {
	Pull int
	// Head is the pull request's commit that the body is about. If it is empty, the body is always current.
	Head string
	// Marker starts the body, and finds the comment again.
	Marker, Body string
}

// KeepComment creates the comment or edits it in place. There is no atomic way to do that, so after
// creating one, even with an unclear answer, it looks again and keeps only the oldest.
func (c *Client) KeepComment(ctx context.Context, comment Comment) error {
	ctx, cancel := c.step(ctx)
	defer cancel()
	body := &gh.IssueComment{Body: new(comment.Marker + "\n" + comment.Body)}
	var unclear error
	created := false
	for creations := 0; ; creations++ {
		own, err := c.ownComments(ctx, comment)
		switch {
		case created && len(own) == 0: // the listing failed or lags; the comment is there
			return nil
		case err != nil:
			return err
		case creations == 0 && c.isOutdated(ctx, comment):
			return ErrOutdated
		}
		if kept, err := c.keepOldest(ctx, own, body); kept || err != nil {
			return err
		}
		if creations == 2 {
			return errors.Join(errors.New("it could not be created"), unclear)
		}
		made, _, err := c.api.Issues.CreateComment(once(ctx), c.owner, c.repo, comment.Pull, body)
		if unclear = explain(err); unclear != nil && !isAmbiguous(unclear) {
			return unclear
		}
		if created = err == nil; created {
			c.login = made.GetUser().GetLogin()
		} else if !sleep(ctx, c.options.Patience.Backoff) { // lets a request that is still under way land
			return unclear
		}
	}
}

// isOutdated gives the benefit of the doubt: a comment that may be old is better than none.
func (c *Client) isOutdated(ctx context.Context, comment Comment) bool {
	if comment.Head == "" {
		return false
	}
	pull, _, err := c.api.PullRequests.Get(once(ctx), c.owner, c.repo, comment.Pull)
	return err == nil && pull.GetHead().GetSHA() != "" && pull.GetHead().GetSHA() != comment.Head
}

// ownComments asks for the right author too, since anyone can paste a marker.
func (c *Client) ownComments(ctx context.Context, comment Comment) ([]*gh.IssueComment, error) {
	all, err := pages(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
		return c.api.Issues.ListComments(ctx, c.owner, c.repo, comment.Pull, &gh.IssueListCommentsOptions{ListOptions: page})
	})
	var own []*gh.IssueComment
	for _, other := range all {
		if strings.HasPrefix(other.GetBody(), comment.Marker) && c.isSelf(ctx, other.GetUser().GetLogin()) {
			own = append(own, other)
		}
	}
	return own, err
}

// keepOldest gives the body to the oldest comment that still exists, and deletes the later ones.
func (c *Client) keepOldest(ctx context.Context, own []*gh.IssueComment, body *gh.IssueComment) (kept bool, err error) {
	for _, comment := range own {
		var err error
		switch {
		case kept:
			_, err = c.api.Issues.DeleteComment(ctx, c.owner, c.repo, comment.GetID())
		case comment.GetBody() != body.GetBody():
			_, _, err = c.api.Issues.EditComment(ctx, c.owner, c.repo, comment.GetID(), body)
		}
		if err = explain(err); err != nil && !IsStatus(err, http.StatusNotFound) {
			return kept, err
		}
		kept = kept || err == nil
	}
	return kept, nil
}
