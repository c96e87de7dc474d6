package fakegithub

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const maxSARIFGzipped = 10_000_000

// Analysis is one run of a SARIF upload that passed processing.
type Analysis struct {
	Ref      string
	SHA      string
	Tool     string
	Category string // automationDetails.id before its last slash
	Results  int
	SARIF    []byte // the whole file, decompressed
}

// Analyses lists the accepted analyses in order of upload, polled for or not.
//
// An upload's ref must be the default branch, the branch of a [Run], the head
// or merge ref of a [Pull], or a ref in GitDir. With a GitDir, its commit must be there.
func (s *Server) Analyses() []Analysis {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.analyses)
}

type sarifUpload struct {
	pendingPolls int
	problems     []string
}

var (
	shaPattern     = regexp.MustCompile(`^[0-9a-fA-F]{40}$`)
	refPattern     = regexp.MustCompile(`^refs/(heads|tags|pull)/.+$`)
	pullRefPattern = regexp.MustCompile(`^refs/pull/(\d+)/(head|merge)$`)
)

func (s *Server) scanningRefusal(need Access) *response {
	if s.settings.Permissions.SecurityEvents < need {
		return new(forbidden())
	}
	if s.settings.CodeScanningDisabled {
		return new(refusal(http.StatusForbidden, "Code Security must be enabled for this repository to use code scanning."))
	}
	return nil
}

func (s *Server) uploadSARIF(r *request) response {
	if refused := s.scanningRefusal(Write); refused != nil {
		return *refused
	}
	var in struct {
		CommitSHA   string `json:"commit_sha"`
		Ref         string `json:"ref"`
		SARIF       string `json:"sarif"`
		CheckoutURI string `json:"checkout_uri"`
		StartedAt   string `json:"started_at"`
		ToolName    string `json:"tool_name"`
		Validate    bool   `json:"validate"`
	}
	if err := decodeStrictly(r.body, &in); err != nil {
		return refusal(http.StatusBadRequest, "Invalid request: "+err.Error())
	}
	if refused := s.targetRefusal(in.Ref, in.CommitSHA); refused != nil {
		return *refused
	}
	zipped, err := base64.StdEncoding.DecodeString(in.SARIF)
	if err != nil || strings.ContainsAny(in.SARIF, "\r\n") {
		return refusal(http.StatusBadRequest, "sarif is not standard base64 on one line")
	}
	if len(zipped) > maxSARIFGzipped {
		return refusal(http.StatusRequestEntityTooLarge, "Payload Too Large")
	}
	raw, log, err := unpackSARIF(zipped)
	if err != nil {
		return refusal(http.StatusBadRequest, "Invalid SARIF document: "+err.Error())
	}

	id, problems := rand.Text(), log.problems()
	s.uploads[id] = &sarifUpload{s.settings.PendingPolls, problems}
	if len(problems) == 0 {
		for _, run := range log.Runs {
			s.analyses = append(s.analyses, Analysis{in.Ref, in.CommitSHA, run.Tool.Driver.Name, run.category(), len(run.Results), raw})
		}
	}
	return reply(http.StatusAccepted, map[string]string{"id": id, "url": s.URL + r.URL.Path + "/" + id})
}

func unpackSARIF(zipped []byte) (raw []byte, log sarifLog, err error) {
	reader, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, log, err
	}
	if raw, err = io.ReadAll(reader); err != nil {
		return nil, log, err
	}
	if err := json.Unmarshal(raw, &log); err != nil {
		return nil, log, err
	}
	if len(log.Runs) == 0 {
		return nil, log, errors.New("no runs found")
	}
	return raw, log, nil
}

// targetRefusal judges the ref and commit that an upload claims to describe.
func (s *Server) targetRefusal(ref, sha string) *response {
	switch {
	case !shaPattern.MatchString(sha):
		return new(refusal(http.StatusBadRequest, "commit_sha is not a full commit hash"))
	case !refPattern.MatchString(ref):
		return new(refusal(http.StatusBadRequest, "ref is not a full ref"))
	case !s.hasRef(ref):
		return new(refusal(http.StatusNotFound, fmt.Sprintf("ref '%s' not found in this repository", ref)))
	case s.options.GitDir != "" && s.resolve(sha) == "":
		return new(refusal(http.StatusNotFound, "commit not found"))
	}
	// A stale commit is fine, since runs finish late. The other ref's commit never is.
	if p, side, ok := s.pullOfRef(ref); ok && p.MergeSHA != "" && p.MergeSHA != p.HeadSHA {
		if side == "head" && sha == p.MergeSHA || side == "merge" && sha == p.HeadSHA {
			return new(refusal(http.StatusBadRequest, fmt.Sprintf("commit %s does not belong to %s", sha, ref)))
		}
	}
	return nil
}

func (s *Server) pullOfRef(ref string) (p Pull, side string, ok bool) {
	match := pullRefPattern.FindStringSubmatch(ref)
	if match == nil {
		return Pull{}, "", false
	}
	number, err := strconv.Atoi(match[1])
	p, ok = s.pulls[number]
	return p, match[2], ok && err == nil
}

func (s *Server) hasRef(ref string) bool {
	if strings.HasPrefix(ref, "refs/heads/gh-readonly-queue/") {
		return false // the queue has deleted its branch by the time an upload arrives
	}
	_, _, isPull := s.pullOfRef(ref)
	return isPull || ref == "refs/heads/"+s.options.DefaultBranch ||
		slices.ContainsFunc(s.jobs, func(run Run) bool {
			return run.HeadRepositoryID == RepositoryID && ref == "refs/heads/"+run.Branch
		}) ||
		s.resolve(ref) != ""
}

func (s *Server) pollSARIF(r *request) response {
	if refused := s.scanningRefusal(Read); refused != nil {
		return *refused
	}
	type status struct {
		ProcessingStatus string   `json:"processing_status"`
		Errors           []string `json:"errors"`
	}
	upload, ok := s.uploads[r.PathValue("id")]
	switch {
	case !ok:
		return notFound()
	case upload.pendingPolls > 0:
		upload.pendingPolls--
		return reply(http.StatusOK, status{"pending", nil})
	case len(upload.problems) > 0:
		return reply(http.StatusOK, status{"failed", upload.problems})
	default:
		return reply(http.StatusOK, status{"complete", nil})
	}
}
