package fakegithub

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/xml"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const (
	maxBlockID     = 64 // bytes, before base64
	storageVersion = "2025-01-05"
)

// A stagedArtifact has been created but not finalized.
type stagedArtifact struct {
	job       Run
	name      string
	blocks    map[string][]byte
	committed []byte // nil until a block list arrives
}

type download struct {
	artifact int64
	expires  time.Time
}

// sign makes a signed URL. The signature holds characters that need escaping,
// as real ones do, so that a client that rewrites the query is caught.
func (s *Server) sign(path string) (signature, signedURL string) {
	signature = rand.Text() + "+/="
	return signature, s.URL + path + "?" + url.Values{"sig": {signature}, "sv": {storageVersion}}.Encode()
}

// signatureOf is empty, and so matches nothing, unless the whole signed query arrived.
func signatureOf(r *request) string {
	if query := r.URL.Query(); query.Get("sv") == storageVersion {
		return query.Get("sig")
	}
	return ""
}

func storageError(status int, message string) response {
	body := xml.Header + "<Error><Message>" + message + "</Message></Error>"
	return response{status: status, body: []byte(body)}.with("Content-Type", "application/xml")
}

func tokenSent() response {
	return storageError(http.StatusBadRequest, "A signed URL takes no Authorization header.")
}

func badSignature() response {
	return storageError(http.StatusForbidden, "Signature did not match or has expired.")
}

func withUploadURL(next func(*stagedArtifact, *request) response) handler {
	return func(s *Server, r *request) response {
		staged, ok := s.staged[signatureOf(r)]
		switch {
		case r.Header.Get("Authorization") != "":
			return tokenSent()
		case !ok:
			return badSignature()
		case r.ContentLength < 0:
			return storageError(http.StatusLengthRequired, "Content-Length is required.")
		}
		return next(staged, r)
	}
}

func putBlock(staged *stagedArtifact, r *request) response {
	id := r.URL.Query().Get("blockid")
	if raw, err := base64.StdEncoding.DecodeString(id); err != nil || len(raw) == 0 || len(raw) > maxBlockID {
		return storageError(http.StatusBadRequest, "blockid is not base64 of 1 to 64 bytes.")
	}
	for other := range staged.blocks {
		if len(other) != len(id) {
			return storageError(http.StatusBadRequest, "Block ids must all have one length.")
		}
	}
	staged.blocks[id] = r.body
	return response{status: http.StatusCreated}
}

func putBlockList(staged *stagedArtifact, r *request) response {
	var list struct {
		XMLName xml.Name `xml:"BlockList"`
		Latest  []string
	}
	if xml.Unmarshal(r.body, &list) != nil {
		return storageError(http.StatusBadRequest, "The body is not a BlockList.")
	}
	content := []byte{}
	for _, id := range list.Latest {
		block, ok := staged.blocks[id]
		if !ok {
			return storageError(http.StatusBadRequest, "The block list names a block that was not uploaded.")
		}
		content = append(content, block...)
	}
	staged.committed = content
	return response{status: http.StatusCreated}
}

func (s *Server) downloadArtifact(r *request) response {
	if r.Header.Get("Authorization") != "" {
		return tokenSent()
	}
	grant, ok := s.downloads[signatureOf(r)]
	if !ok || time.Now().After(grant.expires) {
		return badSignature()
	}
	i := slices.IndexFunc(s.artifacts, func(a Artifact) bool { return a.ID == grant.artifact })
	if i < 0 {
		return storageError(http.StatusNotFound, "The blob does not exist.")
	}
	return response{status: http.StatusOK, body: s.artifacts[i].Zip}.with("Content-Type", "application/zip")
}
