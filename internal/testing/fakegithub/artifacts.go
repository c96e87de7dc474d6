package fakegithub

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"time"
)

const downloadURLLifetime = time.Minute

// Artifact is a finalized artifact.
type Artifact struct {
	ID      int64 // set by the server
	Name    string
	Run     Run // from StartRun or StartJob
	Zip     []byte
	Created time.Time // later than any before it, unless set
	Expired bool
}

// Files unpacks the artifact into contents by path.
func (a Artifact) Files() (map[string]string, error) {
	archive, err := zip.NewReader(bytes.NewReader(a.Zip), int64(len(a.Zip)))
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, file := range archive.File {
		reader, err := file.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(reader)
		if err := errors.Join(err, reader.Close()); err != nil {
			return nil, err
		}
		files[file.Name] = string(content)
	}
	return files, nil
}

// Zip packs contents by path, for [Server.AddArtifact]. It panics on a path
// that no zip can hold.
func Zip(files map[string]string) []byte {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(path)
		if err == nil {
			_, err = io.WriteString(w, files[path])
		}
		if err != nil {
			panic(err)
		}
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return buffer.Bytes()
}

// AddArtifact stores an artifact, without any check, and returns its id.
func (s *Server) AddArtifact(a Artifact) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addArtifact(a)
}

// Artifacts lists the artifacts of all runs in the order they were stored.
func (s *Server) Artifacts() []Artifact {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.artifacts)
}

func (s *Server) addArtifact(a Artifact) int64 {
	a.ID = s.nextID()
	if a.Created.IsZero() {
		a.Created = s.nextTime()
	}
	s.artifacts = append(s.artifacts, a)
	return a.ID
}

type artifactJSON struct {
	ID                 int64           `json:"id"`
	Name               string          `json:"name"`
	SizeInBytes        int             `json:"size_in_bytes"`
	ArchiveDownloadURL string          `json:"archive_download_url"`
	Expired            bool            `json:"expired"`
	Digest             string          `json:"digest"`
	CreatedAt          time.Time       `json:"created_at"`
	WorkflowRun        workflowRunJSON `json:"workflow_run"`
}

type workflowRunJSON struct {
	ID               int64  `json:"id"`
	RepositoryID     int64  `json:"repository_id"`
	HeadRepositoryID int64  `json:"head_repository_id"`
	HeadBranch       string `json:"head_branch"`
	HeadSHA          string `json:"head_sha"`
}

func (s *Server) listArtifacts(r *request) response {
	if s.settings.Permissions.Actions < Read {
		return forbidden()
	}
	return s.artifactPage(r, func(Artifact) bool { return true })
}

func (s *Server) listRunArtifacts(r *request) response {
	if s.settings.Permissions.Actions < Read {
		return forbidden()
	}
	id := r.number("run")
	if !slices.ContainsFunc(s.jobs, func(job Run) bool { return job.ID == id }) {
		return notFound()
	}
	return s.artifactPage(r, func(a Artifact) bool { return a.Run.ID == id })
}

func (s *Server) artifactPage(r *request, wanted func(Artifact) bool) response {
	name := r.URL.Query().Get("name")
	var list []artifactJSON
	for _, a := range s.artifacts {
		if !wanted(a) || name != "" && name != a.Name {
			continue
		}
		list = append(list, artifactJSON{
			ID:                 a.ID,
			Name:               a.Name,
			SizeInBytes:        len(a.Zip),
			ArchiveDownloadURL: fmt.Sprintf("%s/repos/%s/actions/artifacts/%d/zip", s.URL, Repository, a.ID),
			Expired:            a.Expired,
			Digest:             digest(a.Zip),
			CreatedAt:          a.Created,
			WorkflowRun:        workflowRunJSON{a.Run.ID, RepositoryID, a.Run.HeadRepositoryID, a.Run.Branch, a.Run.SHA},
		})
	}
	if !s.settings.ArtifactsOldestFirst {
		slices.Reverse(list)
	}
	page, link := paginate(r, list)
	return reply(http.StatusOK, struct {
		TotalCount int            `json:"total_count"`
		Artifacts  []artifactJSON `json:"artifacts"`
	}{len(list), page}).linked(link)
}

func (s *Server) locateArtifact(r *request) response {
	if s.settings.Permissions.Actions < Read {
		return forbidden()
	}
	i := slices.IndexFunc(s.artifacts, func(a Artifact) bool { return a.ID == r.number("id") })
	if i < 0 {
		return notFound()
	}
	if s.artifacts[i].Expired {
		return refusal(http.StatusGone, "Artifact has expired")
	}
	signature, signedURL := s.sign(downloadPath)
	s.downloads[signature] = download{s.artifacts[i].ID, time.Now().Add(downloadURLLifetime)}
	return response{status: http.StatusFound}.with("Location", signedURL)
}
