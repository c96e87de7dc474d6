package refs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// No list of generators is complete, and many are kept in another repository. So a site is also recognised by how
// its links behave: at least minRoutes of them, on minRoutedPages pages, name a file of the repository in a way that
// GitHub cannot follow, and they outnumber those that start with a slash and work there.
const minRoutes, minRoutedPages = 5, 3

// routeCounts describes the links of a page, or of the pages below a folder.
type routeCounts struct{ routes, fromRoot, pages int }

// inferredSites holds what is needed to follow routes without knowing the generator.
type inferredSites struct {
	counts map[*workspace.File]routeCounts // by folder
	// pages are the documents by each ending of their route, ordered by path.
	pages map[string][]*workspace.File
	// sections are the names of the folders that hold pages, as routes spell them.
	sections map[string]bool
}

// hasRouteForm reports whether a destination could be a published page's address.
func hasRouteForm(target string) bool {
	return target != "" && (target[0] == '/' || !hasExtension(target) || path.Ext(target) == ".html")
}

// plainRoute is the route that most generators give a path.
func plainRoute(name string) string { return orderPrefix.ReplaceAllString(routeKey(name), "$1") }

var inferredSitesOf = workspace.Fact(func(s *workspace.Snapshot) *inferredSites {
	all := &inferredSites{map[*workspace.File]routeCounts{}, map[string][]*workspace.File{}, map[string]bool{}}
	var documents []*workspace.File
	for f := range s.Root().Descendants() {
		if f.IsDocument() {
			documents = append(documents, f)
		}
	}
	slices.SortFunc(documents, byRepoPath)
	for i, route := range parallel.Map(documents, func(f *workspace.File) string { return plainRoute(f.RepoPath()) }) {
		for first, deeper := "", true; deeper; {
			all.pages[route] = append(all.pages[route], documents[i])
			if first, route, deeper = strings.Cut(route, "/"); deeper {
				all.sections[first] = true
			}
		}
	}
	for i, page := range parallel.Map(documents, func(f *workspace.File) routeCounts { return all.count(s, f) }) {
		// What stands at the root is read on GitHub, so one folder's habit never spreads to the whole repository.
		for dir := documents[i].Parent; page != (routeCounts{}) && dir.Parent != nil; dir = dir.Parent {
			c := all.counts[dir]
			all.counts[dir] = routeCounts{c.routes + page.routes, c.fromRoot + page.fromRoot, c.pages + page.pages}
		}
	}
	return all
})

func (all *inferredSites) count(s *workspace.Snapshot, f *workspace.File) (c routeCounts) {
	for l := range extracted(f) {
		switch target := l.Name(); {
		case l.Kind != Link && l.Kind != Image, !hasRouteForm(target):
		case target[0] == '/' && s.Root().Lookup(target) != nil:
			c.fromRoot += min(len(target)-1, 1)
		case target[0] != '/' && f.Parent.Lookup(target) != nil:
		case len(all.named(s, f, target)) > 0:
			c.routes, c.pages = c.routes+1, 1
		}
	}
	return c
}

// named returns the files that a route may mean, the nearest first.
func (all *inferredSites) named(s *workspace.Snapshot, from *workspace.File, target string) []*workspace.File {
	rest := strings.TrimLeft(path.Clean("/"+target), "/")
	if hasExtension(rest) && path.Ext(rest) != ".html" {
		return Nearest(s, from, rest)
	}
	route := plainRoute(rest)
	// What comes before the first folder that the repository has is a base path, a language or a version.
	for first, more, deeper := strings.Cut(route, "/"); deeper && !all.sections[first]; first, more, deeper = strings.Cut(route, "/") {
		route = more
	}
	files := all.pages[route]
	near := nearest(from, files)
	return slices.Concat(near[:min(len(near), maxNamesakes)], files[:min(len(files), maxNamesakes)])
}

// isRouted reports whether the links around a page show that it is published.
func isRouted(s *workspace.Snapshot, page *workspace.File) bool {
	if v := vaultOf(s, page); v != nil && !v.faint || inventory.Of(s).IsForAgents(page) { // these have readers of their own
		return false
	}
	for dir := page.Parent; dir != nil; dir = dir.Parent {
		if showsRoutes(s, dir) {
			return true
		}
	}
	return false
}

func showsRoutes(s *workspace.Snapshot, dir *workspace.File) bool {
	c := inferredSitesOf(s).counts[dir]
	return c.routes >= minRoutes && c.pages >= minRoutedPages && c.routes > c.fromRoot
}

// generatorMarkup is what GitHub shows as it stands, so that an author who writes it has another renderer in mind.
var generatorMarkup = regexp.MustCompile(`^(?:(?:!!!|\?\?\?) [a-z]+|:::+ ?[a-z{]|\{\{[<%]|--8<--|#+[ \t].*\{(?:[:#].*|-|\.unnumbered)\}\s*$)`)

var hasGeneratorMarkup = workspace.ContentFact(func(page *workspace.File) (found bool) {
	if doc, err := page.Document(); err == nil {
		for _, line := range doc.LinesWith("!!! ", "??? ", ":::", "{{", "--8<--", "{:", "{#", "{-}", "{.") {
			if generatorMarkup.Match(doc.Text[line.Start:line.End]) && !doc.InCodeBlock(line.Start) {
				return true
			}
		}
	}
	return false
})

// isWrittenForGenerator leaves out the files that GitHub or an agent shows to their readers in any case.
func isWrittenForGenerator(s *workspace.Snapshot, page *workspace.File) bool {
	return Readme(page.Parent) != page && hasGeneratorMarkup(page) && !inventory.Of(s).IsForAgents(page)
}

// PublisherOf is SiteOf, and also knows the sites that only their links or their markup reveal. For that it reads every document.
func PublisherOf(s *workspace.Snapshot, page *workspace.File) *Site {
	site := SiteOf(s, page)
	if site == nil && (isRouted(s, page) || isWrittenForGenerator(s, page)) {
		return sitesOf(s).elsewhere
	}
	return site
}

const noteInferred = "it works as a route of a site that only its links reveal"

// asInferredRoute resolves a link on a site that only its links reveal.
func (rd reader) asInferredRoute(l Ref, target string) (Ref, bool) {
	if l.State != Missing || !hasRouteForm(target) || !isRouted(rd.snapshot, rd.from) {
		return l, false
	}
	all := inferredSitesOf(rd.snapshot)
	if files := all.named(rd.snapshot, rd.from, target); len(files) > 0 {
		if l = rd.firstWithSection(l, files); l.State == Found {
			l.Note = noteInferred
		}
		return l, true
	}
	if explained := rd.explain(l, target); explained.State != Missing && explained.Note != reasonRoute || explained.Path == "" && target[0] != '.' {
		return explained, true
	}
	// A route that would not stand among this repository's pages may lead to another part of the site.
	if above := path.Dir(plainRoute(path.Clean("/" + target))); target[0] == '/' && (above == "." || !all.sections[path.Base(above)]) {
		return l.unchecked(reasonRoute), true
	}
	l.Note, l.Doubt = "no file here has that route", BuildMaySupply
	return l, true
}
