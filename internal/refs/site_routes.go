package refs

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	// orderPrefix is the number or date before a name, which generators leave out of the route.
	orderPrefix = regexp.MustCompile(`(^|/)(?:\d{4}-\d\d-\d\d-|\d+[-_.]\s*|_)`)
	punctuation = strings.NewReplacer("&", "", ",", "", "'", "", "?", "", "!", "", ".", "")
	routeGroup  = regexp.MustCompile(`\([^/]*\)/`)
)

// routes is what a site serves. Keys are in lower case, without extension or slashes at either end.
type routes struct {
	pages map[string][]*workspace.File
	// sections are the routes that have Markdown pages directly below them.
	sections map[string]bool
	// computed are the routes below which a program's page, such as [slug].astro, serves names that it chooses.
	computed map[string]bool
	// settings is the text of the files that may declare routes, and moved the part of it that declares redirects.
	settings, moved []byte
}

func (site *Site) readRoutes() *routes {
	r := &routes{pages: map[string][]*workspace.File{}, sections: map[string]bool{}, computed: map[string]bool{}}
	for _, root := range site.content {
		pages := slices.DeleteFunc(slices.Collect(root.Descendants()), func(f *workspace.File) bool { return f.IsDir() || !isPage(f.Name) })
		for i, all := range parallel.Map(pages, func(f *workspace.File) []string { return site.routesOf(root, f) }) {
			for _, route := range all {
				r.pages[route] = append(r.pages[route], pages[i])
				r.sections[path.Dir(route)] = r.sections[path.Dir(route)] || markdown.IsMarkdown(pages[i].Name)
				if strings.HasPrefix(path.Base(route), "[") && !strings.Contains(route, "...") {
					r.computed[path.Dir(route)] = true
				}
			}
		}
	}
	for _, f := range site.dir.Children() {
		if site.Generator != "Docusaurus" || !isSidebarsName(f.Name) {
			continue
		}
		for _, lit := range literalsOf(f.Text()) {
			if lit.key == "slug" { // of an index page that Docusaurus generates
				r.moved = fmt.Appendf(r.moved, " %s ", bytes.ToLower(f.Text()[lit.at.Start:lit.at.End]))
			}
		}
	}
	for _, dir := range slices.Concat([]*workspace.File{site.dir, site.dir.Child(".vitepress"), site.dir.Child("layouts")}, site.public) {
		for _, f := range dir.Children() {
			if name := strings.ToLower(f.Name); !f.IsDir() && slices.ContainsFunc(
				[]string{"redirect", "config", "vercel.json", "netlify.toml", "firebase.json", "mkdocs.", "book.toml", "docs.json", "mint.json"},
				func(part string) bool { return strings.Contains(name, part) }) && !markdown.IsMarkdown(name) {
				r.settings, r.moved = append(r.settings, bytes.ToLower(f.Text())...), append(r.moved, bytes.ToLower(redirectsIn(f))...)
			}
		}
	}
	return r
}

func isPage(name string) bool {
	return markdown.IsMarkdown(name) || slices.Contains(
		[]string{".html", ".astro", ".js", ".jsx", ".tsx", ".vue", ".svelte", ".rst", ".ipynb", ".njk", ".adoc", ".mdoc"}, path.Ext(name))
}

func routeKey(route string) string { return trimRoute(foldRoute(route)) }

func foldRoute(route string) string { return strings.ReplaceAll(foldName(route), " ", "-") }

// trimRoute is routeKey for a route that is folded already.
func trimRoute(route string) string {
	if isPage(route) {
		route = strings.TrimSuffix(route, path.Ext(route))
	}
	switch path.Base(route) {
	case "index", "_index", "readme", "+page":
		route = path.Dir(route)
	}
	return path.Clean(strings.TrimLeft(route, "/"))
}

// routesOf returns every route that a generator might give a page. The one from its path comes first.
func (site *Site) routesOf(root, f *workspace.File) []string {
	own := routeKey(workspace.Relative(root.RepoPath(), f.RepoPath()))
	found := []string{own}
	add := func(route string) {
		if route = trimRoute(route); !slices.Contains(found, route) {
			found = append(found, route)
		}
	}
	if strings.ContainsAny(own, "0123456789_(") {
		add(routeGroup.ReplaceAllString(orderPrefix.ReplaceAllString(own, "$1"), ""))
	}
	if strings.Contains(own, "%") { // Azure DevOps escapes a page's name
		add(routeKey(unescape(own)))
	}
	if site.Generator == "Zola" {
		add(strings.ReplaceAll(own, "_", "-"))
	}
	if own[0] == '_' { // a collection of Jekyll
		add(own[1:])
	}
	if strings.ContainsAny(own, "&,'?!.") {
		add(strings.ReplaceAll(punctuation.Replace(own), "--", "-"))
	}
	if first, rest, ok := strings.Cut(own, "/"); ok && (role.IsLanguage(first) || first == "[locale]" || first == "[lang]") {
		add(rest)
		add(strings.TrimSuffix(rest, "/page"))
	}
	if ext := path.Ext(own); ext != "" && role.IsLanguage(ext[1:]) {
		add(strings.TrimSuffix(own, ext))
	}
	if base := path.Base(own); base == "page" || base == path.Base(path.Dir(own)) {
		add(path.Dir(own))
	}
	if !markdown.IsMarkdown(f.Name) {
		return found
	}
	for _, key := range []string{"slug", "id", "permalink", "url", "aliases", "redirect_from"} {
		if !f.Front().Mentions("\n" + key) {
			continue
		}
		for _, route := range f.Front().Get(key).Texts() {
			route = foldRoute(route)
			if key != "id" || !site.hasLocalIDs {
				add(route)
			}
			if route[0] != '/' {
				add(path.Join(path.Dir(found[min(1, len(found)-1)]), route))
				add(path.Join(path.Dir(own), route))
			}
		}
	}
	return found
}
