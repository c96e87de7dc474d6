package github

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const (
	// A busy repository's newest artifacts are mostly those of pull requests, so several pages are read.
	artifactPages = 5
	maxDownloads  = 10
	// maxUnpacked bounds what a small zip can claim to hold.
	maxUnpacked = 64 << 20
)

// Earlier asks for a file in the artifacts that runs on a branch of this repository stored.
type Earlier struct {
	Artifact, File, Branch string
	// NotRun is the id of the present run.
	NotRun string
}

type listedArtifact struct {
	ID      int64
	Name    string
	Expired bool
	Created time.Time `json:"created_at"`
	Run     struct {
		ID               int64
		RepositoryID     int64  `json:"repository_id"`
		HeadRepositoryID int64  `json:"head_repository_id"`
		HeadBranch       string `json:"head_branch"`
		HeadSHA          string `json:"head_sha"`
	} `json:"workflow_run"`
}

// VisitEarlier calls visit with the file and its run's commit, newest first, until that returns false.
// A fork can upload any name from a branch that it calls main, so its artifacts are passed over.
func (c *Client) VisitEarlier(ctx context.Context, q Earlier, visit func(file []byte, commit string) bool) error {
	ctx, cancel := c.step(ctx)
	defer cancel()
	var all []listedArtifact
	for page := 1; page <= artifactPages; page++ {
		listing, err := get[struct{ Artifacts []listedArtifact }](ctx, c, fmt.Sprintf("actions/artifacts?name=%s&per_page=%d&page=%d", url.QueryEscape(q.Artifact), pageSize, page))
		if err != nil {
			return err
		}
		if all = append(all, listing.Artifacts...); len(listing.Artifacts) < pageSize {
			break
		}
	}
	all = slices.DeleteFunc(all, func(a listedArtifact) bool {
		return a.Expired || a.Name != q.Artifact || a.Run.RepositoryID == 0 || a.Run.HeadRepositoryID != a.Run.RepositoryID ||
			a.Run.HeadBranch != q.Branch || fmt.Sprint(a.Run.ID) == q.NotRun
	})
	slices.SortFunc(all, func(a, b listedArtifact) int { return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(b.ID, a.ID)) })
	for _, a := range all[:min(len(all), maxDownloads)] {
		archive, err := c.download(ctx, a.ID)
		if IsStatus(err, http.StatusGone) {
			continue
		}
		if err != nil {
			return err
		}
		if file := unpack(archive, q.File); file != nil && !visit(file, a.Run.HeadSHA) {
			break
		}
	}
	return nil
}

// download follows the redirect by hand, so that the signed URL never meets the token.
func (c *Client) download(ctx context.Context, id int64) ([]byte, error) {
	signed, resp, err := c.api.Actions.DownloadArtifact(ctx, c.owner, c.repo, id, 0)
	if err != nil && resp != nil && resp.Response != nil {
		return nil, &Error{Status: resp.StatusCode, Message: http.StatusText(resp.StatusCode)}
	}
	if err != nil {
		return nil, explain(err)
	}
	return send(ctx, &http.Client{Transport: &transport{patience: c.options.Patience}}, http.MethodGet, signed.String(), nil)
}

// unpack returns nil for an archive that does not hold the file within the limit.
func unpack(archive []byte, name string) []byte {
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil
	}
	member, err := files.Open(name)
	if err != nil {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(member, maxUnpacked+1))
	if errors.Join(err, member.Close()) != nil || len(data) > maxUnpacked {
		return nil
	}
	return data
}
