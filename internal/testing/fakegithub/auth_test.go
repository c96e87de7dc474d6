package fakegithub

import (
	"fmt"
	"testing"
)

func TestIdentity(t *testing.T) {
	c := start(t, Options{DefaultBranch: "trunk"})
	c.expect("GET "+repo, "", 200, `"id":4242`, `"default_branch":"trunk"`)
	c.with("Authorization", "").expect("GET "+repo, "", 401)
	c.with("Authorization", "Bearer other").expect("GET "+repo, "", 401, "Bad credentials")
	c.expect("GET /repos/octo/other", "", 404)
	c.expect("GET /user", "", 403, "Resource not accessible by integration")

	const viewer = `{"query":"query { viewer { login } }"}`
	c.expect("POST /graphql", viewer, 200, `{"data":{"viewer":{"login":"github-actions[bot]"}}}`)
	c.Configure(func(s *Settings) { s.Login = "app[bot]" })
	c.expect("POST /graphql", viewer, 200, `"app[bot]"`)
	c.expect("POST /graphql", `{"query":"{ viewer { login }"}`, 200, `"errors"`)
}

func TestEachCallNeedsItsOwnPermission(t *testing.T) {
	c := start(t, Options{})
	comment := fmt.Sprintf("%s/issues/comments/%d", repo, c.AddComment(7, "ada", "hello"))
	c.AddIssue(Issue{Title: "eight"})
	contents := func(p *Permissions) *Access { return &p.Contents }
	pulls := func(p *Permissions) *Access { return &p.PullRequests }
	issues := func(p *Permissions) *Access { return &p.Issues }
	security := func(p *Permissions) *Access { return &p.SecurityEvents }
	actions := func(p *Permissions) *Access { return &p.Actions }
	for _, test := range []struct {
		call    string
		scope   func(*Permissions) *Access
		need    Access
		allowed int
	}{
		{"GET " + repo + "/pulls", pulls, Read, 200},
		{"GET " + repo + "/pulls/7", pulls, Read, 200},
		{"GET " + repo + "/issues/7/comments", pulls, Read, 200},
		{"POST " + repo + "/issues/7/comments", pulls, Write, 201},
		{"PATCH " + comment, pulls, Write, 200},
		{"DELETE " + comment, pulls, Write, 204},
		{"POST " + repo + "/issues/8/comments", issues, Write, 201},
		{"GET " + repo + "/issues", issues, Read, 200},
		{"POST " + repo + "/issues", issues, Write, 201},
		{"PATCH " + repo + "/issues/8", issues, Write, 200},
		{"POST " + repo + "/code-scanning/sarifs", security, Write, 400},
		{"GET " + repo + "/code-scanning/sarifs/1", security, Read, 404},
		{"GET " + repo + "/actions/artifacts", actions, Read, 200},
		{"GET " + repo + "/actions/runs/1/artifacts", actions, Read, 404},
		{"GET " + repo + "/actions/artifacts/1/zip", actions, Read, 404},
		{"GET " + repo + "/compare/a...b", contents, Read, 404},
	} {
		const body = `{"title":"t","body":"b"}`
		c.Configure(func(s *Settings) { s.Permissions = WriteAll(); *test.scope(&s.Permissions) = test.need - 1 })
		c.expect(test.call, body, 403, "Resource not accessible by integration")
		c.Configure(func(s *Settings) { s.Permissions = Permissions{}; *test.scope(&s.Permissions) = test.need })
		c.expect(test.call, body, test.allowed)
	}
}
