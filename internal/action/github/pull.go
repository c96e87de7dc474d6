package github

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// The reasons for which KeepFixes opens or updates nothing.
var (
	ErrTakenOver = errors.New("someone else has pushed to its branch")
	ErrDeclined  = errors.New("someone closed a pull request with the same patch")
	ErrForbidden = errors.New("the repository does not let Actions open pull requests")
)

// Fixes is the one pull request with fixes that a configuration keeps.
type Fixes struct {
	Branch, Base       string
	Parent, ParentTree string
	// Files are none when nothing is left to mend.
	Files []FileChange
	// ID tells one patch from another.
	ID                  string
	Marker, Title, Body string
}

// KeepFixes opens, updates or closes the pull request. It returns the address of the open one, if any, also with an error.
func (c *Client) KeepFixes(ctx context.Context, fixes Fixes) (string, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	pulls, err := c.pullsFrom(ctx, fixes.Branch)
	if err != nil {
		return "", err
	}
	var open *gh.PullRequest
	if i := slices.IndexFunc(pulls, isOpen); i >= 0 {
		open = pulls[i]
	}
	tip, err := c.replaceableTip(ctx, fixes.Branch, pulls)
	patch := fixes.Marker + "<!-- patch " + fixes.ID + " -->\n"
	switch {
	case err != nil:
		return open.GetHTMLURL(), err
	case len(fixes.Files) == 0:
		return "", c.closeFixes(ctx, fixes, open, tip)
	case open == nil && slices.ContainsFunc(pulls, func(p *gh.PullRequest) bool {
		return p.MergedAt == nil && strings.HasPrefix(p.GetBody(), strings.TrimSpace(patch))
	}):
		return "", ErrDeclined
	}
	if err := c.pushFixes(ctx, fixes, tip); err != nil {
		return open.GetHTMLURL(), err
	}
	body := patch + fixes.Body
	if open != nil {
		if strings.HasPrefix(open.GetBody(), fixes.Marker) { // else a person opened it, and wrote its text
			_, _, err = c.api.PullRequests.Edit(ctx, c.owner, c.repo, open.GetNumber(), &gh.PullRequest{Title: &fixes.Title, Body: &body})
		}
		return open.GetHTMLURL(), explain(err)
	}
	made, _, err := c.api.PullRequests.Create(ctx, c.owner, c.repo, &gh.NewPullRequest{Title: &fixes.Title, Body: &body, Head: &fixes.Branch, Base: &fixes.Base})
	switch err = explain(err); {
	case IsStatus(err, http.StatusForbidden) && strings.Contains(err.Error(), "not permitted to create"):
		return "", ErrForbidden
	case IsStatus(err, http.StatusUnprocessableEntity): // a branch has one at most, and a first attempt may have made it
		if pulls, _ = c.pullsFrom(ctx, fixes.Branch); slices.ContainsFunc(pulls, isOpen) {
			return pulls[slices.IndexFunc(pulls, isOpen)].GetHTMLURL(), nil
		}
	}
	return made.GetHTMLURL(), err
}

func isOpen(p *gh.PullRequest) bool { return p.GetState() == "open" }

func (c *Client) pullsFrom(ctx context.Context, branch string) ([]*gh.PullRequest, error) {
	return pages(func(page gh.ListOptions) ([]*gh.PullRequest, *gh.Response, error) {
		return c.api.PullRequests.List(ctx, c.owner, c.repo, &gh.PullRequestListOptions{State: "all", Head: c.owner + ":" + branch, ListOptions: page})
	})
}

// replaceableTip returns the branch's commit if dreamcheck made it or it has been merged, and nil without the branch.
func (c *Client) replaceableTip(ctx context.Context, branch string, pulls []*gh.PullRequest) (*gh.Commit, error) {
	sha, err := c.tip(ctx, branch)
	if sha == "" || err != nil {
		return nil, err
	}
	commit, _, err := c.api.Git.GetCommit(ctx, c.owner, c.repo, sha)
	if err == nil && !isSealed(commit) && !slices.ContainsFunc(pulls, func(p *gh.PullRequest) bool { return p.MergedAt != nil && p.GetHead().GetSHA() == sha }) {
		return nil, ErrTakenOver
	}
	return commit, explain(err)
}

// closeFixes takes the patch's id out of the text, since nobody declined it.
func (c *Client) closeFixes(ctx context.Context, fixes Fixes, open *gh.PullRequest, tip *gh.Commit) (err error) {
	if open != nil {
		closed := &gh.PullRequest{State: new("closed")}
		if strings.HasPrefix(open.GetBody(), fixes.Marker) {
			closed.Body = new(fixes.Marker + "\nNothing is left to mend.")
		}
		_, _, err = c.api.PullRequests.Edit(ctx, c.owner, c.repo, open.GetNumber(), closed)
	}
	if err == nil && tip != nil {
		err = c.move(ctx, fixes.Branch, tip.GetSHA(), noCommit)
	}
	return explain(err)
}
