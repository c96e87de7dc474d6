package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// Context is what the runner tells a step about its run.
type Context struct {
	Workspace, Repository, EventName, Actor, SHA, Ref, RunID string
	ServerURL, APIURL, GraphQLURL                            string
	// ResultsURL and RuntimeToken reach the artifact service. A run step does not get them.
	ResultsURL, RuntimeToken string
	Event                    Event
}

// Event is the parts of a webhook payload that dreamcheck reads.
type Event struct {
	PullRequest *struct {
		Number     int
		Base, Head struct {
			SHA, Ref string
			// Repo is nil once a fork is deleted.
			Repo *Repository
		}
	} `json:"pull_request"`
	MergeGroup *struct {
		BaseSHA string `json:"base_sha"`
	} `json:"merge_group"`
	WorkflowRun *struct {
		ID             int64
		HeadSHA        string      `json:"head_sha"`
		HeadBranch     string      `json:"head_branch"`
		HeadRepository *Repository `json:"head_repository"`
	} `json:"workflow_run"`
	// Before is the previous tip of a pushed branch.
	Before     string
	Repository Repository
}

// Repository is a repository as a payload names it.
type Repository struct {
	ID            int64
	Owner         struct{ Login string }
	FullName      string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
}

// Context reads the environment and the event. The context is usable even with an error, without the event.
func (r *Runner) Context() (Context, error) {
	c := Context{
		Workspace: cmp.Or(r.getenv("GITHUB_WORKSPACE"), "."), Repository: r.getenv("GITHUB_REPOSITORY"), Actor: r.getenv("GITHUB_ACTOR"),
		EventName: r.getenv("GITHUB_EVENT_NAME"), SHA: r.getenv("GITHUB_SHA"), Ref: r.getenv("GITHUB_REF"), RunID: r.getenv("GITHUB_RUN_ID"),
		ServerURL:  strings.TrimSuffix(cmp.Or(r.getenv("GITHUB_SERVER_URL"), "https://github.com"), "/"),
		APIURL:     strings.TrimSuffix(r.getenv("GITHUB_API_URL"), "/"),
		GraphQLURL: r.getenv("GITHUB_GRAPHQL_URL"),
		ResultsURL: r.getenv("ACTIONS_RESULTS_URL"), RuntimeToken: r.getenv("ACTIONS_RUNTIME_TOKEN"),
	}
	r.Hide(c.RuntimeToken)
	if c.GraphQLURL == "" && c.APIURL != "" {
		c.GraphQLURL = strings.TrimSuffix(c.APIURL, "/v3") + "/graphql"
	}
	name := r.getenv("GITHUB_EVENT_PATH")
	if name == "" {
		return c, nil
	}
	payload, err := os.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(payload, &c.Event)
	}
	if err != nil {
		return c, fmt.Errorf("cannot read the event: %w", err)
	}
	if pull := c.Event.PullRequest; pull != nil && pull.Number == 0 {
		var top struct{ Number int }
		err = json.Unmarshal(payload, &top)
		pull.Number = top.Number
	}
	return c, err
}

// IsFork reports whether the run is for a pull request from another repository.
func (c Context) IsFork() bool {
	pull := c.Event.PullRequest
	return pull != nil && (pull.Head.Repo == nil || pull.Base.Repo != nil && pull.Head.Repo.ID != pull.Base.Repo.ID)
}
