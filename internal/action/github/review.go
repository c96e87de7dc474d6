package github

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"
)

// maxSuggestions keeps a review readable.
const maxSuggestions = 30

// Suggestion offers a new text for one line.
type Suggestion struct {
	Path string
	// Line counts in the commit that was checked, and Old is its text, without its end.
	Line     int
	Old, New string
	Body     string
}

// Review is the suggestions that a configuration keeps on a pull request.
type Review struct {
	Pull   int
	Head   string
	Marker string
	// IsOfHead is set if Head itself was checked. In a test merge, lines may have other numbers.
	IsOfHead    bool
	Suggestions []Suggestion
}

// KeepReview posts, as one review, the suggestions that lie in the diff and are not there yet. It deletes its other ones,
// unless someone replied. It returns how many it posted.
func (c *Client) KeepReview(ctx context.Context, review Review) (int, error) {
	ctx, cancel := c.step(ctx)
	defer cancel()
	all, err := pages(func(page gh.ListOptions) ([]*gh.PullRequestComment, *gh.Response, error) {
		return c.api.PullRequests.ListComments(ctx, c.owner, c.repo, review.Pull, &gh.PullRequestListCommentsOptions{ListOptions: page})
	})
	if err != nil {
		return 0, err
	}
	answered := map[int64]bool{}
	for _, comment := range all {
		answered[comment.GetInReplyTo()] = true
	}
	own := slices.DeleteFunc(all, func(other *gh.PullRequestComment) bool {
		return !c.isOwn(ctx, review.Marker, other.GetBody(), other.GetUser())
	})
	drafts, err := c.draft(ctx, review)
	if err != nil || len(own)+len(drafts) == 0 {
		return 0, err
	}
	if c.isOutdated(ctx, Comment{Pull: review.Pull, Head: review.Head}) {
		return 0, ErrOutdated
	}
	var faults []error
	for _, comment := range own {
		// GitHub drops the line of a comment that it can no longer place.
		i := slices.IndexFunc(drafts, func(d *gh.DraftReviewComment) bool {
			return firstLine(d.GetBody()) == firstLine(comment.GetBody()) && (comment.GetLine() == d.GetLine() || answered[comment.GetID()])
		})
		if i >= 0 {
			drafts = slices.Delete(drafts, i, i+1)
		} else if !answered[comment.GetID()] {
			if _, err := c.api.PullRequests.DeleteComment(ctx, c.owner, c.repo, comment.GetID()); !IsStatus(explain(err), http.StatusNotFound) {
				faults = append(faults, explain(err))
			}
		}
	}
	if len(drafts) > 0 {
		_, _, err = c.api.PullRequests.CreateReview(once(ctx), c.owner, c.repo, review.Pull, &gh.PullRequestReviewRequest{
			CommitID: &review.Head, Event: new("COMMENT"), Comments: drafts, Body: new("dreamcheck has fixes for lines of this change."),
		})
	}
	return len(drafts), errors.Join(append(faults, explain(err))...)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSpace(line)
}

// draft places the suggestions in the diff. One outside it would make GitHub refuse the whole review.
func (c *Client) draft(ctx context.Context, review Review) (drafts []*gh.DraftReviewComment, err error) {
	if len(review.Suggestions) == 0 {
		return nil, nil
	}
	files, err := pages(func(page gh.ListOptions) ([]*gh.CommitFile, *gh.Response, error) {
		return c.api.PullRequests.ListFiles(ctx, c.owner, c.repo, review.Pull, &page)
	})
	shown := map[string]map[int]string{}
	for _, file := range files {
		shown[file.GetFilename()] = linesAfter(file.GetPatch())
	}
	for _, s := range review.Suggestions {
		if line := place(s, shown[s.Path], review.IsOfHead); line > 0 && len(drafts) < maxSuggestions {
			delete(shown[s.Path], line)
			id := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", s.Path, s.Old, s.New))
			body := fmt.Sprintf("%s<!-- %.8x -->\n%s", review.Marker, id[:], s.Body)
			drafts = append(drafts, &gh.DraftReviewComment{Path: &s.Path, Line: &line, Side: new("RIGHT"), Body: &body})
		}
	}
	return drafts, err
}

// linesAfter returns the lines of the head that a file's hunks show, by number.
func linesAfter(patch string) map[int]string {
	lines, number := map[int]string{}, 0
	for line := range strings.Lines(patch) {
		switch line[0] {
		case '@':
			_, after, _ := strings.Cut(line, "+")
			_, _ = fmt.Sscanf(after, "%d", &number) // GitHub wrote it
		case ' ', '+':
			lines[number] = strings.TrimRight(line[1:], "\r\n")
			number++
		}
	}
	return lines
}

// place returns the line of the head that has a suggestion's old text, or 0. Of several it takes the nearest.
func place(s Suggestion, lines map[int]string, isOfHead bool) (best int) {
	distance := func(line int) int { return max(line-s.Line, s.Line-line) }
	for _, line := range slices.Sorted(maps.Keys(lines)) {
		if lines[line] == s.Old && (line == s.Line || !isOfHead) && (best == 0 || distance(line) < distance(best)) {
			best = line
		}
	}
	return best
}
