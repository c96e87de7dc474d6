package fakegithub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

const (
	stateOpen   = "open"
	stateClosed = "closed"
)

// Issue is an issue.
type Issue struct {
	Number      int
	Title       string
	Body        string
	Author      string
	State       string // "open" or "closed"
	StateReason string
}

// AddIssue stores an issue under the next free number, which it returns.
// It is open and written by the token's login unless it says otherwise.
func (s *Server) AddIssue(issue Issue) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addIssue(issue).Number
}

// Issues lists the issues by number, without the pull requests.
func (s *Server) Issues() []Issue {
	s.mu.Lock()
	defer s.mu.Unlock()
	var issues []Issue
	for _, number := range slices.Sorted(maps.Keys(s.issues)) {
		if !s.isPull(number) {
			issues = append(issues, s.issues[number])
		}
	}
	return issues
}

func (s *Server) addIssue(issue Issue) Issue {
	issue.Number = 1
	for number := range s.issues {
		issue.Number = max(issue.Number, number+1)
	}
	issue.Author = cmp.Or(issue.Author, s.settings.Login)
	issue.State = cmp.Or(issue.State, stateOpen)
	s.issues[issue.Number] = issue
	return issue
}

func (s *Server) isPull(number int) bool {
	_, ok := s.pulls[number]
	return ok
}

// accessTo is the token's level for a number: the issue routes serve pull
// requests too, but under the pull-requests permission.
func (s *Server) accessTo(number int) Access {
	if s.isPull(number) {
		return s.settings.Permissions.PullRequests
	}
	if _, ok := s.issues[number]; ok {
		return s.settings.Permissions.Issues
	}
	return max(s.settings.Permissions.PullRequests, s.settings.Permissions.Issues)
}

type issueJSON struct {
	Number      int       `json:"number"`
	Title       string    `json:"title"`
	Body        string    `json:"body"`
	User        userJSON  `json:"user"`
	State       string    `json:"state"`
	StateReason string    `json:"state_reason,omitempty"`
	HTMLURL     string    `json:"html_url"`
	PullRequest *linkJSON `json:"pull_request,omitempty"`
}

type linkJSON struct {
	URL string `json:"url"`
}

func (s *Server) issueJSON(i Issue) issueJSON {
	out := issueJSON{i.Number, i.Title, i.Body, user(i.Author), i.State, i.StateReason, s.pageOf(i.Number), nil}
	if s.isPull(i.Number) {
		out.PullRequest = &linkJSON{fmt.Sprintf("%s/repos/%s/pulls/%d", s.URL, Repository, i.Number)}
	}
	return out
}

func (s *Server) pageOf(number int) string {
	kind := "issues"
	if s.isPull(number) {
		kind = "pull"
	}
	return fmt.Sprintf("https://github.com/%s/%s/%d", Repository, kind, number)
}

func badState() response { return invalid("state", "state is not a known value") }

// issuesInState applies the state parameter, newest first. It reports whether that is valid.
func (s *Server) issuesInState(r *request) ([]Issue, bool) {
	state := cmp.Or(r.URL.Query().Get("state"), stateOpen)
	var issues []Issue
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(s.issues))) {
		if issue := s.issues[number]; state == "all" || state == issue.State {
			issues = append(issues, issue)
		}
	}
	return issues, state == "all" || state == stateOpen || state == stateClosed
}

func (s *Server) listIssues(r *request) response {
	if s.settings.Permissions.Issues < Read {
		return forbidden()
	}
	issues, ok := s.issuesInState(r)
	if !ok {
		return badState()
	}
	query := r.URL.Query()
	if query.Get("direction") == "asc" {
		slices.Reverse(issues)
	}
	var list []issueJSON
	for _, issue := range issues {
		// No issue here has labels, as GitHub drops them without push access.
		if creator := query.Get("creator"); query.Get("labels") == "" && (creator == "" || strings.EqualFold(creator, issue.Author)) {
			list = append(list, s.issueJSON(issue))
		}
	}
	return replyPage(r, list)
}

// edited applies the request's fields to the issue, or returns the refusal.
func edited(issue Issue, r *request) (Issue, *response) {
	in := struct {
		Title       string `json:"title"`
		Body        string `json:"body"`
		State       string `json:"state"`
		StateReason string `json:"state_reason"`
	}{Title: issue.Title, Body: issue.Body, State: issue.State}
	switch {
	case json.Unmarshal(r.body, &in) != nil:
		return issue, new(badJSON())
	case strings.TrimSpace(in.Title) == "":
		return issue, new(invalid("title", "Title cannot be blank"))
	case len(in.Body) > maxBody:
		return issue, new(bodyTooLong())
	case in.State != stateOpen && in.State != stateClosed:
		return issue, new(badState())
	case !slices.Contains([]string{"", "completed", "not_planned", "duplicate", "reopened"}, in.StateReason):
		return issue, new(invalid("state_reason", "state_reason is not a known value"))
	}
	// A reason counts only together with a change of state.
	switch in.State {
	case issue.State:
	case stateClosed:
		issue.StateReason = cmp.Or(in.StateReason, "completed")
	default:
		issue.StateReason = "reopened"
	}
	issue.Title, issue.Body, issue.State = in.Title, in.Body, in.State
	return issue, nil
}

func (s *Server) createIssue(r *request) response {
	if s.settings.Permissions.Issues < Write {
		return forbidden()
	}
	if s.settings.IssuesDisabled {
		return refusal(http.StatusGone, "Issues are disabled for this repo")
	}
	issue, refused := edited(Issue{State: stateOpen}, r)
	if refused != nil {
		return *refused
	}
	return reply(http.StatusCreated, s.issueJSON(s.addIssue(Issue{Title: issue.Title, Body: issue.Body})))
}

func (s *Server) editIssue(r *request) response {
	number := int(r.number("number"))
	if s.accessTo(number) < Write {
		return forbidden()
	}
	issue, ok := s.issues[number]
	if !ok {
		return notFound()
	}
	issue, refused := edited(issue, r)
	if refused != nil {
		return *refused
	}
	s.issues[number] = issue
	return reply(http.StatusOK, s.issueJSON(issue))
}
