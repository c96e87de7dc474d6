package fakegithub

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"strconv"
)

// Run is a workflow run, as one of its jobs sees it.
type Run struct {
	Branch           string // the default branch unless set
	SHA              string
	HeadRepositoryID int64 // RepositoryID unless set; any other makes it a fork's

	ID           int64  // set by the server
	RuntimeToken string // set by the server

	backend backendIDs
}

// backendIDs name a run and a job to the results service, and nowhere else.
type backendIDs struct {
	Run string `json:"workflow_run_backend_id"`
	Job string `json:"workflow_job_run_backend_id"`
}

// StartRun starts a workflow run and returns it with its id and runtime token.
func (s *Server) StartRun(run Run) Run {
	s.mu.Lock()
	defer s.mu.Unlock()
	run.Branch = cmp.Or(run.Branch, s.options.DefaultBranch)
	run.HeadRepositoryID = cmp.Or(run.HeadRepositoryID, RepositoryID)
	run.ID, run.backend.Run = s.nextID(), s.nextUUID()
	return s.addJob(run)
}

// StartJob starts another job of the same run, as a matrix does. It has its
// own runtime token but shares the run's artifact names.
func (s *Server) StartJob(run Run) Run {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addJob(run)
}

func (s *Server) addJob(run Run) Run {
	run.backend.Job = s.nextUUID()
	part := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	// The subject's bytes encode to "_" and "-", which only a base64url decoder reads.
	claims := fmt.Sprintf(`{"sub":"???~~~","scp":"Actions.ExampleScope Actions.Runner:%[2]s:%[1]s Actions.Results:%[1]s:%[2]s"}`,
		run.backend.Run, run.backend.Job)
	run.RuntimeToken = part(`{"typ":"JWT","alg":"RS256"}`) + "." + part(claims) + "." + part(rand.Text())
	s.jobs = append(s.jobs, run)
	return run
}

func (s *Server) nextUUID() string { return fmt.Sprintf("00000000-0000-4000-8000-%012x", s.nextID()) }

// Env returns the variables that point an action at this server for the run.
// Like the runner, it leaves out the API token: pass [Token] as an input.
func (s *Server) Env(run Run) map[string]string {
	return map[string]string{
		"GITHUB_API_URL":        s.URL,
		"GITHUB_GRAPHQL_URL":    s.URL + "/graphql",
		"GITHUB_SERVER_URL":     s.URL,
		"GITHUB_REPOSITORY":     Repository,
		"GITHUB_REPOSITORY_ID":  strconv.FormatInt(RepositoryID, 10),
		"GITHUB_RUN_ID":         strconv.FormatInt(run.ID, 10),
		"ACTIONS_RESULTS_URL":   s.URL + "/",
		"ACTIONS_RUNTIME_TOKEN": run.RuntimeToken,
	}
}
