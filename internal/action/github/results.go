package github

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	artifactService = "/twirp/github.actions.results.api.v1.ArtifactService/"
	// artifactVersion is the one that both GitHub and act accept.
	artifactVersion = 4
	blockSize       = 8 << 20
	// maxNameTries bounds the search for a free name among the jobs of a matrix.
	maxNameTries = 50
)

// Results is the service that stores a run's artifacts. It has no public documentation; this follows
// what actions/upload-artifact sends.
type Results struct {
	origin   string
	ids      backendIDs
	patience Patience
	// service carries the runtime token. A signed URL is its own credential, so storage carries none.
	service, storage *http.Client
}

type backendIDs struct {
	Run string `json:"workflow_run_backend_id"`
	Job string `json:"workflow_job_run_backend_id"`
}

// NewResults connects with the values of ACTIONS_RESULTS_URL and ACTIONS_RUNTIME_TOKEN.
func NewResults(resultsURL, runtimeToken string, patience Patience) (*Results, error) {
	origin, err := url.Parse(resultsURL)
	if err != nil || origin.Host == "" {
		return nil, errors.New("ACTIONS_RESULTS_URL is not a URL")
	}
	var claims struct{ Scp string }
	if parts := strings.Split(runtimeToken, "."); len(parts) == 3 {
		// A token that cannot be decoded has no scopes, which is reported below.
		payload, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(parts[1], "="))
		_ = json.Unmarshal(payload, &claims)
	}
	for scope := range strings.FieldsSeq(claims.Scp) {
		if parts := strings.Split(scope, ":"); len(parts) == 3 && parts[0] == "Actions.Results" {
			return &Results{
				origin: origin.Scheme + "://" + origin.Host, ids: backendIDs{parts[1], parts[2]}, patience: patience,
				service: &http.Client{Transport: &transport{patience: patience, authorization: "Bearer " + runtimeToken, host: origin.Host}},
				storage: &http.Client{Transport: &transport{patience: patience}},
			}, nil
		}
	}
	return nil, errors.New("ACTIONS_RUNTIME_TOKEN does not name this run and job")
}

// CheckArtifactName returns why the service would refuse a name, or nil.
func CheckArtifactName(name string) error {
	if name == "" || strings.ContainsAny(name, "\":<>|*?\\/\r\n") {
		return fmt.Errorf(`the artifact name %q is empty or has one of " : < > | * ? \ /`, name)
	}
	return nil
}

// File is one member of an artifact.
type File struct {
	Name string
	Data []byte
}

// Artifact is a stored artifact.
type Artifact struct{ ID, Name string }

type artifactRequest struct {
	backendIDs
	Name    string `json:"name"`
	Version int    `json:"version,omitempty"`
	Size    string `json:"size,omitempty"`
	Hash    string `json:"hash,omitempty"`
}

// artifactAnswer takes both spellings: act answers in camel case.
type artifactAnswer struct {
	OK       bool
	URL      string      `json:"signed_upload_url"`
	CamelURL string      `json:"signedUploadUrl"`
	ID       json.Number `json:"artifact_id"`
	CamelID  json.Number `json:"artifactId"`
}

// Upload stores files as a zip. Where another job or step of the run has the name, it takes NAME-2, NAME-3
// and so on, so that no report replaces another.
func (r *Results) Upload(ctx context.Context, name string, files []File) (Artifact, error) {
	ctx, cancel := context.WithTimeout(ctx, r.patience.Step)
	defer cancel()
	archive, err := pack(files)
	if err != nil {
		return Artifact{}, err
	}
	taken := name
	created, err := r.call(ctx, "CreateArtifact", artifactRequest{Name: taken, Version: artifactVersion})
	for n := 2; IsStatus(err, http.StatusConflict) && n <= maxNameTries; n++ {
		taken = name + "-" + strconv.Itoa(n)
		created, err = r.call(ctx, "CreateArtifact", artifactRequest{Name: taken, Version: artifactVersion})
	}
	if err != nil {
		return Artifact{}, err
	}
	if err := r.store(ctx, cmp.Or(created.URL, created.CamelURL), archive); err != nil {
		return Artifact{}, err
	}
	final, err := r.call(ctx, "FinalizeArtifact", artifactRequest{
		Name: taken, Size: strconv.Itoa(len(archive)), Hash: fmt.Sprintf("sha256:%x", sha256.Sum256(archive)),
	})
	return Artifact{cmp.Or(final.ID, final.CamelID).String(), taken}, err
}

func pack(files []File) ([]byte, error) {
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	for _, f := range files {
		member, err := zipper.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = member.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := zipper.Close()
	return archive.Bytes(), err
}

func (r *Results) call(ctx context.Context, method string, request artifactRequest) (artifactAnswer, error) {
	var answer artifactAnswer
	request.backendIDs = r.ids
	body, err := json.Marshal(request)
	if err != nil {
		return answer, err
	}
	if body, err = send(ctx, r.service, http.MethodPost, r.origin+artifactService+method, body, "Content-Type", "application/json"); err != nil {
		return answer, err
	}
	if json.Unmarshal(body, &answer) != nil || !answer.OK {
		return answer, fmt.Errorf("the artifact service refused %s", method)
	}
	return answer, nil
}

// store sends blocks and then their list. A single PUT would do for GitHub, but act stores nothing from one.
func (r *Results) store(ctx context.Context, signedURL string, archive []byte) error {
	const apiVersion = "2023-11-03"
	if !strings.Contains(signedURL, "?") {
		signedURL += "?"
	}
	list := `<?xml version="1.0" encoding="utf-8"?><BlockList>`
	number := 0
	for block := range slices.Chunk(archive, blockSize) {
		id := base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "block-%06d", number))
		if _, err := send(ctx, r.storage, http.MethodPut, signedURL+"&comp=block&blockid="+url.QueryEscape(id), block, "x-ms-version", apiVersion); err != nil {
			return err
		}
		list += "<Latest>" + id + "</Latest>"
		number++
	}
	_, err := send(ctx, r.storage, http.MethodPut, signedURL+"&comp=blocklist", []byte(list+"</BlockList>"),
		"x-ms-version", apiVersion, "Content-Type", "application/xml", "x-ms-blob-content-type", "application/zip")
	return err
}

// send makes a request outside the REST API. headers alternates names and values.
func send(ctx context.Context, client *http.Client, method, address string, body []byte, headers ...string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the service gave an address that is not a URL")
	}
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, explain(err)
	}
	answer, err := io.ReadAll(resp.Body)
	if err = errors.Join(err, resp.Body.Close()); err != nil || resp.StatusCode < http.StatusMultipleChoices {
		return answer, err
	}
	var refusal struct{ Msg string }
	_ = json.Unmarshal(answer, &refusal) // storage answers in XML, which may repeat the signature and is not shown
	return nil, &Error{resp.StatusCode, cmp.Or(refusal.Msg, http.StatusText(resp.StatusCode)), resp.StatusCode == http.StatusTooManyRequests}
}
