package refs

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxBaseSegments is how much of a route may be a base path, locale or version that no folder shows.
const maxBaseSegments = 2

// asRoute resolves a link in a site's page as the published page would.
func (rd reader) asRoute(l Ref, target string) (Ref, bool) {
	site := rd.site
	if site == nil && l.State == Missing && !hasExtension(target) && strings.Contains(target, "/") && hasSiteKeys(rd.doc) {
		// Another repository may publish the page. That excuses only a link that its routes account for.
		rd.site = sitesOf(rd.snapshot).elsewhere
		return rd.findRoute(l, rd.routeCandidates(target), target)
	}
	if site == nil || l.State == Unchecked {
		return l, false
	}
	if files := rd.bySearch(l, target); files != nil {
		return rd.firstWithSection(l, files), true
	}
	if rd.isRedirected(l, target) {
		return l.unchecked(reasonRedirected), true
	}
	if site.turnsBackslashes && l.Kind == Image {
		target = strings.ReplaceAll(target, `\`, "/")
	}
	candidates := rd.routeCandidates(target)
	inAnyEdition := append(slices.Clip(candidates), rd.inOwnEdition(target)...)
	if resolved, ok := rd.findRoute(l, inAnyEdition, target); ok {
		return resolved, true
	}
	if to := rd.besidePages(target); to != nil && l.State != Found {
		return rd.section(l.with(Found, to)), true
	}
	if pages := rd.byPageName(l, target); pages != nil {
		return rd.firstWithSection(l, pages), true
	}
	if l.State == Found { // a folder without a page of its own
		return l, true
	}
	if explained := rd.explain(l, target); explained.State == Unchecked && explained.Note != reasonRoute || explained.State == WrongCase || explained.Path == "" && !strings.HasPrefix(target, "../") {
		return explained, true
	}
	r, absolute := site.routes(), target[0] == '/'
	isFile := hasExtension(target) && path.Ext(target) != ".html"
	switch {
	case !isFile && slices.ContainsFunc(candidates, r.redirects):
		return l.unchecked(reasonRedirected), true
	case communityName.MatchString(target) && rd.from == Readme(rd.snapshot.Root()):
		return l, false // GitHub shows this page, and looks for the file
	case site.makesPages && (markdown.IsMarkdown(target) && rd.isAmongWrittenPages(l) || isFile && !absolute && site.isBeyondScripts(l.Path)):
		l.Doubt = BuildMaySupply
		return l, true
	case site.makesPages:
		return l.unchecked(reasonBuilt), true
	case strings.ContainsAny(target[:1], "@~:"):
	case isCodeName(l, strings.TrimPrefix(target, "./")) && (site.resolvesNames || isFile && rd.isIgnoredPage("api/"+target)):
	case absolute && isFile && slices.ContainsFunc(site.public, func(dir *workspace.File) bool { return rd.snapshot.Ignored(path.Join(dir.Path, target)) }):
		return l.unchecked(reasonIgnored), true
	case !isFile && slices.ContainsFunc(inAnyEdition, rd.isIgnoredPage):
		return l.unchecked(reasonIgnored), true
	case isFile && !absolute && (markdown.IsMarkdown(target) || !strings.HasPrefix(candidates[0], "..") || rd.leadsToOtherFolder(l)):
		return l, false // a path, which no generator can excuse
	case site.Generator == "" && isFile && (markdown.IsMarkdown(target) || rd.snapshot.Root().Child(firstName(target)) != nil):
		return l, false
	case site.Generator == "":
	case isFile:
		if l.Kind == Image || markdown.IsMarkdown(target) {
			l.Note, l.Doubt = "the "+site.Generator+" site serves no such file", BuildMaySupply
			return l, true
		}
	case slices.ContainsFunc(candidates, r.isGap):
		l.Note, l.Doubt = "the "+site.Generator+" site has no such page", BuildMaySupply
		return l, true
	}
	return l.unchecked(reasonRoute), true
}

// communityName is a file such as LICENSE or CITATION, which has no extension and is no route.
var communityName = regexp.MustCompile(`^(?:\./)?[A-Z]{4,}(?:-\w+)?$`)

// leadsToOtherFolder reports whether a missing file would stand in a folder that the repository has, and that is not above the page.
func (rd reader) leadsToOtherFolder(l Ref) bool {
	dir := rd.snapshot.Lookup(path.Dir(l.Path))
	return dir.IsDir() && !dir.Holds(rd.from)
}

// isIgnoredPage reports whether git is told to ignore the page of a route, which shows that a build writes it.
func (rd reader) isIgnoredPage(route string) bool {
	return !rd.snapshot.Ignored(rd.from.Path) && slices.ContainsFunc(rd.site.content, func(root *workspace.File) bool {
		return slices.ContainsFunc([]string{".md", ".mdx", "/index.md", "/index.mdx"}, func(end string) bool { return rd.snapshot.Ignored(path.Join(root.Path, route) + end) })
	})
}

// isCodeName reports whether a destination has the form of pkg.Class.method, or of a bare name, and not of a file.
func isCodeName(l Ref, target string) bool {
	return l.Kind == Link && !strings.Contains(target, "/") && !isPage(target) && (!hasExtension(target) || !isFileType.MatchString(target))
}

var isFileType = regexp.MustCompile(`^[^.]*\.[a-z\d]{1,4}$|\.(?:tar\.gz|png|jpg|svg|pdf|txt|json|ya?ml|toml)$`)

// isGap reports whether a route would stand among Markdown pages, and no setting mentions it.
// At the top level, pages also come from themes and plugins.
func (r *routes) isGap(route string) bool {
	route = routeKey(route)
	return path.Dir(route) != "." && r.sections[path.Dir(route)] && !r.sections[route] && !r.computed[path.Dir(route)] && !bytes.Contains(r.settings, []byte(route))
}

// routeCandidates returns the paths below the site's root that a link may mean.
func (rd reader) routeCandidates(target string) []string {
	if target[0] == '/' {
		route := path.Clean(target)[1:]
		candidates := []string{route}
		for range maxBaseSegments {
			_, rest, deeper := strings.Cut(route, "/")
			if route = rest; !deeper {
				break
			}
			candidates = append(candidates, route)
		}
		return candidates
	}
	var candidates []string
	for _, root := range rd.site.content {
		if root.Holds(rd.from) {
			// A page is served as a folder, guide/setup/, or as a file, guide/setup.html.
			file := workspace.Relative(root.RepoPath(), rd.from.RepoPath())
			candidates = append(candidates, path.Join(path.Dir(file), target))
			if !rd.site.dir.Holds(root) { // a folder from elsewhere is mounted under its name
				candidates = append(candidates, path.Join(root.Name, path.Dir(file), target))
			}
			if rd.site.Generator == "Hugo" && rd.from.Name == "README.md" { // to Hugo, a page like any other
				candidates = append(candidates, path.Join(file, target))
			}
			for _, route := range rd.site.routesOf(root, rd.from) {
				candidates = append(candidates, path.Join(path.Dir(route), target))
				if !markdown.IsMarkdown(target) {
					candidates = append(candidates, path.Join(route, target))
				}
			}
			break
		}
	}
	// Some generators also start from the content folder.
	return append(candidates, path.Clean(target))
}

// inOwnEdition returns a route from the root as it reads below each folder of the page, since a generator may serve the folder of
// one version or language at the site's root.
func (rd reader) inOwnEdition(route string) (routes []string) {
	if route[0] != '/' || !strings.Contains(strings.Trim(route, "/"), "/") {
		return nil
	}
	for _, root := range rd.site.content {
		for dir := rd.from.Parent; root.Holds(dir) && dir != root; dir = dir.Parent {
			routes = append(routes, path.Join(workspace.Relative(root.RepoPath(), dir.RepoPath()), route))
		}
	}
	return routes
}

func (rd reader) findRoute(l Ref, candidates []string, target string) (Ref, bool) {
	site := rd.site
	var meant []*workspace.File
	for _, route := range candidates {
		if route = path.Clean("/" + route)[1:]; hasExtension(target) && !isPage(target) || path.Ext(target) == ".html" {
			for _, dir := range slices.Concat(site.public, site.content) {
				if to := dir.Lookup(route); to != nil && meant == nil {
					return l.with(Found, to), true
				}
			}
		}
		pages := site.routes().pages[routeKey(route)]
		if len(pages) == 0 {
			continue
		}
		// Of the translations or versions that share a route, a page links to its own.
		all := slices.SortedFunc(slices.Values(pages), byRepoPath)
		pages = nearest(rd.from, all)
		if target[0] == '/' && !role.IsLanguage(firstName(target)) { // or to the language that has no prefix
			pages = append(slices.Clip(pages), slices.DeleteFunc(slices.Clone(all), func(f *workspace.File) bool { return !strings.Contains("/"+f.Path, "/en/") })...)
		}
		if meant = append(meant, pages[:min(len(pages), maxNamesakes)]...); l.Fragment == "" {
			break
		}
	}
	if meant == nil {
		return l, false
	}
	return rd.firstWithSection(l, meant), true
}

// isServedByProgram reports whether the page lies in a web application's public folder, among that program's routes.
func (rd reader) isServedByProgram() bool {
	for dir := rd.from.Parent; dir != nil; dir = dir.Parent {
		if dir.Name == "public" && cmp.Or(dir.Child("favicon.ico"), dir.Parent.Child("package.json")) != nil {
			return true
		}
	}
	return false
}

// isServedElsewhere reports whether a link from the root, in a file that no known site publishes, is written for
// a site all the same: the file lies in a public folder, or is a generator's input, and a folder above it has the path.
func (rd reader) isServedElsewhere(target string) bool {
	for dir := rd.from.Parent; dir.Parent != nil; dir = dir.Parent {
		if dir.Lookup(target) != nil && (dir.Name == "public" || dir.Name == "static" || hasSiteKeys(rd.doc)) {
			return true
		}
	}
	return rd.doc.Front != nil && rd.from.Parent.Child("public").Lookup(target) != nil // slides
}
