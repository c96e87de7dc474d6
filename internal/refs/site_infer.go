package refs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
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

func inferSites(s *workspace.Snapshot) *inferredSites {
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
}

func (all *inferredSites) count(s *workspace.Snapshot, f *workspace.File) (c routeCounts) {
	refs := refsOf(f)
	for i := range refs {
		switch target := (Link{Ref: &refs[i]}).Name(); {
		case refs[i].Kind != markdown.Link && refs[i].Kind != markdown.Image, !hasRouteForm(target):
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
	// A site does not stop being one because a change takes some of its links away.
	base := s.ComparedWith()
	for dir := page.Parent; dir != nil; dir = dir.Parent {
		if showsRoutes(s, dir) || base != nil && showsRoutes(base, base.Lookup(dir.Path)) {
			return true
		}
	}
	return false
}

func showsRoutes(s *workspace.Snapshot, dir *workspace.File) bool {
	c := workspace.Memo(s, inferSites).counts[dir]
	return c.routes >= minRoutes && c.pages >= minRoutedPages && c.routes > c.fromRoot
}

// generatorMarkup is what GitHub shows as it stands, so that an author who writes it has another renderer in mind.
var generatorMarkup = regexp.MustCompile(`^(?:(?:!!!|\?\?\?) [a-z]+|:::+ ?[a-z{]|\{\{[<%]|--8<--|#+[ \t].*\{(?:[:#].*|-|\.unnumbered)\}\s*$)`)

type hasMarkup bool

func findGeneratorMarkup(page *workspace.File) (found hasMarkup) {
	if doc, err := page.Document(); err == nil {
		for _, line := range doc.LinesWith("!!! ", "??? ", ":::", "{{", "--8<--", "{:", "{#", "{-}", "{.") {
			if generatorMarkup.Match(doc.Text[line.Start:line.End]) && !doc.InCodeBlock(line.Start) {
				return true
			}
		}
	}
	return false
}

// isWrittenForGenerator leaves out the files that GitHub or an agent shows to their readers in any case.
func isWrittenForGenerator(s *workspace.Snapshot, page *workspace.File) bool {
	return Readme(page.Parent) != page && bool(workspace.MemoFile(page, findGeneratorMarkup)) && !inventory.Of(s).IsForAgents(page)
}

// PublisherOf is SiteOf, and also knows the sites that only their links or their markup reveal. For that it reads every document.
func PublisherOf(s *workspace.Snapshot, page *workspace.File) *Site {
	site := SiteOf(s, page)
	if site == nil && (isRouted(s, page) || isWrittenForGenerator(s, page)) {
		return workspace.Memo(s, findSites).elsewhere
	}
	return site
}

// asInferredRoute resolves a link on a site that only its links reveal.
func (rd reader) asInferredRoute(l Link, target string) (Link, bool) {
	if l.State != Missing || !hasRouteForm(target) || !isRouted(rd.snapshot, rd.from) || rd.wasPlainPath(l) {
		return l, false
	}
	all := workspace.Memo(rd.snapshot, inferSites)
	if files := all.named(rd.snapshot, rd.from, target); len(files) > 0 {
		return rd.firstWithSection(l, files), true
	}
	if explained := rd.explain(l, target); explained.State != Missing && explained.Note != reasonRoute || explained.Path == "" && target[0] != '.' {
		return explained, true
	}
	// A route that would not stand among this repository's pages may lead to another part of the site.
	if above := path.Dir(plainRoute(path.Clean("/" + target))); target[0] == '/' && (above == "." || !all.sections[path.Base(above)]) {
		return l.unchecked(reasonRoute), true
	}
	l.Note, l.Doubtful = "no file here has that route", true
	return l, true
}
