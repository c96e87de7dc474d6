package github

import (
	"cmp"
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
	if old == nil {
		_, _, err = c.api.Git.CreateRef(ctx, c.owner, c.repo, &gh.Reference{Ref: new("refs/heads/" + fixes.Branch), Object: &gh.GitObject{SHA: commit.SHA}})
	} else {
		err = c.move(ctx, fixes.Branch, old.GetSHA(), commit.GetSHA())
	}
	if err != nil {
		if now, _ := c.tip(ctx, fixes.Branch); now == commit.GetSHA() { // only the answer was lost
			return nil
		}
	}
	return explain(err)
}

// noCommit is where a branch is moved to delete it.
const noCommit = "0000000000000000000000000000000000000000"

// move changes a branch only if it is still at a commit. GraphQL does that in one step. Where that fails, the branch is read
// just before REST moves it, which takes no expected commit.
func (c *Client) move(ctx context.Context, branch, from, to string) error {
	if c.swap(ctx, branch, from, to) {
		return nil
	}
	now, err := c.tip(ctx, branch)
	switch {
	case err != nil || cmp.Or(now, noCommit) == to: // only the answer was lost
	case now != from:
		return ErrTakenOver
	case to == noCommit:
		_, err = c.api.Git.DeleteRef(once(ctx), c.owner, c.repo, "heads/"+branch)
	default:
		_, _, err = c.api.Git.UpdateRef(once(ctx), c.owner, c.repo, &gh.Reference{Ref: new("refs/heads/" + branch), Object: &gh.GitObject{SHA: &to}}, true)
	}
	return explain(err)
}

func (c *Client) swap(ctx context.Context, branch, from, to string) bool {
	repository, _, err := c.api.Repositories.Get(ctx, c.owner, c.repo)
	if err != nil {
		return false
	}
	var answer struct {
		Data struct{ UpdateRefs *struct{} }
	}
	req, err := c.api.NewRequest(http.MethodPost, c.options.GraphQLURL, struct {
		Query     string            `json:"query"`
		Variables map[string]string `json:"variables"`
	}{
		"mutation($id: ID!, $name: GitRefname!, $before: GitObjectID!, $after: GitObjectID!) { updateRefs(input: {repositoryId: $id, " +
			"refUpdates: [{name: $name, beforeOid: $before, afterOid: $after, force: true}]}) { clientMutationId } }",
		map[string]string{"id": repository.GetNodeID(), "name": "refs/heads/" + branch, "before": from, "after": to},
	})
	if err == nil {
		_, err = c.api.Do(once(ctx), req, &answer)
	}
	return err == nil && answer.Data.UpdateRefs != nil
}
