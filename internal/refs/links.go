// Package refs resolves references as their readers do: on GitHub, in a vault, in a wiki or on a generated site.
package refs

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// State is what became of a reference.
type State uint8

// The states.
const (
	// Found is a reference that works.
	Found State = iota
	// Missing names a file that is not there.
	Missing
	// NoSection reaches its file, which lacks the heading, anchor or block.
	NoSection
	// WrongCase reaches its file only where letter case does not matter.
	WrongCase
	// Backslashes reaches its file once they are turned.
	Backslashes
	// WrongStart reaches its file from the root of the repository, plugin or skill, but not from its own folder.
	WrongStart
	// Unchecked cannot be judged from the repository; Link.Note says why.
	Unchecked
	// notLink is text that only has a link's syntax.
	notLink
)

// Link is a resolved reference.
type Link struct {
	*markdown.Ref
	From  *workspace.File
	State State
	// Doubtful is set for a fault that something outside the repository could cure.
	Doubtful bool
	// To is the file that the link reaches, or evidently means. It is nil for Missing and Unchecked.
	To *workspace.File
	// Path is the path that the link names. It is empty where a name or route could stand for many paths.
	Path string
	// Fragment is decoded, without the #.
	Fragment string
	// Note is the reason for Unchecked. For other states it may add to a message.
	Note string
}

// Faulty reports whether the link fails for some reader.
func (l Link) Faulty() bool { return l.State != Found && l.State != Unchecked }

// IsUnknownRoute reports whether the link was not checked because it may lead to any page of a site.
func (l Link) IsUnknownRoute() bool { return l.State == Unchecked && l.Note == reasonRoute }

func (l Link) with(state State, to *workspace.File) Link {
	l.State, l.To = state, to
	return l
}

func (l Link) unchecked(reason string) Link {
	l.State, l.To, l.Note = Unchecked, nil, reason
	return l
}

// Resolver resolves the references of one snapshot. It is safe for concurrent use.
type Resolver struct {
	snapshot *workspace.Snapshot
	resolved workspace.PerFile[[]Link]
	earlier  workspace.PerFile[earlierText]
	inBase   workspace.PerFile[map[string]Link]
}

// Of returns the snapshot's resolver.
func Of(s *workspace.Snapshot) *Resolver {
	return workspace.Memo(s, func(s *workspace.Snapshot) *Resolver { return &Resolver{snapshot: s} })
}

// From returns a document's links, in order. A document that cannot be read or parsed has none.
func (r *Resolver) From(f *workspace.File) []Link {
	return r.resolved.Of(f, func() []Link { return r.resolveAll(f) })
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
	rd.linksFromRoot = sync.OnceValue(func() bool { return hasLinkFromRoot(s, refsOf(f)) })
	return rd
}

func refsOf(f *workspace.File) []markdown.Ref {
	doc, err := f.Document()
	if err != nil {
		return nil
	}
	refs, _ := doc.Refs() // broken-refs reports what cannot be parsed
	return refs
}

func (r *Resolver) resolveAll(f *workspace.File) []Link {
	refs := refsOf(f)
	if len(refs) == 0 {
		return nil
	}
	rd := newReader(r.snapshot, f)
	all := make([]Link, 0, len(refs))
	for i := range refs {
		l := r.withLostTarget(rd.resolve(Link{Ref: &refs[i], From: f}))
		if l.Faulty() && rd.mayBeMisread(l) {
			l = l.unchecked(ReasonEncoding)
		}
		if l.State != notLink && (!l.Faulty() || !rd.isCommentedOut(l)) {
			all = append(all, l)
		}
	}
	if len(all) < len(refs)/2 { // most were web links, and the result is kept
		return slices.Clone(all)
	}
	return all
}

// ReasonEncoding is the Note of a link whose own text, or whose page's headings, are in an unknown encoding.
const ReasonEncoding = "non-ASCII links and anchors in files that are not UTF-8"

func (rd reader) mayBeMisread(l Link) bool {
	if !textfile.IsASCII(l.Target) && !rd.doc.IsUTF8() {
		return true
	}
	if l.State != NoSection || textfile.IsASCII(l.Fragment) {
		return false
	}
	page, err := l.To.Document()
	return err == nil && !page.IsUTF8()
}

func (rd reader) resolve(l Link) Link {
	switch {
	case l.Kind == markdown.Citation:
		return rd.citation(l)
	case l.Kind != markdown.Wikilink && l.Kind != markdown.Embed:
		return rd.asLabel(rd.ordinary(l))
	case rd.wiki != nil:
		return rd.wikiPageLink(l)
	}
	return rd.wikilink(l)
}

// ordinary tries a Markdown or HTML link as a path first, since that works in every dialect.
func (rd reader) ordinary(l Link) Link {
	_, fragment, _ := strings.Cut(l.Target, "#")
	target := l.Name()
	l.Fragment = unescape(fragment)
	if target == "" {
		return rd.section(l.with(Found, rd.from))
	}
	if markdown.IsOnMachine(l.Target) {
		return rd.onMachine(l)
	}
	asPath := rd.asPath(l, target)
	if asPath.State == Found && (rd.site == nil || !asPath.To.IsDir()) {
		return rd.section(asPath)
	}
	for _, dialect := range []func(Link, string) (Link, bool){rd.asRoute, rd.asWikiPage, rd.asNoteName, rd.asInferredRoute} {
		if resolved, ok := dialect(asPath, target); ok {
			return resolved
		}
	}
	if asPath.State != Missing {
		return asPath
	}
	return rd.explain(asPath, target)
}

func (rd reader) citation(l Link) Link {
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
