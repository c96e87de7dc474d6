package github

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/history"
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

// Listing is a tree and, unless it was too large for one answer, all the trees below it.
type Listing struct {
	Trees map[history.ID][]history.Entry
	// Sizes are those of the blobs.
	Sizes map[history.ID]int64
}

// Tree lists a tree, or a commit's tree, under the id that was asked for.
func (c *Client) Tree(ctx context.Context, id history.ID, recursive bool) (Listing, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	tree, _, err := c.api.Git.GetTree(ctx, c.owner, c.repo, id.String(), recursive)
	switch {
	case err != nil:
		return Listing{}, explain(err)
	case tree.GetTruncated() && recursive:
		return c.Tree(ctx, id, false)
	case tree.GetTruncated():
		return Listing{}, errors.New("a folder has too many entries for GitHub to list")
	}
	l := Listing{map[history.ID][]history.Entry{}, map[history.ID]int64{}}
	byFolder, folders := map[string][]history.Entry{}, map[string]history.ID{".": id}
	for _, e := range tree.Entries {
		entry := history.Entry{Name: path.Base(e.GetPath()), Kind: history.KindOf(e.GetMode())}
		if entry.ID, err = parseID(e.GetSHA(), nil); err != nil {
			return Listing{}, err
		}
		if entry.Kind == history.Dir && recursive {
			folders[e.GetPath()] = entry.ID
		}
		dir := path.Dir(e.GetPath())
		byFolder[dir], l.Sizes[entry.ID] = append(byFolder[dir], entry), int64(e.GetSize())
	}
	for dir, id := range folders {
		l.Trees[id] = byFolder[dir]
	}
	return l, nil
}

// Blob fetches a file's content, and makes sure that it is the one asked for.
func (c *Client) Blob(ctx context.Context, id history.ID) ([]byte, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	blob, _, err := c.api.Git.GetBlob(ctx, c.owner, c.repo, id.String())
	if err != nil {
		return nil, explain(err)
	}
	data, err := base64.StdEncoding.DecodeString(blob.GetContent())
	if err != nil || history.BlobID(data) != id {
		return nil, errors.New("GitHub's answer is not the blob that was asked for")
	}
	return data, nil
}
