package fakegithub

import (
	"cmp"
	"net/http"
	"strings"
)

// Pull is a pull request. Empty fields get the defaults shown.
type Pull struct {
	Number int
	State  string // "open"
	Author string // "contributor"
	Body   string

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
