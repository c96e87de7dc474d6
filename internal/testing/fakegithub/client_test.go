package fakegithub

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
)

const (
	repo     = "/repos/" + Repository
	headSHA  = "1111111111111111111111111111111111111111"
	mergeSHA = "2222222222222222222222222222222222222222"
)

// A client sends raw requests, so that it can send wrong ones.
type client struct {
	*Server
	t      *testing.T
	header http.Header
}

// start serves a repository whose only pull request is number 7.
func start(t *testing.T, options Options) client {
	s := New(options)
	t.Cleanup(s.Close)
	s.SetPull(Pull{Number: 7, HeadSHA: headSHA, MergeSHA: mergeSHA})
	return client{s, t, http.Header{"Authorization": {"Bearer " + Token}, "Content-Type": {"application/json"}}}
}

// with returns a client that sends the header, or omits it if the value is empty.
func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	if value == "" {
		c.header.Del(name)
	}
	return c
}

// send follows no redirect.
func (c client) send(r *http.Request) (response, error) {
	r.Header = c.header
	answer, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = answer.Body.Close() }()
	body, err := io.ReadAll(answer.Body)
	return response{answer.StatusCode, answer.Header, body}, err
}

// request builds a call such as "GET /user". The target may be a whole URL.
func (c client) request(call, body string) *http.Request {
	c.t.Helper()
	method, target, _ := strings.Cut(call, " ")
	r, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+strings.TrimPrefix(target, c.URL), strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	return r
}

// expect makes the call and requires the status, and each of the texts in the answer.
func (c client) expect(call, body string, status int, texts ...string) response {
	c.t.Helper()
	answer, err := c.send(c.request(call, body))
	if err != nil {
		c.t.Fatalf("%s: %v", call, err)
	}
	if answer.status != status {
		c.t.Fatalf("%s: status %d, want %d: %.300s", call, answer.status, status, answer.body)
	}
	for _, text := range texts {
		if !strings.Contains(string(answer.body), text) {
			c.t.Errorf("%s: answer lacks %s: %.600s", call, text, answer.body)
		}
	}
	return answer
}

func decode[T any](t *testing.T, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %.300s", err, data)
	}
	return value
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
