package brokenrefs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// mendedFragment returns how a link should name its section in a page, with the #, or "" without evidence. The loss may be nil.
func mendedFragment(l refs.Ref, page *workspace.File, loss *refs.Loss) string {
	doc, err := page.Document()
	written, _ := l.Written()
	if err != nil || !l.IsLink() || !strings.HasPrefix(destination(l)[len(written):], "#") {
		return ""
	}
	var anchor string
	if !l.ByName() {
		anchor = onlyRespelling(doc.Anchors().All(), l.Fragment)
	}
	if anchor == "" && loss != nil && loss.IsRename {
		anchor = loss.Successor
	}
	if anchor == "" || strings.ContainsAny(anchor+l.Fragment, "#|^") || strings.ContainsAny(anchor, `[]()<>"'`) || !l.ByName() && !isAnchorWherePublished(page, doc, anchor) {
		return ""
	}
	return spellAnchor(anchor)
}

func destination(l refs.Ref) string { return string(l.From.Text()[l.Dest.Start:l.Dest.End]) }

// leadingNumber is that of a numbered heading, and not a year or a status code.
var leadingNumber = regexp.MustCompile(`^\d\d?(?:\.\d\d?)*\.?[-_ ]+(\pL.{3,})`)

// onlyRespelling returns the one anchor that differs from a fragment only in letter case, punctuation or a leading number.
func onlyRespelling(anchors []string, fragment string) string {
	unnumbered := func(text string) string { return markdown.Words(leadingNumber.ReplaceAllString(text, "$1")) }
	for _, fold := range []func(string) string{markdown.Words, unnumbered} {
		var found []string
		want := fold(fragment)
		for _, anchor := range anchors[:min(len(anchors), maxHintCandidates)] {
			if want != "" && fold(anchor) == want && !slices.Contains(found, anchor) {
				found = append(found, anchor)
			}
		}
		if len(found) == 1 && len(anchors) <= maxHintCandidates && !slices.Contains(anchors, found[0]+"-1") { // else its heading recurs
			return found[0]
		} else if found != nil {
			break
		}
	}
	return ""
}

// plainHeading has the same anchor in every generator.
var plainHeading = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*(?:[ -][A-Za-z0-9]+)*$`)

func isAnchorWherePublished(page *workspace.File, doc *markdown.Document, anchor string) bool {
	return refs.PublisherOf(page.Snapshot(), page) == nil ||
		slices.ContainsFunc(doc.Headings(), func(h markdown.Heading) bool {
			return plainHeading.MatchString(h.Text) && markdown.Slug(h.Text) == anchor
		})
}

func fixFragment(l refs.Ref, loss *refs.Loss) *checks.Fix {
	fragment := mendedFragment(l, l.To, loss)
	if fragment == "" {
		return nil
	}
	_, name := l.Written()
	return checks.Replace(textfile.Span{Start: name.End, End: l.Dest.End}, fragment)
}

// atOtherLevel returns the one file that a link reaches with another number of ../, or nil. Only the whole history shows
// that the link did not mean a file which is gone.
func atOtherLevel(l refs.Ref) (found *workspace.File) {
	s, name := l.From.Snapshot(), path.Clean(l.Name())
	rest := name
	for strings.HasPrefix(rest, "../") {
		rest = rest[len("../"):]
	}
	// What is copied or read elsewhere may mean that place. Every folder may have its own README or LICENSE.
	isPortable := role.Of(l.From) == role.Template || rest == name && inventory.Of(s).IsForAgents(l.From)
	isBare := !strings.Contains(rest, "/")
	if !l.IsRelative() || l.Doubt != refs.Certain || s.HistoryGap() != nil || isPortable || rest == ".." || rest == "." || isBare && path.Ext(rest) == "" {
		return nil
	}
	for dir := l.From.Parent; dir != nil; dir = dir.Parent {
		if f := dir.Lookup(rest); f != nil && found != nil {
			return nil
		} else if f != nil {
			found = f
		}
	}
	if found == l.From || found != nil && isBare && (role.IsEntryPage(found) || rest == name && found.Parent != l.From.Parent.Parent) {
		return nil
	}
	return found
}

var (
	// inBrackets is an address that was pasted with those of its link.
	inBrackets = regexp.MustCompile(`^\(((?:https?://|#)[^\s()]+)\)$`)
	// fileLike ends as a host's name does, and is more likely a file.
	fileLike = regexp.MustCompile(`(?i)\.(?:org|dev|md|sh|py|rs|pl|js|ts|go)$`)
)

// fixAddress mends a web or mail address that has only one reading.
func fixAddress(l refs.Ref) *checks.Fix {
	written := destination(l)
	switch m := inBrackets.FindStringSubmatch(written); {
	case l.Kind != refs.Link && l.Kind != refs.Image:
	case m != nil:
		return checks.Replace(l.Dest, m[1])
	case l.Note == refs.NeedsMailto && l.Kind == refs.Link && (!fileLike.MatchString(written) || strings.HasSuffix(written, ".org")):
		return checks.Replace(l.Dest, "mailto:"+written)
	case l.Note == refs.NeedsHTTPS && l.From.Parent.Child(strings.Split(written, "/")[0]) == nil && (written[0] > '9') &&
		(strings.Contains(written, "/") || strings.HasPrefix(written, "www.") || !fileLike.MatchString(written)):
		return checks.Replace(l.Dest, "https://"+written)
	}
	return nil
}
