package fakegithub

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"
)

const postComment = "POST " + repo + "/issues/7/comments"

func TestEveryRouteCanFail(t *testing.T) {
	c := start(t, Options{})
	for _, e := range endpoints() {
		c.FailNext(e.route, 1, Status(502))
		c.expect(strings.NewReplacer("{", "", "}", "").Replace(e.pattern), "", 502, "Bad Gateway")
		equal(t, "requests to "+string(e.route), len(c.Requests(e.route)), 1)
	}
	equal(t, "requests", len(c.Requests()), len(Routes()))
	c.expect("GET /nowhere?a=b", "", 404)
	equal(t, "stray request", c.Requests(Unknown)[0], Request{Unknown, "GET", "/nowhere", "a=b", 404})
}

func TestFaultsQueueAndRunOut(t *testing.T) {
	c := start(t, Options{})
	c.FailNext(CreateComment, 1, Fault{})
	c.FailNext(CreateComment, 2, Status(500))
	for _, status := range []int{201, 500, 500, 201} {
		c.expect(postComment, bodyOf(1), status)
	}
	c.Fail(CreateComment, Status(403))
	for range 3 {
		c.expect(postComment, bodyOf(1), 403, "Resource not accessible")
	}
	c.Fail(CreateComment, Fault{})
	c.expect(postComment, bodyOf(1), 201)
	equal(t, "comments", len(c.Comments(7)), 3)
}

func TestRateLimits(t *testing.T) {
	c := start(t, Options{})
	c.Fail(GetRepository, TooManyRequests(3*time.Second))
	equal(t, "Retry-After", c.expect("GET "+repo, "", 429).header.Get("Retry-After"), "3")
	c.Fail(GetRepository, SecondaryRateLimit(time.Minute))
	equal(t, "Retry-After", c.expect("GET "+repo, "", 403, `secondary-rate-limits"`).header.Get("Retry-After"), "60")

	c.Fail(GetRepository, RateLimit(time.Hour))
	header := c.expect("GET "+repo, "", 403, "rate limit exceeded").header
	equal(t, "remaining", header.Get("X-RateLimit-Remaining"), "0")
	reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "time to the reset", time.Until(time.Unix(reset, 0)).Round(time.Minute), time.Hour)
}

func TestDroppedConnections(t *testing.T) {
	c := start(t, Options{})
	for comments, fault := range []Fault{DropBefore(), DropAfter()} {
		c.Fail(CreateComment, fault)
		if answer, err := c.send(c.request(postComment, bodyOf(1))); err == nil {
			t.Errorf("got status %d, want a dropped connection", answer.status)
		}
		equal(t, "comments", len(c.Comments(7)), comments)
	}
}

func TestHangEndsWithTheClientOrTheServer(t *testing.T) {
	c := start(t, Options{})
	c.Fail(CreateComment, Hang())
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := c.send(c.request(postComment, bodyOf(1)).WithContext(ctx)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the client's deadline", err)
	}
	c.Before(CreateComment, func() { go c.Close() })
	if _, err := c.send(c.request(postComment, bodyOf(1))); err == nil {
		t.Error("a hanging request was answered")
	}
	equal(t, "comments", len(c.Comments(7)), 0)
}

func TestHookRunsBeforeTheRequest(t *testing.T) {
	c := start(t, Options{})
	id := c.AddComment(7, DefaultLogin, "old")
	c.Before(EditComment, func() { c.RemoveComment(id) })
	c.expect("PATCH "+repo+"/issues/comments/"+strconv.FormatInt(id, 10), bodyOf(1), 404)
}
