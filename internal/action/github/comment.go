package github

import (
	"context"
	"errors"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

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

// KeepComment creates the comment, or edits it in place.
func (c *Client) KeepComment(ctx context.Context, comment Comment) error {
	ctx, cancel := c.step(ctx)
	defer cancel()
	issues, body := c.api.Issues, &gh.IssueComment{Body: new(comment.Marker + "\n" + comment.Body)}
	first := true
	return keep(ctx, c, keeper[*gh.IssueComment]{
		list: func() ([]*gh.IssueComment, error) {
			all, err := pages(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
				return issues.ListComments(ctx, c.owner, c.repo, comment.Pull, &gh.IssueListCommentsOptions{ListOptions: page})
			})
			own := slices.DeleteFunc(all, func(other *gh.IssueComment) bool {
				return !c.isOwn(ctx, comment.Marker, other.GetBody(), other.GetUser())
			})
			// Asked as late as possible, since a slow run must not overwrite a newer one.
			if err == nil && first && c.isOutdated(ctx, comment) {
				err = ErrOutdated
			}
			first = false
			return own, err
		},
		create: func(ctx context.Context) (string, error) {
			made, _, err := issues.CreateComment(ctx, c.owner, c.repo, comment.Pull, body)
			return made.GetUser().GetLogin(), err
		},
		update: func(old *gh.IssueComment) (err error) {
			if old.GetBody() != body.GetBody() {
				_, _, err = issues.EditComment(ctx, c.owner, c.repo, old.GetID(), body)
			}
			return err
		},
		retire: func(extra *gh.IssueComment) error {
			_, err := issues.DeleteComment(ctx, c.owner, c.repo, extra.GetID())
			return err
		},
	})
}

// isOwn asks for the right author too, since anyone can paste a marker.
func (c *Client) isOwn(ctx context.Context, marker, body string, author *gh.User) bool {
	return strings.HasPrefix(body, marker) && strings.EqualFold(author.GetLogin(), c.self(ctx))
}

// isOutdated gives the benefit of the doubt: a comment that may be old is better than none.
func (c *Client) isOutdated(ctx context.Context, comment Comment) bool {
	if comment.Head == "" {
		return false
	}
	pull, _, err := c.api.PullRequests.Get(once(ctx), c.owner, c.repo, comment.Pull)
	return err == nil && pull.GetHead().GetSHA() != "" && pull.GetHead().GetSHA() != comment.Head
}

// Head is the branch and commit that a workflow run was for.
type Head struct {
	Owner, Branch, SHA string
	RepositoryID       int64
}

// FindPulls returns the open pull requests whose head is exactly that. An event does not name those of forks.
func (c *Client) FindPulls(ctx context.Context, head Head) ([]int, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	pulls, err := pages(func(page gh.ListOptions) ([]*gh.PullRequest, *gh.Response, error) {
		return c.api.PullRequests.List(ctx, c.owner, c.repo, &gh.PullRequestListOptions{Head: head.Owner + ":" + head.Branch, ListOptions: page})
	})
	var numbers []int
	for _, pull := range pulls {
		if pull.GetHead().GetSHA() == head.SHA && pull.GetHead().GetRepo().GetID() == head.RepositoryID {
			numbers = append(numbers, pull.GetNumber())
		}
	}
	return numbers, err
}
