package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const llmsText = "llms.txt"

// navigation is a kind of file that lists pages, by its tool's documentation.
type navigation struct {
	// is recognises a file from its name and place.
	is      func(*workspace.File) bool
	entries func(*workspace.File) []Ref
	// parse is nil for a file that is only searched.
	parse func(*workspace.File) (yamldoc.Value, *yamldoc.SyntaxError)
}

var navigations = []navigation{
	{isMarkerOf("MkDocs"), mkDocsEntries, (*workspace.File).PyYAML},
	{isMarkerOf("Mintlify"), mintlifyEntries, (*workspace.File).JSON},
	{isSidebars, docusaurusEntries, nil},
	{isVitePressSettings, vitePressEntries, nil},
	{isTableOfContents, docFXEntries, (*workspace.File).YAML},
	{isSphinxPage, sphinxEntries, nil},
	{isCodeOwners, ownedPaths, nil},
}

// NavigationFiles returns the files other than documents that From reads.
var NavigationFiles = workspace.Fact(func(s *workspace.Snapshot) []*workspace.File {
	return slices.DeleteFunc(slices.Clone(s.Files()), func(f *workspace.File) bool {
		return !f.IsRegular() || f.IsDocument() || f.Name != llmsText && !slices.ContainsFunc(navigations, func(n navigation) bool { return n.is(f) })
	})
})

func entriesOf(f *workspace.File) []Ref {
	for _, n := range navigations {
		if n.is(f) {
			return n.entries(f)
		}
	}
	return nil
}

// NavigationFault says why the entries of one of the NavigationFiles cannot be parsed, or is nil.
func NavigationFault(f *workspace.File) *yamldoc.SyntaxError {
	for _, n := range navigations {
		if n.parse != nil && n.is(f) {
			_, fault := n.parse(f)
			return fault
		}
	}
	return nil
}

// siteAt returns the site of a generator whose configuration stands in a folder, or nil.
func siteAt(dir *workspace.File, generator string) *Site {
	for _, site := range sitesOf(dir.Snapshot()).all {
		if site.dir == dir && site.Generator == generator {
			return site
		}
	}
	return nil
}

func siteMarkedBy(f *workspace.File) *Site {
	for _, site := range sitesOf(f.Snapshot()).all {
		if site.marker == f {
			return site
		}
	}
	return nil
}

func isMarkerOf(generator string) func(*workspace.File) bool {
	return func(f *workspace.File) bool {
		if ext := path.Ext(f.Name); ext != ".yml" && ext != ".yaml" && ext != ".json" {
			return false
		}
		site := siteMarkedBy(f)
		return site != nil && site.Generator == generator
	}
}

// eachText visits the texts below a value, each with the nearest key above it.
func eachText(v yamldoc.Value, key string, visit func(key string, text yamldoc.Value)) {
	budget := 200_000 // aliases can multiply a small file
	var walk func(yamldoc.Value, string, int)
	walk = func(v yamldoc.Value, key string, depth int) {
		const deepest = 64
		switch budget--; {
		case budget < 0 || depth > deepest:
		case v.IsList():
			for _, item := range v.Items() {
				walk(item, key, depth+1)
			}
		case v.IsMap():
			for name, field := range v.Fields() {
				walk(field, name, depth+1)
			}
		case v.Text() != "":
			visit(key, v)
		}
	}
	walk(v, key, 0)
}

// entryAt is false for a text that the file spells with escapes, or that leads to the web.
func entryAt(f *workspace.File, v yamldoc.Value) (Ref, bool) {
	doc, _ := f.Document() // it has values
	at := v.Find(doc.Lines(), v.Text())
	return declared(f, Entry, at), at.End > 0 && !strings.ContainsAny(v.Text(), ":*{$")
}

// asPage finishes an entry. A page whose whole folder is missing is mostly one that the build writes.
func (l Ref) asPage(mayBeMade bool) Ref {
	switch l = l.orWrongCase(); {
	case l.State != Missing:
	case mayBeMade && !slices.ContainsFunc(l.tries, func(t try) bool { return l.From.Snapshot().Lookup(path.Dir(t.path())) != nil }):
		return l.unchecked(reasonBuilt)
	case mayBeMade:
		l.Doubt = BuildMaySupply
	}
	return l
}

func mkDocsEntries(f *workspace.File) (all []Ref) {
	site := siteMarkedBy(f)
	settings, _ := f.PyYAML() // NavigationFault says what is wrong with it
	starts := site.content[:min(len(site.content), 1)]
	if settings.Get("docs_dir").Text() != "" && f.Parent.Lookup(settings.Get("docs_dir").Text()) == nil {
		starts = nil
	}
	if site.says("i18n") && len(starts) > 0 { // a language has a folder, or a suffix
		starts = append(slices.Clip(starts), slices.DeleteFunc(slices.Clone(starts[0].Children()), func(dir *workspace.File) bool { return !role.IsLanguage(dir.Name) })...)
	}
	eachText(settings.Get("nav"), "", func(_ string, v yamldoc.Value) {
		if l, ok := entryAt(f, v); ok && markdown.IsMarkdown(l.Name()) && l.Target[0] != '/' && !strings.Contains(l.Target, " | ") {
			if l = l.lookIn(triesOf(starts, l.Name())); l.State == Missing && len(starts) > 0 && site.hasTranslation(l) {
				return
			}
			all = append(all, l.asPage(site.makesPages || site.runsCode || site.matches(mkDocsPlugins)))
		}
	})
	return all
}

// mkDocsPlugins add pages under names that the navigation may list.
var mkDocsPlugins = regexp.MustCompile(`(?m)^\s*- (?:blog|simple|autoapi|mkapi|gallery|mkdoxy|mkdocs-simple-hooks)\b`)

func (site *Site) hasTranslation(l Ref) bool {
	return site.says("i18n") && site.routes().pages[routeKey(l.Name())] != nil
}

func mintlifyEntries(f *workspace.File) (all []Ref) {
	settings, _ := f.JSON() // NavigationFault says what is wrong with it
	eachText(settings.Get("navigation"), "", func(key string, v yamldoc.Value) {
		if l, ok := entryAt(f, v); ok && (key == "pages" || key == "root") && !strings.Contains(l.Target, " ") { // GET /users names an operation
			all = append(all, l.lookIn(triesOf([]*workspace.File{f.Parent}, strings.TrimPrefix(l.Name(), "/"), ".mdx", ".md", "/index.mdx", "")).orWrongCase())
		}
	})
	return all
}

func isTableOfContents(f *workspace.File) bool {
	return strings.EqualFold(f.Name, "toc.yml") && SiteOf(f.Snapshot(), f) != nil
}

func docFXEntries(f *workspace.File) (all []Ref) {
	settings, _ := f.YAML() // NavigationFault says what is wrong with it
	site := SiteOf(f.Snapshot(), f)
	eachText(settings, "", func(key string, v yamldoc.Value) {
		l, ok := entryAt(f, v)
		if !ok || key != "href" && key != "topicHref" && key != "homepage" || !markdown.IsMarkdown(l.Name()) || l.Target[0] == '/' {
			return
		}
		start, name := f.Parent, l.Name()
		if rest, isFromTop := strings.CutPrefix(name, "~/"); isFromTop {
			start, name = site.dir, rest
		}
		l = l.lookIn(triesOf([]*workspace.File{start}, name))
		all = append(all, l.asPage(site.Generator != "DocFX" || l.State == Missing && f.Snapshot().Lookup(path.Dir(l.Path)) == nil))
	})
	return all
}

func isCodeOwners(f *workspace.File) bool {
	return f.Name == "CODEOWNERS" && slices.Contains([]string{".", ".github", "docs", ".gitlab"}, f.Parent.RepoPath())
}

// ownedPaths reads each pattern up to its first wildcard. One that matches nothing may be for files to come.
func ownedPaths(f *workspace.File) (all []Ref) {
	offset := 0
	for line := range bytes.Lines(f.Text()) {
		at := textfile.Span{Start: offset, End: offset + max(bytes.IndexAny(line, " \t\r\n"), 0)}
		offset += len(line)
		if i := bytes.IndexAny(f.Text()[at.Start:at.End], "*?[#\\"); i >= 0 {
			at.End = at.Start + bytes.LastIndexByte(line[:i], '/') + 1
		}
		l := declared(f, Entry, at)
		name := strings.Trim(l.Target, "/")
		// Without a slash before its end, a pattern matches at any depth.
		if name == "" || !strings.Contains(strings.TrimSuffix(l.Target, "/"), "/") {
			continue
		}
		if l = l.lookIn([]try{{f.Snapshot().Root(), name, ""}}); l.State == Missing {
			l = l.unchecked(reasonOwners)
		}
		all = append(all, l)
	}
	return all
}
