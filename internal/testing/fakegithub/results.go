package fakegithub

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	artifactVersion    = 4
	maxArtifactsPerJob = 500
	// badPathCharacters may appear neither in a path inside the zip nor in an artifact's name.
	badPathCharacters = "\":<>*?\\|\r\n"
)

func twirpError(status int, message string) response {
	code, ok := map[int]string{
		http.StatusBadRequest:         "invalid_argument",
		http.StatusUnauthorized:       "unauthenticated",
		http.StatusForbidden:          "permission_denied",
		http.StatusNotFound:           "not_found",
		http.StatusConflict:           "already_exists",
		http.StatusTooManyRequests:    "resource_exhausted",
		http.StatusServiceUnavailable: "unavailable",
	}[status]
	if !ok {
		code = "internal"
	}
	return reply(status, map[string]string{"code": code, "msg": message})
}

func (ids backendIDs) ids() backendIDs { return ids }

// twirp authenticates and decodes a call to the results service.
func twirp[Call interface{ ids() backendIDs }](method func(*Server, Run, Call) response) handler {
	return func(s *Server, r *request) response {
		i := slices.IndexFunc(s.jobs, func(job Run) bool { return r.Header.Get("Authorization") == "Bearer "+job.RuntimeToken })
		if i < 0 {
			return twirpError(http.StatusUnauthorized, "invalid runtime token")
		}
		if kind, _, err := mime.ParseMediaType(r.Header.Get("Content-Type")); err != nil || kind != "application/json" {
			return twirpError(http.StatusNotFound, "unexpected Content-Type")
		}
		var call Call
		if err := decodeStrictly(r.body, &call); err != nil {
			return twirpError(http.StatusBadRequest, "the json request could not be decoded: "+err.Error())
		}
		if call.ids().Run != s.jobs[i].backend.Run {
			return wrongIDs()
		}
		return method(s, s.jobs[i], call)
	}
}

func wrongIDs() response {
	return twirpError(http.StatusForbidden, "the backend ids are not those of the runtime token")
}

// fields is a message whose values are all strings, as 64-bit integers are on this wire.
type fields map[string]string

func (s *Server) spelled(message fields) fields {
	if !s.settings.CamelCase {
		return message
	}
	camel := fields{}
	for key, value := range message {
		words := strings.Split(key, "_")
		for i := 1; i < len(words); i++ {
			words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
		}
		camel[strings.Join(words, "")] = value
	}
	return camel
}

// succeed answers with ok and one more field.
func (s *Server) succeed(key, value string) response {
	message := map[string]json.RawMessage{"ok": json.RawMessage("true")}
	for key, value := range s.spelled(fields{key: value}) {
		message[key] = json.RawMessage(strconv.Quote(value))
	}
	return reply(http.StatusOK, message)
}

func digest(zip []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(zip)) }

type createCall struct {
	backendIDs
	Name      string    `json:"name"`
	Version   int       `json:"version"`
	ExpiresAt time.Time `json:"expires_at"`
}

func (s *Server) resultsCreate(job Run, call createCall) response {
	taken, owned := false, 0
	for _, a := range s.artifacts {
		taken = taken || a.Run.ID == job.ID && a.Name == call.Name
		if a.Run.backend == job.backend {
			owned++
		}
	}
	switch {
	case call.backendIDs != job.backend:
		return wrongIDs()
	case call.Version != artifactVersion:
		return twirpError(http.StatusBadRequest, "version must be 4")
	case call.Name == "" || strings.ContainsAny(call.Name, badPathCharacters+"/"):
		return twirpError(http.StatusBadRequest, fmt.Sprintf("artifact name %q is not valid", call.Name))
	case s.settings.QuotaSpent:
		return twirpError(http.StatusForbidden, "insufficient usage to create artifact")
	case taken:
		return twirpError(http.StatusConflict, "an artifact with this name already exists on the workflow run")
	case owned >= maxArtifactsPerJob:
		return twirpError(http.StatusBadRequest, "the job has reached its limit of 500 artifacts")
	}
	// What GitHub does with a name that was created but never finalized is
	// unknown. Here the newer upload replaces the older.
	maps.DeleteFunc(s.staged, func(_ string, a *stagedArtifact) bool { return a.job.ID == job.ID && a.name == call.Name })
	signature, signedURL := s.sign(uploadPath)
	s.staged[signature] = &stagedArtifact{job: job, name: call.Name, blocks: map[string][]byte{}}
	return s.succeed("signed_upload_url", signedURL)
}

type finalizeCall struct {
	backendIDs
	Name string `json:"name"`
	Size int64  `json:"size,string"`
	Hash string `json:"hash"`
}

func (s *Server) resultsFinalize(job Run, call finalizeCall) response {
	if call.backendIDs != job.backend {
		return wrongIDs()
	}
	for signature, staged := range s.staged {
		if staged.job.backend != job.backend || staged.name != call.Name {
			continue
		}
		if problem := staged.problem(call); problem != "" {
			return twirpError(http.StatusBadRequest, problem)
		}
		delete(s.staged, signature)
		id := s.addArtifact(Artifact{Name: call.Name, Run: job, Zip: staged.committed})
		return s.succeed("artifact_id", strconv.FormatInt(id, 10))
	}
	return twirpError(http.StatusNotFound, "artifact not found")
}

func (a *stagedArtifact) problem(call finalizeCall) string {
	switch {
	case a.committed == nil:
		return "no block list was committed"
	case call.Size != int64(len(a.committed)):
		return fmt.Sprintf("size is %d, but %d bytes were uploaded", call.Size, len(a.committed))
	case call.Hash != digest(a.committed):
		return "hash is not that of the uploaded zip"
	}
	files, err := Artifact{Zip: a.committed}.Files()
	if err != nil {
		return "the upload is not a zip: " + err.Error()
	}
	for path := range files {
		if path == "" || strings.ContainsAny(path, badPathCharacters) {
			return fmt.Sprintf("path %q in the zip is not valid", path)
		}
	}
	return ""
}

type listCall struct {
	backendIDs
	NameFilter string `json:"name_filter"`
	IDFilter   int64  `json:"id_filter,string"`
}

func (s *Server) resultsList(job Run, call listCall) response {
	if call.backendIDs != job.backend {
		return wrongIDs()
	}
	list := []fields{}
	for _, a := range s.artifacts {
		if a.Run.ID != job.ID || call.NameFilter != "" && call.NameFilter != a.Name || call.IDFilter != 0 && call.IDFilter != a.ID {
			continue
		}
		list = append(list, s.spelled(fields{
			"workflow_run_backend_id":     a.Run.backend.Run,
			"workflow_job_run_backend_id": a.Run.backend.Job,
			"database_id":                 strconv.FormatInt(a.ID, 10),
			"name":                        a.Name,
			"size":                        strconv.Itoa(len(a.Zip)),
			"created_at":                  a.Created.Format(time.RFC3339),
			"digest":                      digest(a.Zip),
		}))
	}
	return reply(http.StatusOK, map[string][]fields{"artifacts": list})
}

type deleteCall struct {
	backendIDs
	Name string `json:"name"`
}

// resultsDelete wants the ids of the job that uploaded the artifact, not the caller's.
func (s *Server) resultsDelete(_ Run, call deleteCall) response {
	i := slices.IndexFunc(s.artifacts, func(a Artifact) bool { return a.Run.backend == call.backendIDs && a.Name == call.Name })
	if i < 0 {
		return twirpError(http.StatusNotFound, "artifact not found")
	}
	id := s.artifacts[i].ID
	s.artifacts = slices.Delete(s.artifacts, i, i+1)
	return s.succeed("artifact_id", strconv.FormatInt(id, 10))
}
