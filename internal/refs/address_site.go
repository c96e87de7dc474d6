package refs

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// documentedAt matches where a package's metadata gives its home page.
var documentedAt = regexp.MustCompile(`(?im)^\s*"?(?:documentation|homepage)"?\s*[:=]\s*"(https?://[^"#]+)"`)

// sitePlaces takes a site's address from its settings, or a CNAME file. The other sources name no site, so they count
// where the repository has only one.
func sitePlaces(s *workspace.Snapshot) (places []ownPlace) {
	add := func(address string, site *Site, isGuess bool) {
		_, prefix, _ := strings.Cut(strings.ToLower(strings.TrimSpace(address)), "://")
		if prefix = strings.TrimPrefix(strings.TrimSuffix(prefix, "/"), "www.") + "/"; strings.Contains(prefix, ".") && !strings.HasPrefix(prefix, "github.com/") && !strings.HasPrefix(prefix, "example.") {
			places = append(places, ownPlace{prefix, site, isGuess})
		}
	}
	sites := slices.DeleteFunc(slices.Clone(sitesOf(s).all), func(site *Site) bool {
		return site.Generator == "" || !role.IsCurrent(site.dir) || !slices.ContainsFunc(site.content, func(dir *workspace.File) bool { return sitesOf(s).byContent[dir] == site })
	})
	if len(sites) == 0 {
		return nil
	}
	main := slices.MaxFunc(sites, func(a, b *Site) int { return cmp.Compare(pageCount(a, len(sites)), pageCount(b, len(sites))) })
	add(s.Home().Site, main, false)
	for _, site := range slices.Concat([]*Site{main}, sites) {
		add(site.address, site, false)
		for _, dir := range slices.Concat(site.public, site.content, []*workspace.File{site.dir}) {
			if name := dir.Child("CNAME").Text(); name != nil && site.address == "" {
				add("https://"+string(name), site, false)
			}
		}
	}
	for _, repository := range s.Home().Repositories {
		if name, ok := strings.CutPrefix(repository, "github.com/"); ok {
			add("https://"+strings.Replace(name, "/", ".github.io/", 1), main, len(sites) > 1)
		}
	}
	for _, name := range []string{"pyproject.toml", "package.json", "Cargo.toml"} {
		for _, m := range documentedAt.FindAllSubmatch(s.Root().Child(name).Text(), -1) {
			add(string(m[1]), main, true)
		}
	}
	return places
}

// pageCount spares a lone site the reading of its routes.
func pageCount(site *Site, among int) int {
	if among == 1 {
		return 0
	}
	return len(site.routes().pages)
}

// edition starts the route of a release or a language, whose pages may be other than the tree's.
var edition = regexp.MustCompile(`^(?:[a-z]{2}(?:-\w{2,4})?/)?(?:v?\d[\w.]*|latest|stable|dev|next)(?:/|$)`)

// onSite resolves an address as the site would. Another part of its host may serve what no page here accounts for.
func (rd reader) onSite(l Ref, place ownPlace, name string) Ref {
	site, target := place.site, "/"+name
	rd.site = site
	candidates, r := rd.routeCandidates(target), site.routes()
	if edition.MatchString(name) && r.pages[routeKey(name)] == nil {
		return l.unchecked("addresses of a site's other versions")
	}
	found, ok := rd.findRoute(l, candidates, target)
	switch isSource := markdown.IsMarkdown(name); {
	case ok && isSource && site.Generator == "MkDocs" && !site.says("llms") && rd.from.Name != llmsText && !place.isGuess:
		l.State, l.Note, l.Doubt = Missing, "MkDocs serves a page without the .md", BuildMaySupply
		return l
	case ok && found.State == NoSection && (place.isGuess || routeKey(name) == "."):
		return l.unchecked(reasonGenerated)
	case ok:
		if found.State == NoSection && mayGainAnchors(found.To) {
			found.Doubt = BuildMaySupply
		}
		return found
	case slices.ContainsFunc(candidates, r.redirects):
		return l.unchecked(reasonRedirected)
	case site.makesPages, hasExtension(name) && !isSource && path.Ext(name) != ".html", slices.ContainsFunc(candidates, rd.isIgnoredPage):
		return l.unchecked(reasonBuilt)
	}
	if l.tries = site.triesFor(candidates); len(l.tries) > 0 {
		l.Path = l.tries[0].path()
	}
	if place.isGuess || !slices.ContainsFunc(candidates, r.isGap) {
		return l.unchecked(reasonRoute)
	}
	l.State, l.Note, l.Doubt = Missing, "the "+site.Generator+" site has no such page", BuildMaySupply
	return l
}
