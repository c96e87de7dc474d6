package fakegithub

import (
	"bytes"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
)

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

// resolve returns the commit that a hash or ref leads to, or "".
func (s *Server) resolve(name string) string {
	if s.options.GitDir == "" || strings.ContainsAny(name, "^~:") {
		return ""
	}
	sha, err := s.git("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return ""
	}
	return strings.TrimSpace(sha)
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

// compare answers with the merge base alone, not the commits and files between.
func (s *Server) compare(r *request) response {
	baseName, headName, _ := strings.Cut(r.PathValue("range"), "...")
	base, head := s.resolve(baseName), s.resolve(headName)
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

// uploadPack is the second half of git's smart HTTP protocol, served by git itself. Like GitHub it takes the token only as a password.
func (s *Server) uploadPack(r *request) response {
	switch _, password, _ := r.BasicAuth(); {
	case password != Token:
		return refusal(http.StatusUnauthorized, "Invalid username or token")
	case s.settings.Permissions.Contents < Read:
		return forbidden()
	case r.Header.Get("Content-Type") != "application/x-git-upload-pack-request":
		return refusal(http.StatusUnsupportedMediaType, "Unsupported Media Type")
	}
	cmd := exec.Command("git", "-c", "uploadpack.allowReachableSHA1InWant=true", "upload-pack", "--stateless-rpc", s.options.GitDir)
	cmd.Stdin = bytes.NewReader(r.body)
	out, _ := cmd.Output() // a refusal is a part of the answer
	return response{status: http.StatusOK, body: out}.with("Content-Type", "application/x-git-upload-pack-result")
}
