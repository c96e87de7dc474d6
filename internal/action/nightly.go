package action

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/action/runner"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func (r *run) isNightly() bool {
	return r.EventName == "schedule" || r.EventName == "workflow_dispatch"
}

// followLastDream carries the trend forward, and labels the findings unless a base has.
func (r *run) followLastDream(ctx context.Context, outcome *dream.Outcome) {
	last := r.lastArtifact(ctx)
	if last == nil {
		last = r.committedReport()
	}
	if r.report.CarryTrend(last); last != nil && r.report.Comparison == nil {
		outcome.CompareDream(last)
	}
}

// usable returns a stored report if this run can be set against it, else nil.
func (r *run) usable(data []byte) *report.Report {
	stored, err := report.Read(data)
	if err != nil || stored.Validate() != nil || !r.report.Continues(stored) {
		return nil
	}
	return stored
}

// lastArtifact prefers a report with a trend, since pushes store theirs under the same name without one.
func (r *run) lastArtifact(ctx context.Context) (last *report.Report) {
	if r.client == nil || isEnterpriseServer(r.ServerURL) {
		return nil
	}
	q := github.Earlier{Artifact: r.artifactName, File: reportName, Branch: strings.TrimPrefix(r.Ref, "refs/heads/"), NotRun: r.RunID}
	err := r.client.VisitEarlier(ctx, q, func(data []byte, commit string) bool {
		// A pull request's report is of its test merge, not of the run's commit.
		if stored := r.usable(data); stored != nil && (stored.Commit == commit || stored.Commit == "" || r.isForeign() && stored.Repository == r.report.Repository) && (last == nil || stored.Trend != nil) {
			last = stored
		}
		return last == nil || last.Trend == nil
	})
	if err != nil {
		cure := "Run the job again"
		if github.IsStatus(err, http.StatusForbidden) || github.IsStatus(err, http.StatusNotFound) {
			cure = "Give the job the permission actions: read"
		}
		r.say(runner.Warning, "Could not read the last dream's artifact, so the trend may start afresh: %v. %s.", err, cure)
	}
	return last
}

// committedReport reads the file that this run is about to replace, through no symlink that leaves the workspace.
func (r *run) committedReport() *report.Report {
	var data []byte
	if rel := r.fromWorkspace(r.reportPath); !filepath.IsLocal(rel) {
		data, _ = os.ReadFile(rel) // there may be none
	} else if root, err := os.OpenRoot(r.Workspace); err == nil {
		data, _ = root.ReadFile(rel)
		_ = root.Close() // nothing was written
	}
	return r.usable(data)
}

func (r *run) publishIssue(ctx context.Context) {
	// A run for a change, or for another branch, says nothing about the repository's health.
	if !r.isOwnBranch() {
		r.runner.Log("No tracking issue: what was checked is not the default branch's commit.")
		return
	}
	title := strings.TrimSpace("dreamcheck "+format.Plain(r.configuration())) + ": " + r.report.Verdict()
	if r.report.Score != nil {
		title += fmt.Sprintf(", score %d", *r.report.Score)
	}
	err := r.noClient
	if err == nil {
		err = r.client.KeepIssue(ctx, github.Issue{Marker: r.marker(), Title: title, Body: r.issueBody(), Open: r.report.Status != report.Healthy})
	}
	switch {
	case err == nil:
		r.runner.Log("The tracking issue is up to date")
	case github.IsStatus(err, http.StatusGone):
		r.say(runner.Warning, "Could not open the tracking issue: %v. Turn issues on in the repository's settings, or set issue: false.", err)
	default:
		r.failed("the tracking issue", err, "issues: write", "issue")
	}
}
