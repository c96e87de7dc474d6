package knowledge

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// embedsPage matches how a program takes a Markdown file in, and captures its path.
var embedsPage = regexp.MustCompile(`(?:\bfrom |\b(?:import|require|include_str!)\(\s*)["']([^"'\n]+\.md)[?"']|//go:embed (\S+\.md)\b`)

// embeddedPages are the documents that the project's code takes in.
type embeddedPages fileSet

func findEmbeddedPages(s *workspace.Snapshot) embeddedPages {
	pages := embeddedPages{}
	for _, found := range parallel.Map(s.Files(), func(f *workspace.File) (found []*workspace.File) {
		if !isOwnCode(s, f) || mentionsIn(f) == nil {
			return nil
		}
		for _, m := range embedsPage.FindAllSubmatch(f.Text(), -1) {
			name := string(m[1]) + string(m[2])
			if page := f.Parent.Lookup(name); page != nil {
				found = append(found, page)
			} else {
				found = append(found, refs.Nearest(s, f, strings.TrimLeft(name, "@~$/"))...)
			}
		}
		return found
	}) {
		for _, page := range found {
			pages[page] = true
		}
	}
	return pages
}

// isShownByProgram reports whether a link is a route, or another renderer's slug, in a page that the project's program shows.
func isShownByProgram(s *workspace.Snapshot, l refs.Link) bool {
	isOtherSlug := l.State == refs.NoSection && hasAnchor(l.To, l.Fragment)
	isRoute := l.State == refs.Missing && !l.ByName() && (strings.HasPrefix(l.Target, "/") || path.Ext(l.Name()) == "")
	return (isOtherSlug || isRoute) && !strings.EqualFold(l.From.Stem(), "README") && workspace.Memo(s, findEmbeddedPages)[l.From]
}

// isListedFromContent reports whether a table of contents names a page from the folder that holds the pages.
func isListedFromContent(_ *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.Missing && slices.Contains([]string{"SUMMARY.md", "_sidebar.md", "_navbar.md"}, l.From.Name) &&
		slices.ContainsFunc([]string{"docs", "src", "content"}, func(name string) bool { return l.From.Parent.Child(name).Lookup(l.Name()) != nil })
}

// isFoundByPandoc reports whether an image is found from a folder above its page in which a script runs Pandoc.
func isFoundByPandoc(s *workspace.Snapshot, l refs.Link) bool {
	if l.Kind != markdown.Image || l.State != refs.Missing && l.State != refs.WrongStart || isEntryPage(l.From) {
		return false
	}
	folders := workspace.Memo(s, func(*workspace.Snapshot) *pandocFolders { return &pandocFolders{} })
	for dir := l.From.Parent.Parent; dir != nil; dir = dir.Parent {
		if dir.Lookup(l.Name()) != nil && folders.Of(dir, func() bool { return slices.ContainsFunc(dir.Children(), runsPandoc) }) {
			return true
		}
	}
	return false
}

type pandocFolders struct{ workspace.PerFile[bool] }

// pandocCall stands outside comments.
var pandocCall = regexp.MustCompile(`(?m)^[^#\n]*\bpandoc\b`)

func runsPandoc(f *workspace.File) bool {
	isScript := slices.Contains([]string{"makefile", "justfile"}, strings.ToLower(f.Name)) || slices.Contains([]string{".sh", ".ps1", ".bat"}, path.Ext(f.Name))
	return isScript && pandocCall.Match(f.Text())
}
