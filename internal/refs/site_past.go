package refs

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

// pageEndings are what turns a route into the path of its page.
var pageEndings = []string{".md", ".mdx", "/index.md", "/index.mdx"}

// withRouteTries adds the files that a route which leads nowhere would have had, for history to look for.
func (rd reader) withRouteTries(l Ref, target string) Ref {
	if rd.site == nil || rd.site.Generator == "" || l.Kind != Link || hasExtension(target) && path.Ext(target) != ".html" || l.State != Missing && l.Note != reasonRoute {
		return l
	}
	l.tries = rd.site.triesFor(rd.routeCandidates(target))
	if target[0] != '/' { // the route of the page itself goes into it, so no name can be respelled
		for i, t := range l.tries {
			l.tries[i] = try{t.start, t.name + t.ending, ""}
		}
	}
	return l
}

func (site *Site) triesFor(routes []string) (tries []try) {
	const maxRoots = 4
	for _, route := range slices.Compact(routes) {
		if route = strings.TrimSuffix(route, ".html"); route != "" && route != "." && !strings.HasPrefix(route, "..") {
			tries = append(tries, triesOf(site.content[:min(len(site.content), maxRoots)], route, pageEndings...)...)
		}
	}
	return tries
}

// asUnpublishedRoute finds a link that would work on the repository's site, in a file that the site does not publish.
func (rd reader) asUnpublishedRoute(l Ref, target string) Ref {
	if rd.site != nil || l.Kind != Link || hasExtension(target) || l.Note != reasonRoute && l.Note != reasonPlaceholder || !strings.Contains(target, "/") || rd.from.Name == llmsText {
		return l
	}
	for _, site := range sitesOf(rd.snapshot).all {
		if pages := site.routes().pages[routeKey(target)]; pages != nil && site.Generator != "" && routeKey(target) != "." && role.IsCurrent(site.dir) && pages[0].IsDocument() {
			l.State, l.Note = Missing, "that is the route of "+pages[0].Path+" on the "+site.Generator+" site, which does not publish this file"
			if !inventory.Of(rd.snapshot).IsForAgents(rd.from) && rd.from.Parent.Parent != nil {
				l.Doubt = BuildMaySupply
			}
			break
		}
	}
	return l
}
