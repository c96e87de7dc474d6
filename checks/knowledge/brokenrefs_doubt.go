package knowledge

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// doubt weighs an old link that is not known to have worked. Many of those that survive in a repository are
// samples, leftovers, or text from elsewhere, in more forms than a list could name. So an error needs two signs of
// the opposite: that the page is read, and that the link is meant for this place. The result is nil if it has both.
func (t *trail) doubt(f *fault) *reason {
	s, l, hasNearMiss := t.snapshot, f.Link, f.hasNearMiss
	switch {
	case t.byName[topFolder(s, l.From)] && namesPage(s, f):
		return &reason{severity: checks.Info, why: "most links here have this form, as for a tool that searches for files"}
	case t.inParts[l.From.Parent] && isOwnSection(l):
		return &reason{severity: checks.Info, why: "the pages of this folder seem to be parts of one document"}
	case lacksNote(l), l.State == refs.Missing && markdown.IsMarkdown(l.Name()) && !strings.Contains(l.Name(), "/") && !hasNearMiss && refs.InDeclaredVault(l.From):
		return &reason{severity: checks.Info, why: "in a vault, a note may be linked before it is written"}
	case l.ByName() && l.State == refs.NoSection: // the note is there, and no build adds to it
		return nil
	}
	if page := t.pages.Of(l.From, func() *reason { return first(doubtfulPages(), s, l) }); page != nil {
		return page
	}
	if link := first(doubtfulLinks(), s, l); link != nil {
		return link
	}
	if rest := refs.AboveRoot(l); rest != "" && !hasNearMiss && !refs.IsGitHubPage(rest) {
		r := &reason{severity: checks.Info, why: "it may mean a file beside the checkout"}
		if isInOwnVoice(s, l) && markdown.IsMarkdown(rest) && inventory.Of(s).Item(l.From) == nil {
			r.severity = checks.Warn
		}
		return r
	}
	if age.Of(s).IsLarge && !isFrontPage(s, l.From) {
		if r := t.lacksSigns(l, hasNearMiss); r != nil {
			return r
		}
	}
	if r := first(unprovable(), s, l); r != nil || hasNearMiss {
		return r
	}
	it, isOfElsewhere := inventory.Of(s).Item(l.From), mayBeOfElsewhere(s, l)
	if isBareWord(l) && (isOfElsewhere || it != nil) {
		return &reason{severity: checks.Info, why: "it may be a word in brackets, and no link"}
	}
	if !isOfElsewhere {
		return nil
	}
	if it != nil && it.Kind != inventory.Memory {
		return &reason{severity: checks.Info, why: "it may mean the project that this file is used in"}
	}
	if strings.HasSuffix(l.Name(), "/") && strings.HasPrefix(l.Path, l.From.Parent.Path+"/") {
		return &reason{severity: checks.Info, why: "git keeps no empty folder"}
	}
	return &reason{severity: checks.Warn, why: "it is not known to have worked"}
}

func isBareWord(l refs.Link) bool {
	return l.State == refs.Missing && !l.ByName() && !isSlip(l) && !strings.ContainsAny(l.Name(), "./") && !role.IsShouted(l.Name())
}

// withoutSign is the severity of a doubted link. An address in a site's form is then most likely another site's.
func withoutSign(l refs.Link) checks.Severity {
	if l.State == refs.Missing && !l.ByName() && (l.Doubtful || strings.HasPrefix(l.Target, "/") || path.Ext(l.Name()) == "" && !strings.HasSuffix(l.Name(), "/")) {
		return checks.Info
	}
	return checks.Warn
}

// mayBeOfElsewhere reports whether only its author's word says that a missing target belongs in the repository. A
// document in a folder that exists is taken to; anything else may come from a build, a tool or another project.
func mayBeOfElsewhere(s *workspace.Snapshot, l refs.Link) bool {
	isNeighbour := markdown.IsMarkdown(l.Path) && s.Lookup(path.Dir(l.Path)) != nil
	return l.State == refs.Missing && !l.ByName() && !isSlip(l) && !isNeighbour && !isInOwnVoice(s, l)
}

// isSlip reports whether the form of a link shows what is wrong with it, and what it means.
func isSlip(l refs.Link) bool {
	return l.State != refs.Missing && l.State != refs.NoSection || l.Path == "" && l.Note != "" && !l.Doubtful
}

// isInOwnVoice reports whether a link is sure to be read as it stands, and to speak of this repository. An agent file
// also holds samples, and is copied between projects, so it does not answer for code and data outside its own skill.
func isInOwnVoice(s *workspace.Snapshot, l refs.Link) bool {
	if it := inventory.Of(s).Item(l.From); it != nil {
		return markdown.IsMarkdown(l.Path) || path.Ext(l.Path) == "" || isInCheckoutOfAuthor(l.Target) || it.Kind == inventory.Skill && strings.HasPrefix(l.Path, l.From.Parent.Path+"/")
	}
	dir := l.From.Parent.Path
	return dir == "." || dir == ".github" || dir == "docs" && isEntryPage(l.From)
}

// unprovable are the faults that may be none, or harmless, however much the page is read.
func unprovable() []reason {
	return []reason{
		{checks.Warn, "the site's generator may add to that page", func(s *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.NoSection && !isReadOnGitHub(l.To) && refs.PublisherOf(s, l.To) != nil
		}},
		{checks.Warn, "the site's build may supply it", func(s *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.Missing && l.Path != "" && !isReadOnGitHub(l.From) && refs.PublisherOf(s, l.From) != nil
		}},
		{checks.Warn, "it may work on its author's machine", func(s *workspace.Snapshot, l refs.Link) bool {
			it := inventory.Of(s).Item(l.From)
			return l.State == refs.Missing && it != nil && it.InProject() && isInCheckoutOfAuthor(l.Target)
		}},
		{checks.Warn, "an agent still gets the file", func(s *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.NoSection && inventory.Of(s).IsForAgents(l.From) && !isEntryPage(l.From)
		}},
	}
}

func isInCheckoutOfAuthor(target string) bool {
	return markdown.IsOnMachine(target) || strings.HasPrefix(target, "/Users/") || strings.HasPrefix(target, "/home/")
}

// isReadOnGitHub reports whether people read a page there even if a site publishes it too.
func isReadOnGitHub(f *workspace.File) bool {
	return f.Parent.Parent == nil && (isEntryPage(f) && baseName(f) != "index" || isConventional(f))
}

// lacksSigns is nil for a page that is read, and a link that is meant for this place.
func (t *trail) lacksSigns(l refs.Link, hasNearMiss bool) *reason {
	s := t.snapshot
	switch read, meant := isRead(s, l.From) || t.aimedAt[l.From], hasNearMiss || isSlip(l) || t.isAtHome(l); {
	case !read && (!meant || isWorkingNote(s, l.From) || role.InSeries(l.From) || inventory.SkillFolder(l.From) != nil):
		return &reason{severity: checks.Info, why: "nothing links to this page"}
	case !read:
		return &reason{severity: withoutSign(l), why: "nothing links to this page"}
	case !meant && inventory.SkillFolder(l.From) != nil && l.Kind == markdown.Image:
		return &reason{severity: checks.Info, why: "no link of this page works, and an agent needs no image"}
	case !meant:
		return &reason{severity: withoutSign(l), why: "no link from this page to another works, as in text from elsewhere"}
	case role.InSeries(l.From):
		return &reason{severity: checks.Warn, why: "in a proposal or report"}
	}
	return nil
}

// isRead reports whether readers are led to a page, or come upon it at the top of the manual.
func isRead(s *workspace.Snapshot, f *workspace.File) bool {
	if site := refs.SiteOf(s, f); site != nil && site.Generator != "" || f.Parent.Path == "docs" && !isShouted(f) {
		return true
	}
	return inventory.IsLoadedFolder(f.Parent.Name) && f.Path[0] == '.' || workspace.Memo(s, linkTargets)[f]
}

// isFrontPage reports whether readers start from a page, so that the project answers for all of it.
func isFrontPage(s *workspace.Snapshot, f *workspace.File) bool {
	return f.Parent.Path == "." || isEntryPage(f) && !strings.Contains(f.Path, "/references/") || isConventional(f) || inventory.Of(s).Item(f) != nil
}

// workingLinks says which kinds of working link a page has.
type workingLinks struct{ toOthers, toItself bool }

func workingLinksOf(s *workspace.Snapshot, page *workspace.File) (w workingLinks) {
	for _, l := range refs.Of(s).From(page) {
		if l.State == refs.Found {
			w.toOthers, w.toItself = w.toOthers || l.To != page, w.toItself || l.To == page
		}
	}
	return w
}

// isAtHome reports whether the page has a working link to another file, or for a section, to anything.
func (t *trail) isAtHome(l refs.Link) bool {
	w := t.working.Of(l.From, func() workingLinks { return workingLinksOf(t.snapshot, l.From) })
	return w.toOthers || w.toItself && l.State == refs.NoSection
}
