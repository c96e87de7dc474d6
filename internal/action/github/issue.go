package github

import (
	"context"
	"slices"

	gh "github.com/google/go-github/v60/github"
)

// Issue is the one tracking issue that a configuration keeps.
type Issue struct {
	Marker, Title, Body string
	// Open is false on recovery, which closes the issue and never creates one.
	Open bool
}

// KeepIssue opens, reopens, updates or closes the issue. It finds it by marker and author, since GitHub
// drops labels that a token may not set.
func (c *Client) KeepIssue(ctx context.Context, issue Issue) error {
	ctx, cancel := c.step(ctx)
	defer cancel()
	issues, body := c.api.Issues, issue.Marker+"\n"+issue.Body
	edit := func(old *gh.Issue, change gh.IssueRequest) error {
		if change.GetState() == "closed" && old.GetState() == "closed" {
			return nil
		}
		_, _, err := issues.Edit(ctx, c.owner, c.repo, old.GetNumber(), &change)
		return err
	}
	k := keeper[*gh.Issue]{
		list: func() ([]*gh.Issue, error) {
			all, err := pages(func(page gh.ListOptions) ([]*gh.Issue, *gh.Response, error) {
				return issues.ListByRepo(ctx, c.owner, c.repo, &gh.IssueListByRepoOptions{State: "all", Creator: c.self(ctx), ListOptions: page})
			})
			slices.SortFunc(all, func(a, b *gh.Issue) int { return a.GetNumber() - b.GetNumber() })
			return slices.DeleteFunc(all, func(other *gh.Issue) bool {
				return other.IsPullRequest() || !c.isOwn(ctx, issue.Marker, other.GetBody(), other.GetUser())
			}), err
		},
		update: func(old *gh.Issue) error {
			if issue.Open {
				return edit(old, gh.IssueRequest{Title: &issue.Title, Body: &body, State: new("open")})
			}
			return edit(old, gh.IssueRequest{Title: &issue.Title, Body: &body, State: new("closed"), StateReason: new("completed")})
		},
		retire: func(extra *gh.Issue) error {
			return edit(extra, gh.IssueRequest{State: new("closed"), StateReason: new("not_planned")})
		},
	}
	if issue.Open {
		k.create = func(ctx context.Context) (string, error) {
			made, _, err := issues.Create(ctx, c.owner, c.repo, &gh.IssueRequest{Title: &issue.Title, Body: &body})
			return made.GetUser().GetLogin(), err
		}
	}
	return keep(ctx, c, k)
}
