package fakegithub

import (
	"io"
	"maps"
	"net/http"
	"slices"
)

// Route is the stable name of an endpoint.
type Route string

// The routes of the REST and GraphQL API, which take [Token].
const (
	GetUser          Route = "get-user"
	GraphQL          Route = "graphql"
	GetRepository    Route = "get-repository"
	GetPull          Route = "get-pull"
	ListPulls        Route = "list-pulls"
	ListComments     Route = "list-comments"
	CreateComment    Route = "create-comment"
	EditComment      Route = "edit-comment"
	DeleteComment    Route = "delete-comment"
	ListIssues       Route = "list-issues"
	CreateIssue      Route = "create-issue"
	EditIssue        Route = "edit-issue"
	UploadSARIF      Route = "upload-sarif"
	PollSARIF        Route = "poll-sarif"
	ListArtifacts    Route = "list-artifacts"
	ListRunArtifacts Route = "list-run-artifacts"
	LocateArtifact   Route = "locate-artifact" // the redirect to DownloadArtifact
	Compare          Route = "compare"

	CreatePull          Route = "create-pull"
	EditPull            Route = "edit-pull"
	ListPullFiles       Route = "list-pull-files"
	CreateReview        Route = "create-review"
	ListReviewComments  Route = "list-review-comments"
	DeleteReviewComment Route = "delete-review-comment"
	CreateBlob          Route = "create-blob"
	CreateTree          Route = "create-tree"
	CreateCommit        Route = "create-commit"
	GetCommit           Route = "get-commit"
	GetRef              Route = "get-ref"
	CreateRef           Route = "create-ref"
	UpdateRef           Route = "update-ref"
	DeleteRef           Route = "delete-ref"
)

// The routes of the results service, which take a run's runtime token.
const (
	ResultsCreate   Route = "results-create"
	ResultsFinalize Route = "results-finalize"
	ResultsList     Route = "results-list"
	ResultsDelete   Route = "results-delete"
)

// The routes behind signed URLs, which take no token.
const (
	PutBlock         Route = "put-block"
	PutBlockList     Route = "put-block-list"
	DownloadArtifact Route = "download-artifact"
)

// UploadPack is the route of git's own protocol.
const UploadPack Route = "upload-pack"

// Unknown names a request that matched no endpoint. It gets 404.
const Unknown Route = "unknown"

// A handler runs with the server's lock held.
type handler func(*Server, *request) response

type endpoint struct {
	route   Route
	pattern string
	handle  handler
}

const (
	repoPath     = "/repos/{owner}/{repo}"
	resultsPath  = "/twirp/github.actions.results.api.v1.ArtifactService/"
	uploadPath   = "/storage/upload"
	downloadPath = "/storage/download"
)

func endpoints() []endpoint {
	return []endpoint{
		{GetUser, "GET /user", withToken((*Server).getUser)},
		{GraphQL, "POST /graphql", withToken((*Server).graphQL)},
		{GetRepository, "GET " + repoPath, withToken((*Server).getRepository)},
		{GetPull, "GET " + repoPath + "/pulls/{number}", withToken((*Server).getPull)},
		{ListPulls, "GET " + repoPath + "/pulls", withToken((*Server).listPulls)},
		{ListComments, "GET " + repoPath + "/issues/{number}/comments", withToken((*Server).listComments)},
		{CreateComment, "POST " + repoPath + "/issues/{number}/comments", withToken((*Server).createComment)},
		{EditComment, "PATCH " + repoPath + "/issues/comments/{id}", withToken((*Server).editComment)},
		{DeleteComment, "DELETE " + repoPath + "/issues/comments/{id}", withToken((*Server).deleteComment)},
		{ListIssues, "GET " + repoPath + "/issues", withToken((*Server).listIssues)},
		{CreateIssue, "POST " + repoPath + "/issues", withToken((*Server).createIssue)},
		{EditIssue, "PATCH " + repoPath + "/issues/{number}", withToken((*Server).editIssue)},
		{UploadSARIF, "POST " + repoPath + "/code-scanning/sarifs", withToken((*Server).uploadSARIF)},
		{PollSARIF, "GET " + repoPath + "/code-scanning/sarifs/{id}", withToken((*Server).pollSARIF)},
		{ListArtifacts, "GET " + repoPath + "/actions/artifacts", withToken((*Server).listArtifacts)},
		{ListRunArtifacts, "GET " + repoPath + "/actions/runs/{run}/artifacts", withToken((*Server).listRunArtifacts)},
		{LocateArtifact, "GET " + repoPath + "/actions/artifacts/{id}/zip", withToken((*Server).locateArtifact)},
		{UploadPack, "POST /" + Repository + ".git/git-upload-pack", (*Server).uploadPack},
		{Compare, "GET " + repoPath + "/compare/{range...}", withContents((*Server).compare)},
		{CreatePull, "POST " + repoPath + "/pulls", withToken((*Server).createPull)},
		{EditPull, "PATCH " + repoPath + "/pulls/{number}", withPull(Write, (*Server).editPull)},
		{ListPullFiles, "GET " + repoPath + "/pulls/{number}/files", withPull(Read, (*Server).listPullFiles)},
		{CreateReview, "POST " + repoPath + "/pulls/{number}/reviews", withPull(Write, (*Server).createReview)},
		{ListReviewComments, "GET " + repoPath + "/pulls/{number}/comments", withPull(Read, (*Server).listReviewComments)},
		{DeleteReviewComment, "DELETE " + repoPath + "/pulls/comments/{id}", withToken((*Server).deleteReviewComment)},
		{CreateBlob, "POST " + repoPath + "/git/blobs", writingContents((*Server).createBlob)},
		{CreateTree, "POST " + repoPath + "/git/trees", writingContents((*Server).createTree)},
		{CreateCommit, "POST " + repoPath + "/git/commits", writingContents((*Server).createCommit)},
		{GetCommit, "GET " + repoPath + "/git/commits/{sha}", withContents((*Server).getCommit)},
		{GetRef, "GET " + repoPath + "/git/ref/{ref...}", withContents((*Server).getRef)},
		{CreateRef, "POST " + repoPath + "/git/refs", writingContents((*Server).createRef)},
		{UpdateRef, "PATCH " + repoPath + "/git/refs/{ref...}", writingContents((*Server).updateRef)},
		{DeleteRef, "DELETE " + repoPath + "/git/refs/{ref...}", writingContents((*Server).deleteRef)},
		{ResultsCreate, "POST " + resultsPath + "CreateArtifact", twirp((*Server).resultsCreate)},
		{ResultsFinalize, "POST " + resultsPath + "FinalizeArtifact", twirp((*Server).resultsFinalize)},
		{ResultsList, "POST " + resultsPath + "ListArtifacts", twirp((*Server).resultsList)},
		{ResultsDelete, "POST " + resultsPath + "DeleteArtifact", twirp((*Server).resultsDelete)},
		{PutBlock, "PUT " + uploadPath + "?comp=block", withUploadURL(putBlock)},
		{PutBlockList, "PUT " + uploadPath + "?comp=blocklist", withUploadURL(putBlockList)},
		{DownloadArtifact, "GET " + downloadPath, (*Server).downloadArtifact},
	}
}

// Routes lists every route but [Unknown].
func Routes() []Route {
	var routes []Route
	for _, e := range endpoints() {
		routes = append(routes, e.route)
	}
	return routes
}

func (s *Server) mux() http.Handler {
	mux := http.NewServeMux()
	// ServeMux cannot match on a query, which is all that tells the two storage calls apart.
	byQuery := map[string]http.Handler{}
	for _, e := range endpoints() {
		if e.route == PutBlock || e.route == PutBlockList {
			byQuery[e.pattern] = s.serve(e)
		} else {
			mux.Handle(e.pattern, s.serve(e))
		}
	}
	unknown := s.serve(endpoint{route: Unknown, handle: func(*Server, *request) response { return notFound() }})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		next, ok := byQuery[r.Method+" "+r.URL.Path+"?comp="+r.URL.Query().Get("comp")]
		if !ok {
			next = unknown
		}
		next.ServeHTTP(w, r)
	})
	return mux
}

// Request records one request that reached the server.
type Request struct {
	Route  Route
	Method string
	Path   string
	Query  string
	Status int // 0 when no answer was sent
}

// Requests lists the requests to the given routes, or to all, in order of arrival.
func (s *Server) Requests(routes ...Route) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool {
		return len(routes) > 0 && !slices.Contains(routes, r.Route)
	})
}

func (s *Server) serve(e endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		index, hook := s.arrive(e.route, r)
		if hook != nil {
			hook()
		}
		answer, fault := s.answer(index, e, &request{r, body})
		if fault == hang {
			select {
			case <-r.Context().Done():
			case <-s.closing:
			}
		}
		if answer.status == 0 {
			panic(http.ErrAbortHandler) // net/http closes the connection and logs nothing
		}
		maps.Copy(w.Header(), answer.header)
		w.WriteHeader(answer.status)
		_, _ = w.Write(answer.body) // a client that has left is not the server's failure
	}
}

func (s *Server) arrive(route Route, r *http.Request) (index int, hook func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, Request{Route: route, Method: r.Method, Path: r.URL.Path, Query: r.URL.RawQuery})
	return len(s.requests) - 1, s.hooks[route]
}

// answer returns a zero response when the connection is to end without one.
func (s *Server) answer(index int, e endpoint, r *request) (response, faultKind) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var answer response
	fault := s.takeFault(e.route)
	switch fault.kind {
	case healthy:
		answer = e.handle(s, r)
	case refuse:
		answer = fault.response(e.route)
	case dropAfter:
		e.handle(s, r)
	case hang, dropBefore:
	}
	s.requests[index].Status = answer.status
	return answer, fault.kind
}
