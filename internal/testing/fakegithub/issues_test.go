package fakegithub

import (
	"fmt"
	"strings"
	"testing"
)

func bodyOf(size int) string { return `{"title":"t","body":"` + strings.Repeat("x", size) + `"}` }

func TestComments(t *testing.T) {
	c := start(t, Options{})
	const create = "POST " + repo + "/issues/7/comments"
	c.expect(create, bodyOf(65_537), 422, "Body is too long")
	c.expect(create, bodyOf(0), 422)
	c.expect(create, "{", 400)
	c.expect("POST "+repo+"/issues/8/comments", bodyOf(1), 404)
	equal(t, "comments after refusals", len(c.Comments(7)), 0)

	created := decode[commentJSON](t, c.expect(create, bodyOf(65_536), 201, `"login":"github-actions[bot]"`).body)
	path := fmt.Sprintf("%s/issues/comments/%d", repo, created.ID)
	c.expect("PATCH "+path, bodyOf(65_537), 422)
	c.expect("PATCH "+path, bodyOf(2), 200)
	equal(t, "edited body", c.Comments(7)[0].Body, "xx")
	c.expect("DELETE "+path, "", 204)
	c.expect("PATCH "+path, bodyOf(2), 404)
}

func TestPaging(t *testing.T) {
	c := start(t, Options{})
	for i := range 130 {
		c.AddComment(7, "ada", fmt.Sprint(i))
	}
	const list = repo + "/issues/7/comments"
	equal(t, "default page size", len(decode[[]commentJSON](t, c.expect("GET "+list, "", 200).body)), 30)

	first := c.expect("GET "+list+"?per_page=500", "", 200)
	equal(t, "largest page size", len(decode[[]commentJSON](t, first.body)), 100)
	next, _, ok := strings.Cut(strings.TrimPrefix(first.header.Get("Link"), "<"), `>; rel="next"`)
	if !ok {
		t.Fatalf("no next page in %q", first.header.Get("Link"))
	}
	last := c.expect("GET "+next, "", 200)
	equal(t, "first comment of page 2", decode[[]commentJSON](t, last.body)[0].Body, "100")
	equal(t, "a next page after the last", strings.Contains(last.header.Get("Link"), `"next"`), false)
	equal(t, "a page beyond the last", string(c.expect("GET "+list+"?page=9", "", 200).body), "[]")
}

func (c client) numbers(path string) string {
	c.t.Helper()
	var numbers []int
	for _, issue := range decode[[]issueJSON](c.t, c.expect("GET "+repo+path, "", 200).body) {
		numbers = append(numbers, issue.Number)
	}
	return fmt.Sprint(numbers)
}

func TestIssues(t *testing.T) {
	c := start(t, Options{})
	const create, edit = "POST " + repo + "/issues", "PATCH " + repo + "/issues/8"
	c.expect(create, `{"body":"no title"}`, 422)
	c.expect(create, bodyOf(65_537), 422, "Body is too long")
	c.expect(edit, bodyOf(1), 404)
	c.expect(create, bodyOf(1), 201, `"number":8`)
	c.expect("GET "+repo+"/issues", "", 200, `"pull_request"`)
	equal(t, "open issues", c.numbers("/issues"), "[8 7]")
	equal(t, "the bot's issues", c.numbers("/issues?creator=github-actions%5Bbot%5D"), "[8]")

	c.expect(edit, `{"state":"done"}`, 422)
	c.expect(edit, `{"state":"closed","state_reason":"fixed"}`, 422)
	c.expect(edit, `{"state":"closed","state_reason":"not_planned"}`, 200)
	equal(t, "closed issue", c.Issues()[0], Issue{8, "t", "x", DefaultLogin, "closed", "not_planned"})
	equal(t, "open issues", c.numbers("/issues"), "[7]")
	equal(t, "all issues", c.numbers("/issues?state=all"), "[8 7]")

	c.Configure(func(s *Settings) { s.IssuesDisabled = true })
	c.expect(create, bodyOf(1), 410)
}

func TestPulls(t *testing.T) {
	c := start(t, Options{})
	c.SetPull(Pull{Number: 9, HeadOwner: "ada", HeadRepositoryID: 5, HeadSHA: "abc"})
	c.expect("GET "+repo+"/pulls/9", "", 200, `"sha":"abc","repo":{"id":5,`, `"base":{"label":"octo:main"`)
	c.expect("GET "+repo+"/pulls/8", "", 404)
	equal(t, "pulls from the fork", c.numbers("/pulls?head=ada:topic"), "[9]")
	equal(t, "pulls for a filter without owner", c.numbers("/pulls?head=other"), "[9 7]")
	c.SetPull(Pull{Number: 9, HeadSHA: "def", HeadDeleted: true})
	c.expect("GET "+repo+"/pulls/9", "", 200, `"sha":"def","repo":null`)
}
