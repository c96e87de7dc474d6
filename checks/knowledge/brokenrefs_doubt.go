package knowledge

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/inventory"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// doubt weighs an old link that is not known to have worked. Many of those that survive in a repository are
// samples, leftovers, or text from elsewhere, in more forms than a list could name. So an error needs two signs of
// the opposite: that the page is read, and that the link is meant for this place. The result is nil if it has both.
func doubt(s *workspace.Snapshot, l links.Link, hasNearMiss bool) *reason {
	if place := first(doubtfulPlaces(), s, l); place != nil {
		return place
	}
	switch {
	case l.State == links.Missing && l.Kind == markdown.Wikilink:
		return &reason{severity: checks.Warn, why: "in a vault, a note may be linked before it is written"}
	case l.State == links.NoSection && !hasNearMiss && path.Ext(l.To.Name) == ".mdx" && bool(workspace.MemoFile(l.To, findComponents)):
		return &reason{severity: checks.Warn, why: "a component may add to that page"}
	case isFrontPage(s, l.From):
		return nil
	}
	isSlip := l.State != links.Missing && l.State != links.NoSection || l.Path == "" && l.Note != "" && !l.Doubtful
	switch read, meant := isRead(s, l.From), hasNearMiss || isSlip || isAtHome(s, l); {
	case !read && (!meant || isWorkingNote(s, l.From) || role.InSeries(l.From)):
		return &reason{severity: checks.Info, why: "nothing links to this page"}
	case !read:
		return &reason{severity: checks.Warn, why: "nothing links to this page"}
	case !meant:
		return &reason{severity: checks.Warn, why: "no link of this page works, as in text from elsewhere"}
	case role.InSeries(l.From):
		return &reason{severity: checks.Warn, why: "in a proposal or report"}
	}
	return nil
}

func doubtfulPlaces() []reason {
	return []reason{
		{checks.Info, "in a generated file", func(_ *workspace.Snapshot, l links.Link) bool { return seemsGenerated(l.From) }},
		{checks.Info, "in a skill that is installed from elsewhere", func(s *workspace.Snapshot, l links.Link) bool { return inventory.IsInstalled(s, l.From) }},
		{checks.Info, "in a sample", func(_ *workspace.Snapshot, l links.Link) bool { return l.State != links.NoSection && isSample(l.From) }},
		{checks.Info, "in a translation", func(_ *workspace.Snapshot, l links.Link) bool {
			return l.State == links.NoSection && !l.ByName() && role.IsTranslation(l.From)
		}},
		{checks.Info, "a build may make that page", isMadeByBuild},
		{checks.Info, "the site's templates may add to that page", func(s *workspace.Snapshot, l links.Link) bool {
			return l.State == links.NoSection && links.SiteOf(s, l.To) != nil && bool(workspace.MemoFile(l.To, findTemplateTags))
		}},
	}
}

type hasComponents bool

var componentTag = regexp.MustCompile(`(?m)^<[A-Z]`)

func findComponents(f *workspace.File) hasComponents {
	return hasComponents(componentTag.Match(f.Text()))
}

type hasTemplateTags bool

func findTemplateTags(f *workspace.File) hasTemplateTags {
	return hasTemplateTags(bytes.Contains(f.Text(), []byte("\n{{%")) || bytes.Contains(f.Text(), []byte("\n{{<")))
}

// isRead reports whether readers are led to a page.
func isRead(s *workspace.Snapshot, f *workspace.File) bool {
	if site := links.SiteOf(s, f); site != nil && site.Generator != "" {
		return true
	}
	return workspace.Memo(s, linkTargets)[f]
}

// isFrontPage reports whether readers start from a page, so that the project answers for all of it.
func isFrontPage(s *workspace.Snapshot, f *workspace.File) bool {
	return f.Parent.Path == "." || isEntryPage(f) && !strings.Contains(f.Path, "/references/") || isConventional(f) || inventory.Of(s).Item(f) != nil
}

// isAtHome reports whether the page has a working link of the kind that l is.
func isAtHome(s *workspace.Snapshot, l links.Link) bool {
	return slices.ContainsFunc(links.Of(s).From(l.From), func(other links.Link) bool {
		return other.State == links.Found && (other.To != l.From || l.State == links.NoSection)
	})
}

// manyOwnLinks is more links than people write by hand into the reference of an API.
const manyOwnLinks = 100

// seemsGenerated leaves out front pages, whose generator mostly adds a table to what people write.
func seemsGenerated(f *workspace.File) bool {
	doc, _ := f.Document()
	refs, _ := doc.Refs()
	return f.Parent.Path != "." && !isEntryPage(f) &&
		(role.IsGenerated(f) || strings.Contains(f.Stem(), "generated") || strings.Contains(strings.ToLower(f.Path), "api") && len(refs) > manyOwnLinks)
}

var sampleName = regexp.MustCompile(`(?i)(?:^|[-_. /])(?:examples?|samples?|demos?|benchmarks?|fake|syntax|style[-_]?guide)(?:$|[-_. /])`)

func isSample(f *workspace.File) bool {
	return !isEntryPage(f) && sampleName.MatchString(strings.TrimSuffix(f.Path, path.Ext(f.Name)))
}

// buildScripts are the Markdown files that a build's programs name.
type buildScripts []mentions

var buildName = regexp.MustCompile(`(?i)gen(?:$|[^dt])|build|sync`)

// isMadeByBuild reports whether a missing page is HTML, or a build script names it together with its folder.
func isMadeByBuild(s *workspace.Snapshot, l links.Link) bool {
	if l.State != links.Missing || l.Path == "" {
		return false
	}
	dir, name := path.Split(l.Path)
	inFolder := func(named string) bool {
		return named != "" && strings.HasSuffix("/"+dir, "/"+strings.TrimLeft(named, "./"))
	}
	return path.Ext(name) == ".html" || name == strings.ToLower(name) &&
		slices.ContainsFunc(workspace.Memo(s, readBuildScripts), func(m mentions) bool { return slices.ContainsFunc(m[name], inFolder) })
}

func readBuildScripts(s *workspace.Snapshot) (scripts buildScripts) {
	for _, f := range s.Files() {
		if isCode(f.Name) && buildName.MatchString(f.Stem()) && !strings.Contains(f.Name, "test") && !role.Of(s, f.Parent).Foreign() {
			scripts = append(scripts, mentionsIn(f))
		}
	}
	return scripts
}
