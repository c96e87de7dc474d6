package github

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/pktline"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
)

const (
	// maxPack bounds what is unpacked into memory.
	maxPack = 512 << 20
	// fetchSteps is how many times Patience.Step a fetch may take.
	fetchSteps = 3
	// packRequests is how many times Patience.Request one attempt may take, since the server builds the pack first.
	packRequests = 8
)

// Fetch returns a pack with a commit and all its files, in one request of git's own protocol, which the API's rate limit
// does not count. Unless have is zero, the pack leaves out what that commit holds, and may have deltas against it.
func (c *Client) Fetch(ctx context.Context, want, have history.ID) (io.Reader, error) {
	patience := c.options.Patience
	ctx, cancel := context.WithTimeout(ctx, fetchSteps*patience.Step)
	defer cancel()
	server, err := url.Parse(c.options.ServerURL)
	if err != nil {
		return nil, errors.New("GITHUB_SERVER_URL is not a URL")
	}
	request := packp.NewUploadPackRequest()
	request.Wants, request.Depth = []plumbing.Hash{want}, packp.DepthCommits(1)
	if !have.IsZero() {
		request.Haves, request.Shallows = []plumbing.Hash{have}, []plumbing.Hash{have}
	}
	var body bytes.Buffer
	if err := errors.Join(
		request.Capabilities.Set(capability.Shallow), request.Capabilities.Set(capability.ThinPack), request.Capabilities.Set(capability.OFSDelta),
		request.UploadRequest.Encode(&body), request.UploadHaves.Encode(&body, false), pktline.NewEncoder(&body).EncodeString("done\n"),
	); err != nil {
		return nil, err
	}
	patience.Request *= packRequests
	login := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + c.options.Token))
	client := &http.Client{Transport: &transport{patience: patience, authorization: "Basic " + login, host: server.Host, maxBody: maxPack}}
	answer, err := send(ctx, client, http.MethodPost, server.JoinPath(c.options.Repository+".git", "git-upload-pack").String(), body.Bytes(),
		"Content-Type", "application/x-git-upload-pack-request", "Accept", "application/x-git-upload-pack-result", "User-Agent", "git/dreamcheck")
	if err != nil {
		return nil, err
	}
	response := packp.NewUploadPackResponse(request)
	if err := response.Decode(io.NopCloser(bytes.NewReader(answer))); err != nil {
		return nil, fmt.Errorf("GitHub did not send the commit %s: %w", history.Short(want), err)
	}
	return response, nil
}
