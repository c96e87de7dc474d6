package fakegithub

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// maxBody is counted in bytes. GitHub's message says characters, but reports
// disagree on what it counts, and bytes are the strictest reading.
const maxBody = 65_536

func bodyTooLong() response {
	return invalid("body", "Body is too long (maximum is 65536 characters)")
}

// Comment is a comment on an issue or pull request.
type Comment struct {
	ID      int64
	Number  int // of the issue or pull request
	Author  string
	Body    string
	Edits   int
	Created time.Time
}

// AddComment stores a comment by any author and returns its id.
func (s *Server) AddComment(number int, author, body string) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.addComment(number, author, body).ID
}

// RemoveComment deletes a comment, as a maintainer might in the middle of a run.
func (s *Server) RemoveComment(id int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.comments = slices.DeleteFunc(s.comments, func(c Comment) bool { return c.ID == id })
}

// Comments lists the comments on an issue or pull request by ascending id.
func (s *Server) Comments(number int) []Comment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.comments), func(c Comment) bool { return c.Number != number })
}

func (s *Server) addComment(number int, author, body string) Comment {
	c := Comment{ID: s.nextID(), Number: number, Author: author, Body: body, Created: s.nextTime()}
	s.comments = append(s.comments, c)
	return c
}

type commentJSON struct {
	ID        int64     `json:"id"`
	Body      string    `json:"body"`
	User      userJSON  `json:"user"`
	HTMLURL   string    `json:"html_url"`
	CreatedAt time.Time `json:"created_at"`
}

func (s *Server) commentJSON(c Comment) commentJSON {
	return commentJSON{c.ID, c.Body, user(c.Author), fmt.Sprintf("%s#issuecomment-%d", s.pageOf(c.Number), c.ID), c.Created}
}

// thread returns the number that the request names, or the refusal.
func (s *Server) thread(r *request, need Access) (int, *response) {
	number := int(r.number("number"))
	if s.accessTo(number) < need {
		return 0, new(forbidden())
	}
	if _, ok := s.issues[number]; !ok {
		return 0, new(notFound())
	}
	return number, nil
}

// writableComment returns the index of the comment that the request names, or
// the refusal. As on GitHub, write access reaches other authors' comments too.
func (s *Server) writableComment(r *request) (int, *response) {
	i := slices.IndexFunc(s.comments, func(c Comment) bool { return c.ID == r.number("id") })
	if i < 0 {
		return 0, new(notFound())
	}
	if s.accessTo(s.comments[i].Number) < Write {
		return 0, new(forbidden())
	}
	return i, nil
}

func commentBody(r *request) (string, *response) {
	var in struct {
		Body string `json:"body"`
	}
	switch {
	case json.Unmarshal(r.body, &in) != nil:
		return "", new(badJSON())
	case strings.TrimSpace(in.Body) == "":
		return "", new(invalid("body", "Body cannot be blank"))
	case len(in.Body) > maxBody:
		return "", new(bodyTooLong())
	}
	return in.Body, nil
}

func (s *Server) listComments(r *request) response {
	number, refused := s.thread(r, Read)
	if refused != nil {
		return *refused
	}
	var list []commentJSON
	for _, c := range s.comments {
		if c.Number == number {
			list = append(list, s.commentJSON(c))
		}
	}
	return replyPage(r, list)
}

func (s *Server) createComment(r *request) response {
	number, refused := s.thread(r, Write)
	if refused != nil {
		return *refused
	}
	body, refused := commentBody(r)
	if refused != nil {
		return *refused
	}
	return reply(http.StatusCreated, s.commentJSON(s.addComment(number, s.settings.Login, body)))
}

func (s *Server) editComment(r *request) response {
	i, refused := s.writableComment(r)
	if refused != nil {
		return *refused
	}
	body, refused := commentBody(r)
	if refused != nil {
		return *refused
	}
	s.comments[i].Body = body
	s.comments[i].Edits++
	return reply(http.StatusOK, s.commentJSON(s.comments[i]))
}

func (s *Server) deleteComment(r *request) response {
	i, refused := s.writableComment(r)
	if refused != nil {
		return *refused
	}
	s.comments = slices.Delete(s.comments, i, i+1)
	return response{status: http.StatusNoContent}
}
