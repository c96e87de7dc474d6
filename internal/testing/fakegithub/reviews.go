package fakegithub

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// ReviewComment is a comment on a line of a pull request.
type ReviewComment struct {
	ID, Review, InReplyTo int64
	Number                int
	Author, Body          string
	Path, Commit          string
	Line                  int
}

// ReviewComments lists those of a pull request by ascending id.
func (s *Server) ReviewComments(number int) []ReviewComment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.reviewComments), func(c ReviewComment) bool { return c.Number != number })
}

// Reply answers a review comment.
func (s *Server) Reply(to ReviewComment, author, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	to.ID, to.InReplyTo, to.Author, to.Body = s.nextID(), to.ID, author, body
	s.reviewComments = append(s.reviewComments, to)
}

// withPull admits a request about a pull request that exists.
func withPull(need Access, next func(*Server, *request, Pull) response) handler {
	return withToken(func(s *Server, r *request) response {
		p, ok := s.pulls[int(r.number("number"))]
		switch {
		case s.settings.Permissions.PullRequests < need:
			return forbidden()
		case !ok:
			return notFound()
		}
		return next(s, r, p)
	})
}

// hunks returns a file's part of the diff between the merge base and a head, with three lines of context.
func (s *Server) hunks(p Pull, head, name string) string {
	diff, _ := s.git("diff", "--find-renames", p.BaseSHA+"..."+head) // a pull request without commits has none
	for file := range strings.SplitSeq(diff, "\ndiff --git ") {
		if _, hunks, found := strings.Cut(strings.Replace(file, "\t\n@@", "\n@@", 1), "\n+++ b/"+name+"\n"); found {
			return strings.TrimSuffix(hunks, "\n")
		}
	}
	return ""
}

func (s *Server) listPullFiles(r *request, p Pull) response {
	type fileJSON struct {
		Filename string `json:"filename"`
		Patch    string `json:"patch,omitempty"`
	}
	names, _ := s.git("diff", "--find-renames", "--name-only", "-z", p.BaseSHA+"..."+p.HeadSHA)
	page, link := paginate(r, strings.FieldsFunc(names, func(r rune) bool { return r == 0 }))
	files := []fileJSON{}
	for _, name := range page {
		files = append(files, fileJSON{name, s.hunks(p, p.HeadSHA, name)})
	}
	return reply(http.StatusOK, files).linked(link)
}

func isInHunk(hunks string, line int) bool {
	for text := range strings.Lines(hunks) {
		start, count := 0, 1
		if _, after, found := strings.Cut(text, " +"); found && strings.HasPrefix(text, "@@") {
			_, _ = fmt.Sscanf(after, "%d,%d", &start, &count) // git leaves out a count of 1
			if start <= line && line < start+count {
				return true
			}
		}
	}
	return false
}

// createReview refuses the whole review for one bad anchor, and does not say which.
func (s *Server) createReview(r *request, p Pull) response {
	var in struct {
		CommitID    string `json:"commit_id"`
		Event, Body string
		Comments    []struct {
			Path, Body, Side string
			Line             int
		}
	}
	refuse := func(why string) response {
		return reply(http.StatusUnprocessableEntity, struct {
			Message string   `json:"message"`
			Errors  []string `json:"errors"`
		}{"Unprocessable Entity", []string{why}})
	}
	if decodeStrictly(r.body, &in) != nil {
		return badJSON()
	}
	if _, err := s.git("merge-base", "--is-ancestor", in.CommitID, p.HeadSHA); err != nil {
		return refuse("The commitOID is not part of the pull request")
	}
	if in.Event != "COMMENT" || in.Body == "" {
		return refuse("A review that comments needs the event COMMENT and a body")
	}
	for _, c := range in.Comments {
		if c.Side != "RIGHT" || c.Body == "" || len(c.Body) > maxBody || !isInHunk(s.hunks(p, in.CommitID, c.Path), c.Line) {
			return refuse("Line could not be resolved")
		}
	}
	id := s.nextID()
	for _, c := range in.Comments {
		s.reviewComments = append(s.reviewComments, ReviewComment{s.nextID(), id, 0, p.Number, s.settings.Login, c.Body, c.Path, in.CommitID, c.Line})
	}
	return reply(http.StatusOK, map[string]int64{"id": id})
}

// lineNow follows a comment's line to the head. It is nil once the line has changed.
func (s *Server) lineNow(c ReviewComment, head string) *int {
	diff, _ := s.git("diff", "--unified=0", c.Commit, head, "--", c.Path)
	line := c.Line
	for text := range strings.Lines(diff) {
		if fields := strings.Fields(text); strings.HasPrefix(text, "@@") {
			start, removed, added := 0, 1, 1
			_, _ = fmt.Sscanf(fields[1], "-%d,%d", &start, &removed)
			_, _ = fmt.Sscanf(fields[2], "+%d,%d", new(int), &added)
			if start <= c.Line && c.Line < start+removed {
				return nil
			} else if start < c.Line {
				line += added - removed
			}
		}
	}
	return &line
}

func (s *Server) listReviewComments(r *request, p Pull) response {
	type commentJSON struct {
		ID        int64    `json:"id"`
		InReplyTo int64    `json:"in_reply_to_id,omitempty"`
		User      userJSON `json:"user"`
		Body      string   `json:"body"`
		Path      string   `json:"path"`
		Line      *int     `json:"line"`
	}
	var list []commentJSON
	for _, c := range s.reviewComments {
		if c.Number == p.Number {
			list = append(list, commentJSON{c.ID, c.InReplyTo, user(c.Author), c.Body, c.Path, s.lineNow(c, p.HeadSHA)})
		}
	}
	return replyPage(r, list)
}

func (s *Server) deleteReviewComment(r *request) response {
	i := slices.IndexFunc(s.reviewComments, func(c ReviewComment) bool { return c.ID == r.number("id") })
	switch {
	case s.settings.Permissions.PullRequests < Write:
		return forbidden()
	case i < 0:
		return notFound()
	}
	s.reviewComments = slices.Delete(s.reviewComments, i, i+1)
	return response{status: http.StatusNoContent}
}
