package fakegithub

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// A job calls the results service with the ids in its runtime token.
type job struct {
	client
	ids string
}

func (c client) job(run Run) job {
	token := c.Env(run)["ACTIONS_RUNTIME_TOKEN"]
	claims, err := base64.RawURLEncoding.DecodeString(strings.Split(token, ".")[1])
	if err != nil {
		c.t.Fatal(err)
	}
	_, scope, _ := strings.Cut(decode[fields](c.t, claims)["scp"], "Actions.Results:")
	runID, jobID, _ := strings.Cut(scope, ":")
	return job{
		c.with("Authorization", "Bearer "+token),
		fmt.Sprintf(`"workflow_run_backend_id":%q,"workflow_job_run_backend_id":%q`, runID, jobID),
	}
}

func (j job) call(method, rest string, status int, texts ...string) response {
	j.t.Helper()
	return j.expect("POST "+resultsPath+method, "{"+j.ids+","+rest+"}", status, texts...)
}

const report = `"name":"report","version":4`

// create returns the call that writes to the new artifact's signed URL.
func (j job) create() string {
	j.t.Helper()
	return "PUT " + decode[struct {
		URL string `json:"signed_upload_url"`
	}](j.t, j.call("CreateArtifact", report, 200, `"ok":true`).body).URL
}

// store sends the halves out of order, since the block list alone decides it.
func (j job) store(put string, zip []byte) {
	j.t.Helper()
	storage := j.with("Authorization", "")
	storage.expect(put+"&comp=block&blockid=BBBB", string(zip[len(zip)/2:]), 201)
	storage.expect(put+"&comp=block&blockid=AAAA", string(zip[:len(zip)/2]), 201)
	storage.expect(put+"&comp=blocklist", "<BlockList><Latest>AAAA</Latest><Latest>BBBB</Latest></BlockList>", 201)
}

func finalizing(size int, hashed []byte) string {
	return fmt.Sprintf(`"name":"report","size":"%d","hash":"sha256:%x"`, size, sha256.Sum256(hashed))
}

func TestCreateArtifactRefusals(t *testing.T) {
	c := start(t, Options{})
	run := c.StartRun(Run{})
	j := c.job(run)
	job{c, j.ids}.call("CreateArtifact", report, 401)
	job{j.client, c.job(c.StartRun(Run{})).ids}.call("CreateArtifact", report, 403)
	job{j.client, c.job(c.StartJob(run)).ids}.call("CreateArtifact", report, 403)
	job{j.with("Content-Type", ""), j.ids}.call("CreateArtifact", report, 404)
	j.call("CreateArtifact", report+`,"mime_type":"application/zip"`, 400, "unknown field")
	j.call("CreateArtifact", `"name":"report"`, 400, "version")
	for _, name := range []string{"", "a/b", "a:b", "a|b", "a\nb", `a\b`} {
		j.call("CreateArtifact", fmt.Sprintf(`"name":%q,"version":4`, name), 400, "not valid")
	}
	for i := range 500 {
		c.AddArtifact(Artifact{Name: fmt.Sprint(i), Run: run})
	}
	j.call("CreateArtifact", report, 400, "limit of 500")
	c.Configure(func(s *Settings) { s.QuotaSpent = true })
	j.call("CreateArtifact", report, 403, "insufficient usage")
}

func TestSignedUploadRefusals(t *testing.T) {
	c := start(t, Options{})
	put, storage := c.job(c.StartRun(Run{})).create(), c.with("Authorization", "")
	const block = "&comp=block&blockid="
	c.expect(put+block+"AAAA", "x", 400, "Authorization")
	storage.expect(strings.Replace(put, "%2B", "+", 1)+block+"AAAA", "x", 403)
	storage.expect(strings.Replace(put, "&sv=", "&lost=", 1)+block+"AAAA", "x", 403)
	storage.expect(put, "x", 404)
	storage.expect(put+block+"1", "x", 400, "base64")
	storage.expect(put+block+url.QueryEscape(base64.StdEncoding.EncodeToString(make([]byte, 65))), "x", 400, "base64")
	storage.expect(put+block+"AAAA", "x", 201)
	storage.expect(put+block+"AAAABBBB", "x", 400, "one length")
	storage.expect(put+"&comp=blocklist", "<Other/>", 400)
	storage.expect(put+"&comp=blocklist", "<BlockList><Latest>BBBB</Latest></BlockList>", 400, "not uploaded")

	chunked := storage.request(put+block+"AAAA", "x")
	chunked.ContentLength = -1
	answer, err := storage.send(chunked)
	if err != nil || answer.status != 411 {
		t.Errorf("a block without Content-Length got %d, %v; want 411", answer.status, err)
	}
}

func TestFinalizeChecksTheUpload(t *testing.T) {
	c := start(t, Options{})
	j := c.job(c.StartRun(Run{}))
	zip := Zip(map[string]string{"dir/report.json": "{}"})
	j.call("FinalizeArtifact", finalizing(len(zip), zip), 404)
	put := j.create()
	j.call("FinalizeArtifact", finalizing(len(zip), zip), 400, "no block list")
	for reason, wrong := range map[string][]byte{"not a zip": []byte("plain"), "not valid": Zip(map[string]string{"a:b": ""})} {
		j.store(put, wrong)
		j.call("FinalizeArtifact", finalizing(len(wrong), wrong), 400, reason)
	}
	j.store(put, zip)
	j.call("FinalizeArtifact", finalizing(2, zip), 400, "size")
	j.call("FinalizeArtifact", finalizing(len(zip), []byte("{}")), 400, "hash")
	j.call("FinalizeArtifact", `"name":"report","size":1`, 400, "could not be decoded")
	equal(t, "artifacts after refusals", len(c.Artifacts()), 0)

	j.call("FinalizeArtifact", finalizing(len(zip), zip), 200, `"artifact_id":"`)
	files, err := c.Artifacts()[0].Files()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "stored file", files["dir/report.json"], "{}")
}

func TestNamesAreUniqueWithinARun(t *testing.T) {
	c := start(t, Options{})
	run := c.StartRun(Run{})
	c.AddArtifact(Artifact{Name: "report", Run: run})
	first, second, later := c.job(run), c.job(c.StartJob(run)), c.job(c.StartRun(Run{}))
	second.call("CreateArtifact", report, 409, "already exists on the workflow run")
	later.call("ListArtifacts", `"name_filter":"report"`, 200, `"artifacts":[]`)
	later.create()

	c.Configure(func(s *Settings) { s.CamelCase = true })
	second.call("ListArtifacts", `"name_filter":"other"`, 200, `"artifacts":[]`)
	second.call("ListArtifacts", `"name_filter":"report"`, 200, `"databaseId":"`, `"workflowJobRunBackendId":"`+run.backend.Job)
	second.call("DeleteArtifact", `"name":"report"`, 404)
	job{later.client, first.ids}.call("DeleteArtifact", `"name":"report"`, 403)
	job{second.client, first.ids}.call("DeleteArtifact", `"name":"report"`, 200, `"artifactId"`)
	second.call("CreateArtifact", report, 200, `"signedUploadUrl"`)
}

func TestArtifactsOfEarlierRuns(t *testing.T) {
	c := start(t, Options{})
	own, fork := c.StartRun(Run{}), c.StartRun(Run{SHA: headSHA, HeadRepositoryID: 5})
	expired := c.AddArtifact(Artifact{Name: "report", Run: own, Expired: true})
	fresh := c.AddArtifact(Artifact{Name: "report", Run: fork, Zip: []byte("zip")})
	c.AddArtifact(Artifact{Name: "other", Run: own})

	const list = "GET " + repo + "/actions/artifacts?name=report&per_page=1"
	c.expect(list, "", 200, `"total_count":2`, `"repository_id":4242,"head_repository_id":5,"head_branch":"main","head_sha":"`+headSHA)
	c.Configure(func(s *Settings) { s.ArtifactsOldestFirst = true })
	c.expect(list, "", 200, `"expired":true`)
	c.expect(fmt.Sprintf("GET %s/actions/runs/%d/artifacts", repo, fork.ID), "", 200, `"total_count":1`)

	c.expect(fmt.Sprintf("GET %s/actions/artifacts/%d/zip", repo, expired), "", 410)
	get := "GET " + c.expect(fmt.Sprintf("GET %s/actions/artifacts/%d/zip", repo, fresh), "", 302).header.Get("Location")
	c.expect(get, "", 400, "Authorization")
	storage := c.with("Authorization", "")
	storage.expect(strings.Replace(get, "sig=", "sig=x", 1), "", 403)
	equal(t, "download", string(storage.expect(get, "", 200).body), "zip")
}
