package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/action/runner"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// The names inside the artifact, wherever the report is written on disk.
const (
	reportName = "dream-report.json"
	pageName   = "dream-report.html"
)

func (r *run) publish(ctx context.Context) {
	if r.uploadArtifact {
		r.publishArtifact(ctx)
	}
	if r.isForeign() {
		r.runner.Log("Nothing else is published here: the checkout is of " + r.report.Repository + ".")
		return
	}
	if r.EventName == "pull_request_target" && !r.pullCheckedOut {
		r.runner.Log("No SARIF upload and no comment: the checked commit is not the pull request's.")
		return
	}
	if r.uploadSARIF {
		r.publishSARIF(ctx)
	}
	if r.fix {
		r.publishFixes(ctx)
	}
	if r.issue && !r.report.Incomplete {
		r.publishIssue(ctx)
	}
	if pull := r.Event.PullRequest; r.comment && pull != nil && pull.Number > 0 {
		r.publishComment(ctx, pull.Number, pull.Head.SHA)
	}
	if pull := r.Event.PullRequest; r.suggest && pull != nil && pull.Number > 0 {
		r.publishSuggestions(ctx, pull.Number, pull.Head.SHA)
	}
	if len(r.denied) > 0 {
		r.say(runner.Notice, "This run has a read-only token, as runs for forks and Dependabot do, so it left out %s. "+
			"The findings are in the step summary and the annotations.", strings.Join(r.denied, " and "))
	}
}

// failed reports a publishing step that did not work, with its cure.
func (r *run) failed(what string, err error, permission, input string) {
	refused := github.IsStatus(err, http.StatusForbidden)
	switch {
	case refused && (r.IsFork() || r.Actor == "dependabot[bot]"):
		r.denied = append(r.denied, what)
	case errors.Is(err, github.ErrNoToken):
		r.say(runner.Warning, "Could not publish %s: %v. Pass a token, or set %s: false.", what, err, input)
	case refused || github.IsStatus(err, http.StatusNotFound):
		r.say(runner.Warning, "Could not publish %s: %v. Give the job the permission %s, or set %s: false.", what, err, permission, input)
	default:
		r.say(runner.Warning, "Could not publish %s: %v. Run the job again, or set %s: false.", what, err, input)
	}
}

func (r *run) publishArtifact(ctx context.Context) {
	if r.ResultsURL == "" || r.RuntimeToken == "" || isEnterpriseServer(r.ServerURL) {
		r.runner.Log("No artifact: this step cannot reach an artifact service. To keep the report, pass the output report-path to actions/upload-artifact.")
		return
	}
	var artifact github.Artifact
	files := []github.File{{Name: reportName, Data: r.json}}
	if page, err := format.HTML(r.listing()); err == nil {
		files = append(files, github.File{Name: pageName, Data: []byte(r.runner.Redact(string(page)))})
	} else {
		r.say(runner.Warning, "The artifact lacks %s: %v.", pageName, err)
	}
	if patch := format.Patch(r.listing()); patch != "" {
		files = append(files, github.File{Name: format.PatchName, Data: []byte(r.runner.Redact(patch))})
	}
	results, err := github.NewResults(r.ResultsURL, r.RuntimeToken, r.Patience)
	if err == nil {
		artifact, err = results.Upload(ctx, r.artifactName, files)
	}
	if err != nil {
		r.say(runner.Warning, "Could not upload the artifact: %v. Pass the output report-path to actions/upload-artifact, or set upload-artifact: false.", err)
		return
	}
	if artifact.Name != r.artifactName {
		r.say(runner.Notice, "This run already has an artifact named %s, so this one is %s. Give each use of dreamcheck its own category.", r.artifactName, artifact.Name)
	}
	r.artifactURL = r.runURL() + "/artifacts/" + url.PathEscape(artifact.ID)
	r.runner.Log("Stored the artifact " + artifact.Name)
}

// isEnterpriseServer reports whether the host is known to lack the artifact service. An address says nothing.
func isEnterpriseServer(serverURL string) bool {
	server, err := url.Parse(serverURL)
	if err != nil {
		return false
	}
	host := strings.ToLower(server.Hostname())
	return host != "github.com" && !strings.HasSuffix(host, ".ghe.com") && !strings.HasSuffix("."+host, ".localhost") && net.ParseIP(host) == nil
}

// checkedCommit returns the commit that was checked, and its ref. That is empty where the checkout is not the run's own.
func (r *run) checkedCommit() (sha, ref string) {
	switch pull, sha := r.Event.PullRequest, cmp.Or(r.report.Commit, r.SHA); {
	case r.isRelay():
		return r.Event.WorkflowRun.HeadSHA, ""
	case pull != nil && sha == pull.Head.SHA:
		return sha, fmt.Sprintf("refs/pull/%d/head", pull.Number)
	case r.pullCheckedOut && (sha != r.SHA || r.EventName == "pull_request_target"):
		return sha, fmt.Sprintf("refs/pull/%d/merge", pull.Number)
	case r.SHA != "" && sha != r.SHA:
		return sha, ""
	default:
		return sha, r.Ref
	}
}

// whyNoSARIF knows the uploads that would do harm: each upload closes the alerts that it lacks.
func (r *run) whyNoSARIF(ref string) string {
	switch {
	case r.report.Incomplete:
		return "a check crashed, and the upload would close its alerts"
	case r.report.Partial && r.category == "":
		return "a partial run would close the alerts of the full one. Give it a category of its own"
	case strings.HasPrefix(ref, "refs/heads/gh-readonly-queue/"):
		return "code scanning shows no alerts for a merge queue's branch"
	case r.Ref == "":
		return "GITHUB_REF is not set"
	case ref == "":
		return "the checkout is not at the commit of this run, so the upload would replace the alerts of " + r.Ref
	}
	return ""
}

func (r *run) publishSARIF(ctx context.Context) {
	sha, ref := r.checkedCommit()
	if why := r.whyNoSARIF(ref); why != "" {
		r.runner.Log("No SARIF upload: " + why + ".")
		return
	}
	err := r.noClient
	if err == nil {
		err = r.client.UploadSARIF(ctx, r.sarif, sha, ref)
	}
	switch {
	case err == nil:
		r.runner.Log("Code scanning accepted the SARIF")
	case errors.Is(err, github.ErrScanningOff):
		r.say(runner.Warning, "Could not upload the SARIF: %v. Turn it on in the repository's settings, or set upload-sarif: false.", err)
	case errors.Is(err, github.ErrUnconfirmed):
		r.say(runner.Warning, "The SARIF was uploaded. %v. Look at the repository's code scanning page.", err)
	default:
		r.failed("the SARIF upload", err, "security-events: write", "upload-sarif")
	}
}

func (r *run) marker() string {
	if r.configuration() == "" {
		return "<!-- dreamcheck -->"
	}
	return "<!-- dreamcheck " + strings.ReplaceAll(url.QueryEscape(r.configuration()), "--", "%2D%2D") + " -->"
}

func (r *run) publishComment(ctx context.Context, pull int, head string) {
	err := r.noClient
	if err == nil {
		err = r.client.KeepComment(ctx, github.Comment{Pull: pull, Head: head, Marker: r.marker(), Body: r.body("", r.listing())})
	}
	switch {
	case err == nil:
		r.runner.Log(fmt.Sprintf("The comment on pull request %d is up to date", pull))
	case errors.Is(err, github.ErrOutdated):
		r.runner.Log("No comment: " + err.Error() + ", and its run will write one.")
	default:
		r.failed("the comment", err, "pull-requests: write", "comment")
	}
}

// body is the text of the comment and of the issue, after some other text.
func (r *run) body(lead string, listed *report.Report) string {
	options := r.markdownOptions(github.MaxBody - len(r.marker()+lead) - 1)
	options.IsBrief = true
	return lead + r.runner.Redact(string(format.Markdown(listed, options)))
}

// isForeign reports whether the checkout is of another repository than the run's.
func (r *run) isForeign() bool {
	own := "https://" + history.Hosted(r.ServerURL+"/"+r.Repository)
	return r.report.Repository != "" && !strings.EqualFold(r.report.Repository, own) && r.report.Commit != "" && r.report.Commit != r.SHA && !r.pullCheckedOut && r.fromReport == ""
}

func (r *run) runURL() string { return r.ServerURL + "/" + r.Repository + "/actions/runs/" + r.RunID }

func (r *run) markdown(maxBytes int) string {
	return r.runner.Redact(string(format.Markdown(r.listing(), r.markdownOptions(maxBytes))))
}

func (r *run) markdownOptions(maxBytes int) format.MarkdownOptions {
	options := format.MarkdownOptions{Category: r.configuration(), MaxBytes: maxBytes}
	if r.Event.PullRequest != nil || r.isRelay() {
		options.Subject = "this PR"
	}
	var footer []string
	if r.isForeign() {
		options.FileURL = format.FileURL(r.report)
	} else if sha, _ := r.checkedCommit(); sha != "" && r.Repository != "" {
		options.FileURL = r.ServerURL + "/" + r.Repository + "/blob/" + sha + "/"
	}
	if r.RunID != "" {
		footer = append(footer, "[Workflow run]("+r.runURL()+")")
	}
	if r.artifactURL != "" {
		footer = append(footer, "[Full report]("+r.artifactURL+")")
	}
	options.Footer = strings.Join(footer, " · ")
	return options
}
