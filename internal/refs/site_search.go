package refs

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// besidePages finds a Markdown file that a site serves as it is, or that Docusaurus takes from the site's own folder.
func (rd reader) besidePages(target string) *workspace.File {
	if !markdown.IsMarkdown(target) || target[0] == '.' {
		return nil
	}
	var dirs []*workspace.File
	if target[0] == '/' {
		dirs = rd.site.public
	}
	if rd.site.Generator == "Docusaurus" {
		dirs = append(slices.Clip(dirs), rd.site.dir)
	}
	for _, dir := range dirs {
		if to := dir.Lookup(target); to != nil {
			return to
		}
	}
	return nil
}

// byPageName finds a page by its bare name, as Hugo does where a hook looks each link up.
func (rd reader) byPageName(l Ref, target string) []*workspace.File {
	looksUp := func(dir string) bool {
		hook := rd.site.dir.Lookup(dir).Child("render-link.html").Text()
		return bytes.Contains(hook, []byte("relref")) || bytes.Contains(hook, []byte("GetPage"))
	}
	if l.State != Missing || l.Kind != Link || strings.Contains(target, "/") ||
		!slices.ContainsFunc([]string{"layouts/_default/_markup", "layouts/_markup"}, looksUp) {
		return nil
	}
	for _, root := range rd.site.content {
		for _, name := range []string{target, target + "/_index.md", target + "/index.md"} {
			if pages := namesOf(rd.snapshot).within(root, name); len(pages) > 0 && pages[0].IsDocument() {
				return pages[:min(len(pages), maxNamesakes)]
			}
		}
	}
	return nil
}

// bySearch finds a page or an image by the end of its path, as some plugins of MkDocs do.
func (rd reader) bySearch(l Ref, target string) []*workspace.File {
	if !rd.site.searches || l.State != Missing || l.HTML || strings.ContainsAny(target[:1], "./") {
		return nil
	}
	for _, root := range rd.site.content {
		if files := namesOf(rd.snapshot).within(root, target); len(files) > 0 {
			return files[:min(len(files), maxNamesakes)]
		}
	}
	return nil
}

// isRedirected reports whether the site sends the readers of a missing page on to another, or to the web.
func (rd reader) isRedirected(l Ref, target string) bool {
	if len(rd.site.redirects) == 0 || l.State != Missing || !markdown.IsMarkdown(target) {
		return false
	}
	route := rd.routeCandidates(target)[0]
	to, ok := rd.site.redirects[routeKey(route)]
	if !ok || strings.Contains(to, "://") {
		return ok
	}
	if to[0] != '/' {
		to = path.Join("/", path.Dir(route), to)
	}
	return slices.ContainsFunc(rd.routeCandidates(to), func(route string) bool { return rd.site.routes().pages[routeKey(route)] != nil })
}
