package fakegithub

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// blobLineLength is where GitHub breaks the base64 of a blob.
const blobLineLength = 60

func withContents(next handler) handler {
	return withToken(func(s *Server, r *request) response {
		if s.settings.Permissions.Contents < Read {
			return forbidden()
		}
		return next(s, r)
	})
}

func (s *Server) git(args ...string) (string, error) {
	out, err := exec.Command("git", append([]string{"-C", s.options.GitDir}, args...)...).Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w", strings.Join(args, " "), err)
	}
	return string(out), nil
}

func gitFailed(err error) response { return refusal(http.StatusInternalServerError, err.Error()) }

// resolve returns the object of that kind which a hash or ref leads to, or "".
func (s *Server) resolve(name, kind string) string {
	if s.options.GitDir == "" || strings.ContainsAny(name, "^~:") {
		return ""
	}
	sha, err := s.git("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{"+kind+"}")
	if err != nil {
		return ""
	}
	return strings.TrimSpace(sha)
}

type treeEntryJSON struct {
	Path string `json:"path"`
	Mode string `json:"mode"`
	Type string `json:"type"`
	SHA  string `json:"sha"`
	Size *int   `json:"size,omitempty"`
}

func (s *Server) getTree(r *request) response {
	sha := s.resolve(r.PathValue("name"), "tree")
	if sha == "" {
		return notFound()
	}
	args := []string{"ls-tree", "-z", "--long", "--full-tree"}
	if r.URL.Query().Has("recursive") { // with any value, even 0
		args = append(args, "-r", "-t")
	}
	listing, err := s.git(append(args, sha)...)
	if err != nil {
		return gitFailed(err)
	}
	entries := []treeEntryJSON{}
	for line := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
		meta, path, _ := strings.Cut(line, "\t")
		f := strings.Fields(meta)
		entry := treeEntryJSON{Path: path, Mode: f[0], Type: f[1], SHA: f[2]}
		if size, err := strconv.Atoi(f[3]); err == nil {
			entry.Size = &size
		}
		entries = append(entries, entry)
	}
	limit := s.settings.TreeLimit
	return reply(http.StatusOK, struct {
		SHA       string          `json:"sha"`
		Tree      []treeEntryJSON `json:"tree"`
		Truncated bool            `json:"truncated"`
	}{sha, entries[:min(len(entries), limit)], len(entries) > limit})
}

func (s *Server) getBlob(r *request) response {
	sha := r.PathValue("sha")
	if !shaPattern.MatchString(sha) {
		return invalid("sha", "The sha parameter must be exactly 40 characters and contain only [0-9a-f].")
	}
	if s.resolve(sha, "blob") == "" {
		return notFound()
	}
	content, err := s.git("cat-file", "blob", sha)
	if err != nil {
		return gitFailed(err)
	}
	switch strings.TrimSuffix(r.Header.Get("Accept"), "+json") {
	case "application/vnd.github.raw", "application/vnd.github.v3.raw":
		return response{status: http.StatusOK, body: []byte(content)}.with("Content-Type", "text/plain; charset=utf-8")
	}
	var encoded []byte
	for line := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, []byte(content)), blobLineLength) {
		encoded = append(append(encoded, line...), '\n')
	}
	return reply(http.StatusOK, struct {
		SHA      string `json:"sha"`
		Size     int    `json:"size"`
		Content  string `json:"content"`
		Encoding string `json:"encoding"`
	}{sha, len(content), string(encoded), "base64"})
}

type objectJSON struct {
	SHA string `json:"sha"`
}

type signatureJSON struct {
	Name  string `json:"name"`
	Email string `json:"email"`
	Date  string `json:"date"`
}

type commitJSON struct {
	SHA       string        `json:"sha,omitempty"`
	Tree      objectJSON    `json:"tree"`
	Parents   []objectJSON  `json:"parents,omitzero"`
	Author    signatureJSON `json:"author"`
	Committer signatureJSON `json:"committer"`
	Message   string        `json:"message"`
}

func (s *Server) commit(sha string) (commitJSON, error) {
	out, err := s.git("log", "-1", "--no-show-signature", "--format=%H%n%T%n%P%n%an%n%ae%n%aI%n%cn%n%ce%n%cI%n%B", sha, "--")
	if err != nil {
		return commitJSON{}, err
	}
	f := strings.SplitN(out, "\n", 10)
	parents := []objectJSON{}
	for parent := range strings.FieldsSeq(f[2]) {
		parents = append(parents, objectJSON{parent})
	}
	return commitJSON{
		SHA:       f[0],
		Tree:      objectJSON{f[1]},
		Parents:   parents,
		Author:    signatureJSON{f[3], f[4], f[5]},
		Committer: signatureJSON{f[6], f[7], f[8]},
		Message:   strings.TrimSpace(f[9]),
	}, nil
}

func (s *Server) getCommit(r *request) response {
	sha := r.PathValue("sha")
	if !shaPattern.MatchString(sha) || s.resolve(sha, "commit") == "" {
		return notFound()
	}
	commit, err := s.commit(sha)
	if err != nil {
		return gitFailed(err)
	}
	return reply(http.StatusOK, commit)
}

// compare answers with the merge base alone, not the commits and files between.
func (s *Server) compare(r *request) response {
	baseName, headName, _ := strings.Cut(r.PathValue("range"), "...")
	base, head := s.resolve(baseName, "commit"), s.resolve(headName, "commit")
	if base == "" || head == "" {
		return notFound()
	}
	out, err := s.git("merge-base", base, head)
	if err != nil {
		return refusal(http.StatusNotFound, fmt.Sprintf("No common ancestor between %s and %s.", baseName, headName))
	}
	commit, err := s.commit(strings.TrimSpace(out))
	if err != nil {
		return gitFailed(err)
	}
	// Outside the git data routes, a commit's hash and parents stand beside the rest.
	type listedCommit struct {
		SHA     string       `json:"sha"`
		Parents []objectJSON `json:"parents"`
		Commit  commitJSON   `json:"commit"`
	}
	listed := listedCommit{commit.SHA, commit.Parents, commit}
	listed.Commit.SHA, listed.Commit.Parents = "", nil
	return reply(http.StatusOK, map[string]listedCommit{"merge_base_commit": listed})
}
