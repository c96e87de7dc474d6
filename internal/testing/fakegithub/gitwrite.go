package fakegithub

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func writingContents(next handler) handler {
	return withToken(func(s *Server, r *request) response {
		if s.settings.Permissions.Contents < Write {
			return forbidden()
		}
		return next(s, r)
	})
}

func unprocessable(message string) response { return refusal(http.StatusUnprocessableEntity, message) }

// gitWith runs git as the token's owner, with an index of its own, and returns its one line.
func (s *Server) gitWith(index, input string, args ...string) (string, error) {
	cmd := exec.Command("git", slices.Concat([]string{"-C", s.options.GitDir, "-c", "user.name=" + s.settings.Login, "-c", "user.email=bot@example.com"}, args)...)
	cmd.Stdin = strings.NewReader(input)
	if index != "" {
		cmd.Env = append(os.Environ(), "GIT_INDEX_FILE="+index)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func created(sha string, err error) response {
	if err != nil {
		return unprocessable(err.Error())
	}
	return reply(http.StatusCreated, objectJSON{sha})
}

func (s *Server) createBlob(r *request) response {
	var in struct{ Content, Encoding string }
	if decodeStrictly(r.body, &in) != nil {
		return badJSON()
	}
	content, err := base64.StdEncoding.DecodeString(in.Content)
	if err != nil || in.Encoding != "base64" {
		return unprocessable("content is not valid Base64")
	}
	return created(s.gitWith("", string(content), "hash-object", "-w", "--stdin"))
}

// createTree starts empty without a base_tree, as GitHub does. A workflow's token may change no workflow.
func (s *Server) createTree(r *request) response {
	var in struct {
		BaseTree string `json:"base_tree"`
		Tree     []struct {
			Path, Mode, Type string
			SHA, Content     *string
		}
	}
	dir, err := os.MkdirTemp("", "index")
	if err != nil {
		return gitFailed(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if decodeStrictly(r.body, &in) != nil {
		return badJSON()
	}
	index := filepath.Join(dir, "index")
	if _, err := s.gitWith(index, "", "read-tree", cmp.Or(in.BaseTree, "--empty")); err != nil {
		return unprocessable("base_tree is not a valid tree oid")
	}
	for _, e := range in.Tree {
		switch {
		case strings.HasPrefix(e.Path, ".github/workflows/"):
			return forbidden()
		case e.Type != "blob" || e.Mode != "100644" && e.Mode != "100755" || (e.SHA == nil) == (e.Content == nil):
			return unprocessable("Must supply a valid mode and type, and either a sha or content")
		case e.SHA == nil:
			sha, _ := s.gitWith("", *e.Content, "hash-object", "-w", "--stdin") // the next step refuses an empty one
			e.SHA = &sha
		}
		if _, err := s.gitWith(index, "", "update-index", "--add", "--cacheinfo", e.Mode+","+*e.SHA+","+e.Path); err != nil {
			return unprocessable("tree.path contains a malformed path component")
		}
	}
	return created(s.gitWith(index, "", "write-tree"))
}

func (s *Server) createCommit(r *request) response {
	var in struct {
		Message, Tree string
		Parents       []string
	}
	if decodeStrictly(r.body, &in) != nil || in.Message == "" {
		return badJSON()
	}
	args := []string{"commit-tree", "--no-gpg-sign", in.Tree}
	for _, parent := range in.Parents {
		args = append(args, "-p", parent)
	}
	return created(s.gitWith("", in.Message, args...))
}

func (s *Server) getCommit(r *request) response {
	commit, err := s.commit(s.resolve(r.PathValue("sha")))
	if err != nil {
		return notFound()
	}
	return reply(http.StatusOK, commit)
}

func (s *Server) refReply(status int, ref string) response {
	sha := s.resolve(ref)
	if sha == "" {
		return notFound()
	}
	return reply(status, struct {
		Ref    string     `json:"ref"`
		Object objectJSON `json:"object"`
	}{ref, objectJSON{sha}})
}

func (s *Server) getRef(r *request) response {
	return s.refReply(http.StatusOK, "refs/"+r.PathValue("ref"))
}

func (s *Server) createRef(r *request) response {
	var in struct{ Ref, SHA string }
	switch {
	case decodeStrictly(r.body, &in) != nil:
		return badJSON()
	case !strings.HasPrefix(in.Ref, "refs/") || strings.Count(in.Ref, "/") < 2:
		return unprocessable("Reference name must contain at least three slash-separated components")
	case s.resolve(in.Ref) != "":
		return unprocessable("Reference already exists")
	}
	if _, err := s.git("update-ref", in.Ref, in.SHA); err != nil {
		return unprocessable("Reference update failed")
	}
	return s.refReply(http.StatusCreated, in.Ref)
}

func (s *Server) updateRef(r *request) response {
	var in struct {
		SHA   string
		Force bool
	}
	ref := "refs/" + r.PathValue("ref")
	if decodeStrictly(r.body, &in) != nil {
		return badJSON()
	}
	if s.resolve(ref) == "" {
		return unprocessable("Reference does not exist")
	}
	if _, err := s.git("merge-base", "--is-ancestor", ref, in.SHA); err != nil && !in.Force {
		return unprocessable("Update is not a fast forward")
	}
	if _, err := s.git("update-ref", ref, in.SHA); err != nil {
		return unprocessable("Object does not exist")
	}
	return s.refReply(http.StatusOK, ref)
}

// deleteRef also closes the branch's pull requests.
func (s *Server) deleteRef(r *request) response {
	ref := "refs/" + r.PathValue("ref")
	if s.resolve(ref) == "" {
		return unprocessable("Reference does not exist")
	}
	for number, p := range s.pulls {
		if issue := s.issues[number]; "refs/heads/"+p.HeadRef == ref {
			issue.State = stateClosed
			s.issues[number] = issue
		}
	}
	if _, err := s.git("update-ref", "-d", ref); err != nil {
		return gitFailed(err)
	}
	return response{status: http.StatusNoContent}
}

// updateRefs moves a ref only from the expected commit, as git does. A commit of zeros deletes it.
func (s *Server) updateRefs(v map[string]string) response {
	type object = map[string]string
	refuse := func(why string) response {
		return reply(http.StatusOK, map[string][]object{"errors": {{"message": why}}})
	}
	if s.settings.Permissions.Contents < Write || v["id"] != nodeID {
		return refuse("Resource not accessible by integration")
	}
	if _, err := s.git("update-ref", v["name"], v["after"], v["before"]); err != nil {
		return refuse("The ref is not at beforeOid")
	}
	return reply(http.StatusOK, map[string]map[string]object{"data": {"updateRefs": {}}})
}
