package github

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
)

// MergeBase returns where a commit left a revision.
func (c *Client) MergeBase(ctx context.Context, revision string, head history.ID) (history.ID, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	answer, err := get[struct {
		Base struct{ SHA string } `json:"merge_base_commit"`
	}](ctx, c, fmt.Sprintf("compare/%s...%s?per_page=1", strings.ReplaceAll(url.PathEscape(revision), "%2F", "/"), head))
	return parseID(answer.Base.SHA, err)
}

// DefaultBranch returns the repository's.
func (c *Client) DefaultBranch(ctx context.Context) (string, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	repository, _, err := c.api.Repositories.Get(ctx, c.owner, c.repo)
	return repository.GetDefaultBranch(), explain(err)
}

func parseID(text string, err error) (history.ID, error) {
	id, ok := history.ParseID(text)
	if err == nil && !ok {
		err = errors.New("GitHub's answer names no git object")
	}
	return id, err
}
