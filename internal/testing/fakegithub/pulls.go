package fakegithub

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Pull is a pull request. Empty fields get the defaults shown.
type Pull struct {
	Number int
	State  string // "open"
	Author string // "contributor"
	Body   string
	// Merged goes with the state closed.
	Merged bool

	HeadSHA          string
	HeadRef          string // "topic"
	HeadOwner        string // Owner
	HeadRepositoryID int64  // RepositoryID; any other makes it a fork
	HeadDeleted      bool   // the fork is gone, so head.repo is null

	BaseSHA  string
	BaseRef  string // the default branch
	MergeSHA string // the test merge commit, if the test has one
}

// SetPull adds the pull request, or replaces the one with its number.
func (s *Server) SetPull(p Pull) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p.HeadRef = cmp.Or(p.HeadRef, "topic")
	p.HeadOwner = cmp.Or(p.HeadOwner, Owner)
	p.HeadRepositoryID = cmp.Or(p.HeadRepositoryID, RepositoryID)
	p.BaseRef = cmp.Or(p.BaseRef, s.options.DefaultBranch)
	s.pulls[p.Number] = p
	// Every pull request is an issue too, and that holds what the two share.
	s.issues[p.Number] = Issue{
		Number: p.Number,
		Title:  p.HeadRef,
		Body:   p.Body,
		Author: cmp.Or(p.Author, "contributor"),
		State:  cmp.Or(p.State, stateOpen),
	}
}

type pullJSON struct {
	issueJSON
	Head           branchJSON `json:"head"`
	Base           branchJSON `json:"base"`
	MergeCommitSHA string     `json:"merge_commit_sha,omitempty"`
	MergedAt       *time.Time `json:"merged_at"`
}

type branchJSON struct {
	Label string          `json:"label"`
	Ref   string          `json:"ref"`
	SHA   string          `json:"sha"`
	Repo  *repositoryJSON `json:"repo"`
}

func (s *Server) pullJSON(p Pull) pullJSON {
	out := pullJSON{
		issueJSON:      s.issueJSON(s.issues[p.Number]),
		Head:           branchJSON{p.HeadOwner + ":" + p.HeadRef, p.HeadRef, p.HeadSHA, s.repository(p.HeadOwner, p.HeadRepositoryID)},
		Base:           branchJSON{Owner + ":" + p.BaseRef, p.BaseRef, p.BaseSHA, s.repository(Owner, RepositoryID)},
		MergeCommitSHA: p.MergeSHA,
	}
	out.PullRequest = nil
	if p.Merged {
		out.MergedAt = new(s.lastTime)
	}
	if p.HeadDeleted {
		out.Head.Repo = nil
	}
	return out
}

func (s *Server) getPull(r *request) response {
	if s.settings.Permissions.PullRequests < Read {
		return forbidden()
	}
	p, ok := s.pulls[int(r.number("number"))]
	if !ok {
		return notFound()
	}
	return reply(http.StatusOK, s.pullJSON(p))
}

func (s *Server) listPulls(r *request) response {
	if s.settings.Permissions.PullRequests < Read {
		return forbidden()
	}
	issues, ok := s.issuesInState(r)
	if !ok {
		return badState()
	}
	// GitHub ignores a head filter that names no owner.
	owner, branch, filtered := strings.Cut(r.URL.Query().Get("head"), ":")
	var list []pullJSON
	for _, issue := range issues {
		p, ok := s.pulls[issue.Number]
		if ok && (!filtered || strings.EqualFold(owner, p.HeadOwner) && branch == p.HeadRef) {
			list = append(list, s.pullJSON(p))
		}
	}
	return replyPage(r, list)
}

// Pulls lists the pull requests by number.
func (s *Server) Pulls() (all []Pull) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, number := range slices.Sorted(maps.Keys(s.pulls)) {
		p, issue := s.pulls[number], s.issues[number]
		p.State, p.Author, p.Body = issue.State, issue.Author, issue.Body
		all = append(all, p)
	}
	return all
}

func (s *Server) createPull(r *request) response {
	var in struct{ Title, Body, Head, Base string }
	switch {
	case s.settings.Permissions.PullRequests < Write:
		return forbidden()
	case s.settings.ActionsMayNotOpenPulls:
		return refusal(http.StatusForbidden, "GitHub Actions is not permitted to create or approve pull requests.")
	case decodeStrictly(r.body, &in) != nil:
		return badJSON()
	}
	issue, refused := edited(Issue{State: stateOpen}, r)
	head, base := s.resolve("refs/heads/"+in.Head), s.resolve("refs/heads/"+in.Base)
	switch _, hasCommits := s.git("merge-base", "--is-ancestor", head, base); {
	case refused != nil:
		return *refused
	case head == "" || base == "":
		return invalid("head", "invalid")
	case hasCommits == nil:
		return invalid("", "No commits between "+in.Base+" and "+in.Head)
	}
	for number, p := range s.pulls {
		if p.HeadRef == in.Head && s.issues[number].State == stateOpen {
			return invalid("", "A pull request already exists for "+Owner+":"+in.Head+".")
		}
	}
	p := Pull{Number: s.addIssue(issue).Number, HeadSHA: head, HeadRef: in.Head, HeadOwner: Owner, HeadRepositoryID: RepositoryID, BaseSHA: base, BaseRef: in.Base}
	s.pulls[p.Number] = p
	return reply(http.StatusCreated, s.pullJSON(p))
}

func (s *Server) editPull(r *request, p Pull) response {
	issue, refused := edited(s.issues[p.Number], r)
	if refused != nil {
		return *refused
	}
	s.issues[p.Number] = issue
	return reply(http.StatusOK, s.pullJSON(p))
}
