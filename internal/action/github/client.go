// Package github does dreamcheck's business with GitHub: the comment, suggestions, code scanning, artifacts, the tracking
// issue, the pull request with fixes, and the base that a shallow checkout lacks. Patience bounds every method.
package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// ErrNoToken means that there is nothing to sign requests with.
var ErrNoToken = errors.New("the token input is empty")

const (
	pageSize = 100
	// maxPages bounds a listing, in case a server's paging never ends.
	maxPages = 100
	// defaultLogin is whom a workflow's own token writes as.
	defaultLogin = "github-actions[bot]"
)

// Options say where a repository is.
type Options struct {
	ServerURL, APIURL, GraphQLURL string
	// Repository is OWNER/NAME.
	Repository, Token string
	Patience          Patience
}

// Client talks to the API about one repository.
type Client struct {
	api         *gh.Client
	options     Options
	owner, repo string
	login       string
}

// New returns a client. It makes no request.
func New(options Options) (*Client, error) {
	owner, repo, ok := strings.Cut(options.Repository, "/")
	base, err := url.Parse(options.APIURL + "/")
	switch {
	case options.Token == "":
		return nil, ErrNoToken
	case !ok:
		return nil, errors.New("GITHUB_REPOSITORY is not set")
	case err != nil || base.Host == "":
		return nil, errors.New("GITHUB_API_URL is not set")
	}
	api := gh.NewClient(&http.Client{Transport: &transport{patience: options.Patience, authorization: "Bearer " + options.Token, host: base.Host}})
	api.BaseURL, api.UserAgent = base, "dreamcheck"
	return &Client{api: api, options: options, owner: owner, repo: repo}, nil
}

func (c *Client) step(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, c.options.Patience.Step)
}

// get fetches a path below the repository into a struct of our own, where go-github's lacks a field.
func get[T any](ctx context.Context, c *Client, path string) (T, error) {
	var answer T
	req, err := c.api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/%s/%s", c.owner, c.repo, path), nil)
	if err == nil {
		_, err = c.api.Do(ctx, req, &answer)
	}
	return answer, explain(err)
}

// pages collects a listing.
func pages[T any](list func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var all []T
	options := gh.ListOptions{PerPage: pageSize}
	for range maxPages {
		items, resp, err := list(options)
		if err != nil {
			return nil, explain(err)
		}
		if all = append(all, items...); resp.NextPage == 0 {
			return all, nil
		}
		options.Page = resp.NextPage
	}
	return nil, fmt.Errorf("the list has more than %d pages", maxPages)
}

// self returns whom the token writes as. GET /user refuses a workflow's token, so GraphQL comes first.
func (c *Client) self(ctx context.Context) string {
	if c.login == "" {
		var answer struct {
			Data struct{ Viewer struct{ Login string } }
		}
		// A failure here only moves on to the next way of finding out.
		if req, err := c.api.NewRequest(http.MethodPost, c.options.GraphQLURL, map[string]string{"query": "{ viewer { login } }"}); err == nil {
			_, _ = c.api.Do(ctx, req, &answer)
		}
		c.login = answer.Data.Viewer.Login
		if c.login+"[bot]" == defaultLogin { // GraphQL leaves the suffix off in places
			c.login = defaultLogin
		}
	}
	if c.login == "" {
		c.login = defaultLogin
		if user, _, err := c.api.Users.Get(once(ctx), ""); err == nil && user.GetLogin() != "" {
			c.login = user.GetLogin()
		}
	}
	return c.login
}

// Error is an answer that refuses a request. It never holds a URL, since a signed one is a credential.
type Error struct {
	Status      int
	Message     string
	RateLimited bool
}

func (e *Error) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("GitHub answered %d: %s", e.Status, e.Message), ": ")
}

// IsStatus reports whether err is an answer with an HTTP status, other than a rate limit.
func IsStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Status == status && !refusal.RateLimited
}

// isAmbiguous reports whether a failed request may still have taken effect.
func isAmbiguous(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return err != nil && (!ok || refusal.Status >= http.StatusInternalServerError)
}

func explain(err error) error {
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		message := e.Message
		for _, detail := range e.Errors {
			message += "; " + detail.Message
		}
		status := e.Response.StatusCode
		return &Error{status, message, status == http.StatusTooManyRequests || strings.Contains(message, "rate limit")}
	}
	if e, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return &Error{http.StatusForbidden, e.Message, true}
	}
	if e, ok := errors.AsType[*gh.AbuseRateLimitError](err); ok {
		return &Error{http.StatusForbidden, e.Message, true}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errTimeout
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}
