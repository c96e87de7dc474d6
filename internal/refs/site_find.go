package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Site is a generated site. Its pages are reached by their routes, and link by them.
type Site struct {
	// Generator is empty for pages that show that they are published, while the generator is kept elsewhere.
	Generator string

	// dir holds the marker, and settings is the text of its configuration.
	dir, marker *workspace.File
	settings    []byte
	// address is where it is published, if its settings say.
	address                                       string
	content, public                               []*workspace.File
	isGuess                                       bool
	makesPages, runsCode, resolvesNames, searches bool
	turnsBackslashes, hasLocalIDs                 bool
	// redirects maps a route to the address that it leads to.
	redirects map[string]string
	// pageScripts is the text of the programs that make all such pages. It is nil unless those are known.
	pageScripts []byte
	routes      func() *routes
	labels      func() map[string]*workspace.File
	// says and matches ask the settings, which hold the navigation and so grow with the site.
	says    func(words string) bool
	matches func(*regexp.Regexp) bool
}

// NeedsFrontmatter reports whether the generator refuses a page without it, or leaves that page without a title.
func (site *Site) NeedsFrontmatter() bool {
	return slices.Contains([]string{"Hugo", "Zola", "Jekyll", "Astro", "Eleventy", "JavaScript"}, site.Generator)
}

// HasPreprocessor reports whether programs of its own rewrite a book before mdBook builds it. They may add chapters.
func (site *Site) HasPreprocessor() bool { return site.Generator == "mdBook" && site.resolvesNames }

// SiteSettings returns the files beside each site's configuration. They may copy further folders into the site.
func SiteSettings(s *workspace.Snapshot) []*workspace.File {
	return sitesOf(s).settings
}

// IsContentRoot reports whether the site's pages start at dir.
func (site *Site) IsContentRoot(dir *workspace.File) bool { return slices.Contains(site.content, dir) }

// sites maps each content folder to its site.
type sites struct {
	byContent map[*workspace.File]*Site
	elsewhere *Site
	settings  []*workspace.File
	// all has those without content too.
	all []*Site
}

// SiteOf returns the site that publishes f, or nil.
func SiteOf(s *workspace.Snapshot, f *workspace.File) *Site {
	all := sitesOf(s)
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		if site := all.byContent[dir]; site != nil {
			return site
		}
		if strings.HasPrefix(dir.Name, ".") && dir.Parent != nil { // no generator publishes a dot folder
			return nil
		}
	}
	if looksPublished(f) && !inventory.Of(s).IsForAgents(f) {
		return all.elsewhere
	}
	return nil
}

// looksPublished reports whether a page has frontmatter that only a site generator reads.
func looksPublished(f *workspace.File) bool {
	return path.Ext(f.Name) == ".mdx" || slices.ContainsFunc(
		[]string{"\nsidebar", "\nlayout:", "\npermalink:", "\nslug:", "\nweight:", "\nnav_order:", "\nlinkTitle:", "\nms.", "\npage_title:"}, f.Front().Mentions)
}

// hasSiteKeys reports whether a page has its title in its frontmatter, instead of a heading or with a description.
// That suggests a generator, which may be kept elsewhere.
func hasSiteKeys(doc *markdown.Document) bool {
	return doc.Front != nil && doc.Front.Get("title").Exists() && (doc.TopLevel() != 1 || doc.Front.Get("description").Exists())
}

var sitesOf = workspace.Fact(func(s *workspace.Snapshot) sites {
	all := sites{byContent: map[*workspace.File]*Site{}, elsewhere: &Site{dir: s.Root(), content: []*workspace.File{s.Root()}}}
	all.elsewhere.prepare()
	byMarker := map[string][]*generator{}
	for i, g := range generators {
		for _, marker := range g.markers {
			byMarker[marker] = append(byMarker[marker], &generators[i])
		}
	}
	dirs := slices.Clone(s.Dirs())
	for dir := s.Dir(); dir != nil && dir.Parent != nil; dir = dir.Parent {
		dirs = append(dirs, dir.Parent)
	}
	for _, dir := range dirs {
		for _, f := range dir.Children() {
			candidates := byMarker[f.Name]
			if candidates == nil {
				candidates = byMarker[f.Name[:strings.LastIndexByte(f.Name, '.')+1]]
			}
			if candidates == nil && strings.HasSuffix(f.Name, ".yml") && dir.Child("mkdocs.yml") == nil { // one for each edition, as mkdocs.public.yml
				candidates = byMarker[f.Name[:strings.IndexByte(f.Name, '.')+1]]
			}
			for _, g := range candidates {
				if (g.proof == nil || g.proof.Match(f.Text())) && (g.beside == "" || dir.Child(g.beside) != nil) && (!g.isEverywhere || all.holding(dir) == nil) {
					all.add(g, f)
				}
			}
		}
	}
	// A table of contents with no generator above it shows that another repository publishes the folder.
	for _, dir := range dirs {
		if i := slices.IndexFunc(dir.Children(), isNavigation); i >= 0 && dir.Parent != nil && all.holding(dir) == nil {
			all.add(&generator{content: []string{"."}, public: []string{"."}}, dir.Children()[i])
		}
	}
	return all
})

func isNavigation(f *workspace.File) bool {
	switch f.Name {
	case "navigation.yml", "nav.yml", "toc.yml", "TOC.yml", "_toctree.yml", "sidebar.json", "sidebars.json":
		return true
	}
	return false
}

// holding returns the site whose content holds a folder, or nil.
func (all *sites) holding(dir *workspace.File) *Site {
	for ; dir != nil; dir = dir.Parent {
		if site := all.byContent[dir]; site != nil {
			return site
		}
	}
	return nil
}

func (all *sites) add(g *generator, marker *workspace.File) {
	dir, settings := marker.Parent, settingsOf(marker)
	site := &Site{Generator: g.name, dir: dir, marker: marker, settings: settings, address: g.addressIn(settings), isGuess: g.isGuess, makesPages: g.makesPages != nil && g.makesPages.Match(settings)}
	site.pageScripts = readPageScripts(dir, settings)
	site.runsCode = g.runsCode != nil && g.runsCode.Match(settings)
	site.resolvesNames = g.resolvesNames != nil && g.resolvesNames.Match(settings)
	site.searches = g.searches != nil && g.searches.Match(settings)
	site.turnsBackslashes, site.hasLocalIDs = g.turnsBackslashes, g.hasLocalIDs
	if g.redirect != nil {
		site.redirects = map[string]string{}
		for _, m := range g.redirect.FindAllSubmatch(settings, -1) {
			site.redirects[routeKey(string(m[1]))] = string(m[2])
		}
	}
	var content []string
	if g.movesContent != nil {
		for _, m := range g.movesContent.FindAllSubmatch(settings, -1) {
			content = append(content, string(bytes.TrimLeft(bytes.Join(m[1:], nil), "/")))
		}
	}
	for _, pattern := range append(content, g.content...) {
		site.content = append(site.content, expand(dir, pattern)...)
	}
	for _, pattern := range g.public {
		site.public = append(site.public, expand(dir, pattern)...)
	}
	for _, moved := range content {
		if g.publicInContent != "" {
			site.public = append(site.public, expand(dir, path.Join(moved, g.publicInContent))...)
		}
	}
	if dir.Parent != nil && !slices.Contains(all.settings, marker) {
		all.settings = append(all.settings, dir.Children()...)
	}
	site.prepare()
	all.all = append(all.all, site)
	for _, folder := range site.content {
		if other := all.byContent[folder]; other == nil || other.isGuess && !site.isGuess {
			all.byContent[folder] = site
		}
	}
}

func (site *Site) prepare() {
	site.routes, site.labels = sync.OnceValue(site.readRoutes), sync.OnceValue(site.readLabels)
	site.says = memo.ByKey(func(words string) bool { return bytes.Contains(site.settings, []byte(words)) })
	site.matches = memo.ByKey(func(pattern *regexp.Regexp) bool { return pattern.Match(site.settings) })
}

// settingsOf returns a marker's text, or that of the configuration in a marker that is a folder.
func settingsOf(marker *workspace.File) []byte {
	for _, f := range marker.Children() {
		if f.IsRegular() && f.Stem() == "config" {
			return f.Text()
		}
	}
	var parts []byte // of a configuration that is split into files
	for _, f := range marker.Child("config").Children() {
		parts = append(append(parts, f.Text()...), '\n')
	}
	if parts != nil {
		return parts
	}
	if m := inherits.FindSubmatchIndex(marker.Text()); m != nil {
		if text, parent := marker.Text(), marker.Parent.Lookup(string(marker.Text()[m[2]:m[3]])); parent.IsRegular() {
			return slices.Concat(text[:m[0]], text[m[1]:], []byte("\n"), parent.Text())
		}
	}
	return marker.Text()
}

// inherits names the file whose settings a configuration of MkDocs starts from.
var inherits = regexp.MustCompile(`(?m)^INHERIT: *['"]?([\w./-]+)`)

func expand(dir *workspace.File, pattern string) []*workspace.File {
	before, after, starred := strings.Cut(pattern, "/*")
	if dir = dir.Lookup(before); !dir.IsDir() {
		return nil
	}
	if !starred {
		return []*workspace.File{dir}
	}
	var found []*workspace.File
	for _, child := range dir.Children() {
		found = append(found, expand(child, "."+after)...)
	}
	return found
}
