package github

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	maxAttempts = 3
	// defaultMaxBody has room for an artifact.
	defaultMaxBody = 128 << 20
)

// Patience bounds every wait.
type Patience struct {
	// Request is the time for one attempt, and Step for one whole piece of work, such as the comment.
	Request, Step time.Duration
	// Backoff is the first pause between attempts or polls. It doubles each time.
	Backoff time.Duration
	// RateLimit is the pause after a rate limit that names none.
	RateLimit time.Duration
}

// DefaultPatience follows GitHub's advice: it ends its own requests after 10 seconds,
// and asks for a minute's pause after a rate limit.
func DefaultPatience() Patience {
	return Patience{Request: 15 * time.Second, Step: 80 * time.Second, Backoff: time.Second, RateLimit: time.Minute}
}

// errTimeout is an attempt without an answer.
var errTimeout = errors.New("GitHub did not answer in time")

type onceKey struct{}

// once marks a request that must not be repeated after a failure that leaves its effect unknown.
func once(ctx context.Context) context.Context { return context.WithValue(ctx, onceKey{}, true) }

// transport adds timeouts and retries. It sends its token to one host only, so no redirect can carry it off.
type transport struct {
	patience            Patience
	authorization, host string
	// maxBody bounds an answer. Zero means defaultMaxBody.
	maxBody int
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	timeouts := 0
	for attempt := 0; ; attempt++ {
		resp, err := t.attempt(req)
		pause, limited := t.rateLimit(resp, attempt)
		if !limited {
			pause = t.patience.Backoff << attempt
		}
		if errors.Is(err, errTimeout) {
			timeouts++
		}
		failed := err != nil || resp.StatusCode >= http.StatusInternalServerError
		retry := limited || failed && req.Context().Value(onceKey{}) == nil && timeouts < 2
		if !retry || attempt+1 == maxAttempts || !sleep(req.Context(), pause) {
			return resp, err
		}
	}
}

// attempt reads the whole answer, so that a connection dropped halfway counts as a failed attempt.
func (t *transport) attempt(original *http.Request) (resp *http.Response, err error) {
	const slowestUpload = 256 << 10 // bytes a second
	ctx, cancel := context.WithTimeout(original.Context(), t.patience.Request+time.Duration(original.ContentLength/slowestUpload)*time.Second)
	defer cancel()
	req := original.Clone(ctx)
	if req.GetBody != nil {
		if req.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
	if t.authorization != "" && req.URL.Host == t.host {
		req.Header.Set("Authorization", t.authorization)
	}
	var body []byte
	maxBody := cmp.Or(t.maxBody, defaultMaxBody)
	if resp, err = http.DefaultTransport.RoundTrip(req); err == nil {
		body, err = io.ReadAll(io.LimitReader(resp.Body, int64(maxBody)+1))
		err = errors.Join(err, resp.Body.Close())
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, errTimeout
	case err != nil:
		return nil, fmt.Errorf("the connection failed: %w", err)
	case len(body) > maxBody:
		return nil, fmt.Errorf("the answer is larger than %d MiB", maxBody>>20)
	}
	resp.Body, resp.Request = io.NopCloser(bytes.NewReader(body)), original
	return resp, nil
}

// rateLimit returns how long GitHub asks to wait. A limited request had no effect, so any may be repeated.
func (t *transport) rateLimit(resp *http.Response, attempt int) (time.Duration, bool) {
	if resp == nil || resp.StatusCode != http.StatusForbidden && resp.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.Atoi(resp.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if reset, err := strconv.ParseInt(resp.Header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && resp.Header.Get("X-Ratelimit-Remaining") == "0" {
		return time.Until(time.Unix(reset+1, 0)), true
	}
	body, _ := io.ReadAll(resp.Body) // it is in memory
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return t.patience.RateLimit << attempt, resp.StatusCode == http.StatusTooManyRequests || bytes.Contains(body, []byte("rate limit"))
}

// sleep does not start a pause that would outlast the context.
func sleep(ctx context.Context, pause time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < pause {
		return false
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}
