package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/action/runner"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// workflows cannot be changed with a workflow's own token.
const workflows = ".github/workflows"

// publishSuggestions needs a comparison: without one, it would take every earlier suggestion for outdated.
func (r *run) publishSuggestions(ctx context.Context, pull int, head string) {
	if r.report.Comparison == nil || r.report.Incomplete {
		return
	}
	review := github.Review{Pull: pull, Head: head, Marker: r.marker(), IsOfHead: r.report.Commit == head}
	changes, _ := r.listing().ChangedLines()
	for _, c := range changes {
		if body := format.Suggestion(c); body != "" && r.runner.Redact(body) == body {
			review.Suggestions = append(review.Suggestions, github.Suggestion{Path: c.Path, Line: c.Line, Old: strings.TrimRight(c.Old, "\r\n"), New: c.New, Body: body})
		}
	}
	posted, err := 0, r.noClient
	if err == nil {
		posted, err = r.client.KeepReview(ctx, review)
	}
	switch {
	case err == nil && posted > 0:
		r.runner.Log("Posted " + checks.Count(posted, "suggestion"))
	case err == nil:
	case errors.Is(err, github.ErrOutdated), review.Suggestions == nil:
		r.runner.Log("The suggestions were left as they are: " + err.Error() + ".")
	case github.IsStatus(err, http.StatusUnprocessableEntity):
		r.say(runner.Warning, "Could not post the suggestions: %v. The patch in the comment and the artifact has the same fixes.", err)
	default:
		r.failed("the suggestions", err, "pull-requests: write", "suggest")
	}
}

// propose works out the fixes while the checkout is open.
func (r *run) propose(d *dream.Dream) {
	var err error
	if r.fix && r.isOwnBranch() && !r.report.Incomplete {
		r.proposal, err = d.Propose(workflows)
	}
	if err != nil {
		r.say(runner.Warning, "Could not work out the fixes: %v.", err)
	}
}

// isOwnBranch reports whether the checked commit is the run's own, and on a branch that is not known to be another than the default.
func (r *run) isOwnBranch() bool {
	_, ref := r.checkedCommit()
	branch := r.Event.Repository.DefaultBranch
	return r.Event.PullRequest == nil && r.Event.MergeGroup == nil && ref == r.Ref && (branch == "" || ref == "refs/heads/"+branch)
}

func (r *run) publishFixes(ctx context.Context) {
	base, err := r.Event.Repository.DefaultBranch, r.noClient
	if r.proposal != nil && err == nil && base == "" {
		base, err = r.client.DefaultBranch(ctx)
	}
	if r.proposal == nil || err == nil && r.Ref != "refs/heads/"+base {
		r.runner.Log("No pull request with fixes: this step has not checked the default branch's commit.")
		return
	}
	fixes := r.fixes(base)
	if err == nil {
		r.fixesURL, err = r.client.KeepFixes(ctx, fixes)
	}
	switch {
	case err == nil:
		r.runner.Log("The pull request with fixes: " + cmp.Or(r.fixesURL, "none, as nothing is left to mend"))
	case errors.Is(err, github.ErrDeclined):
		r.runner.Log("No pull request with fixes: " + err.Error() + ".")
	case errors.Is(err, github.ErrTakenOver):
		r.say(runner.Notice, "The pull request with fixes was left as it is: %v. Merge it, or delete %s, to get new fixes.", err, fixes.Branch)
	case errors.Is(err, github.ErrForbidden):
		r.say(runner.Warning, `The fixes are on the branch %s, but %v. Turn on "Allow GitHub Actions to create and approve pull requests" `+
			"under Settings > Actions > General, or open it yourself: %s/%s/compare/%s...%s?expand=1", fixes.Branch, err, r.ServerURL, r.Repository, base, fixes.Branch)
	case github.IsStatus(err, http.StatusForbidden), github.IsStatus(err, http.StatusNotFound):
		r.say(runner.Warning, "Could not publish the fixes: %v. Give the job the permissions contents: write and pull-requests: write, or set fix: none.", err)
	default:
		r.say(runner.Warning, "Could not publish the fixes: %v. The next run tries again.", err)
	}
}

func (r *run) fixes(base string) github.Fixes {
	p := r.proposal
	const forMarkers = 1000
	fixes := github.Fixes{
		Branch: "dreamcheck/fixes", Base: base, Parent: p.Parent.ID.String(), ParentTree: p.Parent.Tree.String(), ID: p.ID, Marker: r.marker(),
		Title: "Mend " + checks.Count(len(p.Fixed), "finding") + " of dreamcheck",
		Body:  r.runner.Redact(format.FixList(r.report, p.Fixed, p.Score, r.markdownOptions(github.MaxBody-forMarkers))),
	}
	if name := r.configuration(); name != "" {
		fixes.Branch += "-" + strings.ReplaceAll(nameSafe(name), ".", "-")
	}
	for _, f := range p.Files {
		fixes.Files = append(fixes.Files, github.FileChange(f))
	}
	return fixes
}

// issueBody leaves what the pull request with fixes mends to that.
func (r *run) issueBody() string {
	if r.fixesURL == "" || r.proposal.Fixed == nil {
		return r.body("", r.listing())
	}
	type place struct {
		check, path, message string
		line                 int
	}
	mended := map[place]bool{}
	for _, f := range r.proposal.Fixed {
		mended[place{f.Check, f.Path, f.Message, f.Line}] = true
	}
	rest := r.listing()
	rest.Findings = slices.DeleteFunc(rest.Findings, func(f report.Finding) bool { return mended[place{f.Check, f.Path, f.Message, f.Line}] })
	lead := fmt.Sprintf("🔧 [A pull request](%s) mends %s. Those below need a person.\n\n", r.fixesURL, checks.Count(len(r.proposal.Fixed), "finding"))
	return r.body(lead, rest)
}
