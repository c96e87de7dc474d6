package refs

import (
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// From returns the references of a document or a navigation file, in order.
func From(f *workspace.File) iter.Seq[Ref] { return resolved(f).all }

// Irregular is From without the links that simply reach the path which they name.
func Irregular(f *workspace.File) []Ref { return resolved(f).whole }

// Reached yields what the references of a file reach, or evidently mean.
func Reached(f *workspace.File) iter.Seq[*workspace.File] { return resolved(f).reached }

var resolved = workspace.FileFact(func(f *workspace.File) *list { return newList(f, resolveAll(f)) })

func resolveAll(f *workspace.File) []Ref {
	all := entriesOf(f)
	doc, err := f.Document()
	if err != nil || !markdown.IsMarkdown(f.Name) && f.Name != llmsText {
		return all
	}
	parsed, _ := doc.Refs() // a document past a limit has none
	all = slices.Grow(all, len(parsed))
	rd := newReader(f.Snapshot(), f)
	keep := func(l Ref) {
		if l.Faulty() && rd.mayBeMisread(l) {
			l = l.unchecked(ReasonEncoding)
		}
		if l.State != notLink && (!l.Faulty() || l.Kind == Include || !rd.isCommentedOut(l)) {
			all = append(all, rd.withDoubt(l))
		}
	}
	for l := range extracted(f) {
		keep(rd.resolve(l))
	}
	for _, l := range slices.Concat(rd.outsideMarkdown(), rd.addresses(), rd.includes()) {
		keep(l)
	}
	slices.SortStableFunc(all, func(a, b Ref) int { return a.Dest.Start - b.Dest.Start })
	return all
}

// outsideMarkdown resolves the links that CommonMark does not see: in a component's attributes, and in the frontmatter.
func (rd reader) outsideMarkdown() (all []Ref) {
	for _, w := range rd.doc.FrontWikilinks() {
		all = append(all, rd.resolve(refOf(rd.from, w)))
	}
	if rd.site == nil {
		return all
	}
	for _, w := range rd.doc.ComponentLinks() {
		l := rd.resolve(refOf(rd.from, w))
		if l.State == Missing && l.Kind == Image { // what src means is up to the component
			l.Doubt = BuildMaySupply
		}
		all = append(all, l)
	}
	return all
}

// withDoubt adds the doubts that rest on where a dead link stands, whatever its form.
func (rd reader) withDoubt(l Ref) Ref {
	switch {
	case l.Doubt != Certain, !l.IsLink():
	case l.State == Missing && l.Kind == Link && path.Ext(l.Path) == ".html" && PublisherOf(rd.snapshot, rd.from) != nil,
		l.Faulty() && l.State != WrongCase && rd.isServedByProgram():
		l.Doubt = BuildMaySupply
	case l.State == NoSection && !l.ByName() && mayGainAnchors(l.To):
		l.Doubt = BuildMaySupply
	}
	return l
}

// reader resolves the links of one document, in the dialects that its place calls for.
type reader struct {
	snapshot *workspace.Snapshot
	from     *workspace.File
	doc      *markdown.Document
	site     *Site           // nil outside a site's pages
	wiki     *workspace.File // nil outside a wiki folder
	vault    func() *vault   // gives nil outside a vault
	// linksFromRoot tells whether the document shows, by another link, that its leading slashes mean the repository.
	linksFromRoot func() bool
}

func newReader(s *workspace.Snapshot, f *workspace.File) reader {
	rd := reader{snapshot: s, from: f, site: SiteOf(s, f), wiki: WikiOf(f)}
	rd.doc, _ = f.Document()
	rd.vault = sync.OnceValue(func() *vault { return vaultOf(s, f) })
	rd.linksFromRoot = sync.OnceValue(func() bool { return hasLinkFromRoot(f) })
	return rd
}

// ReasonEncoding is the Note of a link whose own text, or whose page's headings, are in an unknown encoding.
const ReasonEncoding = "non-ASCII links and anchors in files that are not UTF-8"

func (rd reader) mayBeMisread(l Ref) bool {
	if !textfile.IsASCII(l.Target) && !rd.doc.IsUTF8() {
		return true
	}
	if l.State != NoSection || textfile.IsASCII(l.Fragment) {
		return false
	}
	page, err := l.To.Document()
	return err == nil && !page.IsUTF8()
}

func (rd reader) resolve(l Ref) Ref {
	switch {
	case l.Kind == Citation:
		return rd.citation(l)
	case l.Kind != Wikilink && l.Kind != Embed:
		return rd.asLabel(rd.ordinary(l))
	case rd.wiki != nil:
		return rd.wikiPageLink(l)
	}
	return rd.wikilink(l)
}

// ordinary tries a Markdown or HTML link as a path first, since that works in every dialect.
func (rd reader) ordinary(l Ref) Ref {
	_, fragment, _ := strings.Cut(l.Target, "#")
	target := l.Name()
	l.Fragment = unescape(fragment)
	if target == "" {
		return rd.section(l.with(Found, rd.from))
	}
	if markdown.IsOnMachine(l.Target) {
		return rd.onMachine(l)
	}
	if name, ok := strings.CutPrefix(target, "@/"); ok && rd.site != nil && rd.site.Generator == "Zola" {
		if l = l.lookIn(triesOf(rd.site.content, name)).orWrongCase(); l.State == Found {
			return rd.section(l)
		}
		return l
	}
	asPath := rd.asPath(l, target)
	if asPath.State == Found && (rd.site == nil || !asPath.To.IsDir()) {
		return rd.section(asPath)
	}
	for _, dialect := range []func(Ref, string) (Ref, bool){rd.asRoute, rd.asWikiPage, rd.asNoteName, rd.asInferredRoute} {
		if resolved, ok := dialect(asPath, target); ok {
			return rd.withRouteTries(resolved, target)
		}
	}
	if asPath.State != Missing {
		return asPath
	}
	return rd.asUnpublishedRoute(rd.explain(asPath, target), target)
}

func (rd reader) citation(l Ref) Ref {
	uri, ok := strings.CutPrefix(l.Target, "optimal://")
	base := nodes.Of(rd.snapshot).Locate(rd.from).Base
	if !ok {
		return l.with(notLink, nil)
	}
	if base == nil {
		return l.unchecked("optimal:// citations outside a knowledge base")
	}
	uri, l.Fragment, _ = strings.Cut(uri, "#")
	if l.Path, ok = base.PathOf(unescape(uri)); !ok || isPlaceholder(uri) {
		return l.unchecked("optimal:// citations that name no file")
	}
	for _, name := range []string{l.Path, l.Path + ".md"} {
		if to := rd.snapshot.Lookup(name); to != nil {
			return l.with(Found, to)
		}
	}
	return l.with(Missing, nil)
}

func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return strings.ReplaceAll(text, "%20", " ")
}
