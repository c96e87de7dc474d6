package github

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// maxSARIF is the most that code scanning accepts, compressed.
const maxSARIF = 10_000_000

var (
	// ErrScanningOff means that the repository does not have code scanning.
	ErrScanningOff = errors.New("code scanning is not enabled for this repository")
	// ErrUnconfirmed means that the upload was received, but not seen to be processed.
	ErrUnconfirmed = errors.New("GitHub received it, but did not confirm in time that it was processed")
)

// UploadSARIF uploads an analysis of a commit and waits for the verdict, since most faults show only in processing.
func (c *Client) UploadSARIF(ctx context.Context, sarif []byte, sha, ref string) error {
	ctx, cancel := c.step(ctx)
	defer cancel()
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if _, err := zipper.Write(sarif); errors.Join(err, zipper.Close()) != nil || packed.Len() > maxSARIF {
		return errors.New("it is larger than code scanning's limit of 10 MB compressed")
	}
	receipt, _, err := c.api.CodeScanning.UploadSarif(ctx, c.owner, c.repo, &gh.SarifAnalysis{
		CommitSHA: &sha, Ref: &ref, Sarif: new(base64.StdEncoding.EncodeToString(packed.Bytes())), ToolName: new("dreamcheck"),
	})
	if err = explain(err); err != nil {
		message := strings.ToLower(err.Error())
		if IsStatus(err, http.StatusForbidden) && (strings.Contains(message, "must be enabled") || strings.Contains(message, "not enabled")) {
			return ErrScanningOff
		}
		return err
	}
	if receipt.GetID() == "" {
		return ErrUnconfirmed
	}
	return c.awaitSARIF(ctx, receipt.GetID())
}

func (c *Client) awaitSARIF(ctx context.Context, id string) error {
	type verdict struct {
		Status string `json:"processing_status"`
		Errors []string
	}
	unknown := 0
	for pause := c.options.Patience.Backoff; ; pause *= 2 {
		v, err := get[verdict](ctx, c, "code-scanning/sarifs/"+url.PathEscape(id))
		switch {
		case IsStatus(err, http.StatusNotFound) && unknown < 2: // a new id takes a moment to be known
			unknown++
		case err != nil:
			return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
		case v.Status == "complete":
			return nil
		case v.Status == "failed":
			return fmt.Errorf("GitHub could not process it: %s", strings.Join(v.Errors, "; "))
		}
		if !sleep(ctx, pause) {
			return ErrUnconfirmed
		}
	}
}
