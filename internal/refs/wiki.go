package refs

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// WikiOf returns the folder of the GitHub or GitLab wiki that f is a page of, or nil.
func WikiOf(f *workspace.File) *workspace.File {
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		named := strings.HasSuffix(strings.ToLower(dir.Name), "wiki")
		if dir.Child("Home.md") != nil && dir.Child(".obsidian") == nil && (named || dir.Child("_Sidebar.md") != nil || dir.Child("_Footer.md") != nil) {
			return dir
		}
		if cmp.Or(dir.Child("home.md"), dir.Child("Home.md")) != nil && dir.Child(".obsidian") == nil && dir.Child("_sidebar.md") != nil && dir.Child("index.html") == nil { // GitLab's, and not docsify's
			return dir
		}
	}
	return nil
}

// page finds a wiki's page by name: in any folder and letter case, with a hyphen for each space.
func (rd reader) page(name string) *workspace.File {
	name = strings.TrimSuffix(path.Base(name), ".md")
	for _, spelling := range []string{name, strings.ReplaceAll(name, " ", "-"), strings.ReplaceAll(name, "-", " ")} {
		if found := namesOf(rd.snapshot).within(rd.wiki, spelling); len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// asWikiPage resolves [text](Page-Name). A wiki is served at /owner/repo/wiki/Page, one level below the repository's pages.
func (rd reader) asWikiPage(l Ref, target string) (Ref, bool) {
	if rd.wiki == nil {
		return l, false
	}
	if to := rd.wiki.Lookup(target); to != nil {
		return rd.section(l.with(Found, to)), true
	}
	if to := rd.page(target); to != nil && !hasExtension(strings.TrimSuffix(target, to.Stem())) {
		return rd.section(l.with(Found, to)), true
	}
	if first, _, _ := strings.Cut(strings.TrimLeft(target, "./"), "/"); strings.HasPrefix(target, "../") && IsGitHubPage(first) {
		return l.unchecked(reasonGitHubPage), true
	}
	return l, false
}

// wikiPageLink resolves [[Page]] and [[text|Page]]: a wiki puts the page last, where a vault puts it first.
func (rd reader) wikiPageLink(l Ref) Ref {
	label := rd.doc.Label(l.Dest)
	for _, target := range []string{label, l.Target} {
		if strings.Contains(target, "://") {
			return l.with(notLink, nil)
		}
		name, fragment, _ := strings.Cut(target, "#")
		to := rd.page(name)
		if name == "" && fragment != "" {
			to = rd.from
		}
		if to != nil {
			l.Fragment = markdown.Slug(fragment)
			return rd.section(l.naming(target).with(Found, to))
		}
	}
	if isNoNoteName(l.Target) {
		return l.with(notLink, nil)
	}
	if label != "" && !hasExtension(l.Target) {
		l = l.naming(label)
	}
	return l.with(Missing, nil)
}

// naming returns the link with the side of its bar that names the page as its target.
func (l Ref) naming(page string) Ref {
	l.Target = page
	return l
}

// hasGollumSection reports whether a wiki's page has a section as Gollum names it. Older versions join a heading to
// those above it with underscores, and all take a heading without a space after its marks.
func hasGollumSection(wiki, page *workspace.File, fragment string) bool {
	if strings.Contains(fragment, "_") && fragment[0] != '#' && nestedAnchorsOf(page)[plainWords(fragment)] {
		return true
	}
	return bytes.Contains(wiki.Child("Gemfile").Text(), []byte("gollum")) && slices.Contains(publishedPageOf(page).tight, plainWords(fragment))
}

// nestedAnchorsOf returns, by plainWords, each heading after those above it, with and without the page's title.
var nestedAnchorsOf = workspace.ContentFact(func(page *workspace.File) map[string]bool {
	const deepest = 6
	doc, _ := page.Document()
	found, above := map[string]bool{}, make([]string, deepest)
	for _, h := range doc.Headings() {
		clear(above[h.Level-1:])
		above[h.Level-1] = plainWords(h.Text)
		found[strings.Join(above, "")], found[strings.Join(above[1:], "")] = true, true
	}
	return found
})
