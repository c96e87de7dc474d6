package github

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	gh "github.com/google/go-github/v60/github"
)

// FileChange is a file's new content.
type FileChange struct {
	Path         string
	Content      []byte
	IsExecutable bool
}

// treeEntries is how many files go into one request.
const treeEntries = 100

// seal ends the message of a commit that dreamcheck made. Whatever a person amends, adds or rebases, it no longer fits.
func seal(parent, tree string) string { return fmt.Sprintf("Dreamcheck-Fixes: %s %s", parent, tree) }

func isSealed(commit *gh.Commit) bool {
	return len(commit.Parents) == 1 && strings.HasSuffix(strings.TrimSpace(commit.GetMessage()), seal(commit.Parents[0].GetSHA(), commit.GetTree().GetSHA()))
}

// tip returns the commit of a branch, or "" if there is no such branch.
func (c *Client) tip(ctx context.Context, branch string) (string, error) {
	ref, _, err := c.api.Git.GetRef(ctx, c.owner, c.repo, "heads/"+branch)
	if err = explain(err); IsStatus(err, http.StatusNotFound) {
		return "", nil
	}
	return ref.GetObject().GetSHA(), err
}

// writeTree returns the tree that results from some changes to another.
func (c *Client) writeTree(ctx context.Context, tree string, files []FileChange) (string, error) {
	for some := range slices.Chunk(files, treeEntries) {
		var entries []*gh.TreeEntry
		for _, f := range some {
			entry := &gh.TreeEntry{Path: &f.Path, Mode: new("100644"), Type: new("blob"), Content: new(string(f.Content))}
			if f.IsExecutable {
				entry.Mode = new("100755")
			}
			if !utf8.Valid(f.Content) { // JSON cannot carry it as it is
				blob, _, err := c.api.Git.CreateBlob(ctx, c.owner, c.repo, &gh.Blob{Content: new(base64.StdEncoding.EncodeToString(f.Content)), Encoding: new("base64")})
				if err != nil {
					return "", explain(err)
				}
				entry.Content, entry.SHA = nil, blob.SHA
			}
			entries = append(entries, entry)
		}
		made, _, err := c.api.Git.CreateTree(ctx, c.owner, c.repo, tree, entries)
		if err != nil {
			return "", explain(err)
		}
		tree = made.GetSHA()
	}
	return tree, nil
}

// pushFixes makes the branch one commit on the parent. Its tip is old, which may be nil.
func (c *Client) pushFixes(ctx context.Context, fixes Fixes, old *gh.Commit) error {
	tree, err := c.writeTree(ctx, fixes.ParentTree, fixes.Files)
	if err != nil || strings.Contains(old.GetMessage(), seal(fixes.Parent, tree)) && isSealed(old) {
		return err
	}
	// Without an author, GitHub signs it as the token's owner.
	commit, _, err := c.api.Git.CreateCommit(ctx, c.owner, c.repo, &gh.Commit{
		Message: new(fixes.Title + "\n\n" + seal(fixes.Parent, tree)), Tree: &gh.Tree{SHA: &tree}, Parents: []*gh.Commit{{SHA: &fixes.Parent}},
	}, nil)
	if err != nil {
		return explain(err)
	}
	ref := &gh.Reference{Ref: new("refs/heads/" + fixes.Branch), Object: &gh.GitObject{SHA: commit.SHA}}
	if old == nil {
		_, _, err = c.api.Git.CreateRef(ctx, c.owner, c.repo, ref)
	} else if err = c.isStillAt(ctx, fixes.Branch, old); err == nil {
		_, _, err = c.api.Git.UpdateRef(once(ctx), c.owner, c.repo, ref, true)
	}
	if err != nil {
		if now, _ := c.tip(ctx, fixes.Branch); now == commit.GetSHA() { // only the answer was lost
			return nil
		}
	}
	return explain(err)
}

// isStillAt is asked just before a branch is moved or deleted, since those calls take no expected commit.
func (c *Client) isStillAt(ctx context.Context, branch string, commit *gh.Commit) error {
	now, err := c.tip(ctx, branch)
	if err == nil && now != commit.GetSHA() {
		return ErrTakenOver
	}
	return err
}
