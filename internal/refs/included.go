package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxIncluders bounds the pages from which an included file's dead link is tried again.
const maxIncluders = 8

// inclusion matches the generators' ways of pulling in another file, and captures its name.
var inclusion = regexp.MustCompile(`(?:--8<--|\{\{\s*#(?:rustdoc_)?include|\{%-?\s*(?:include\w*(?:-markdown)?|tf\b|translate_file)|\{!|<!--\s*@?include:|` +
	`\{\{[<%]\s*(?:include|readfile)(?:\s+file=)?|\{include\}|\[!(?i:include)\s*\[[^\]]*\]\(|import \w+ from|<include>)\s*["']?([^\s"'{}!:)<]*)`)

// inclusionsOf returns the names that a page pulls in. A name is empty where it is computed.
var inclusionsOf = workspace.ContentFact(func(page *workspace.File) (names []string) {
	if doc, err := page.Document(); err == nil {
		marks := []string{"--8<--", "include", "{!", "readfile", "[!I", "import ", " tf ", "translate_file"}
		eachMatch(doc, inclusion, marks, func(name []byte) { names = append(names, string(bytes.TrimSuffix(name, []byte("-->")))) })
	}
	return names
})

// isPartName reports whether what a page includes may have headings.
func isPartName(name string) bool {
	return name == "" || markdown.IsMarkdown(name) || path.Ext(name) == ".html"
}

// includedFile finds a name from the page's folder, or else from any other, since generators differ in where they start.
func includedFile(s *workspace.Snapshot, page *workspace.File, name string) *workspace.File {
	if name == "" {
		return nil
	}
	if part := page.Parent.Lookup(name); part.IsRegular() {
		return part
	}
	found := EndingWith(s, strings.TrimLeft(strings.TrimPrefix(name, "@site"), "./@~"))
	if found = nearest(page, slices.DeleteFunc(slices.Clone(found), func(f *workspace.File) bool { return f == page })); len(found) > 0 {
		return found[0]
	}
	return nil
}

// partsOf returns the files that a page pulls in and that may have headings, with nil for each that cannot be found.
var partsOf = workspace.FileFact(func(page *workspace.File) (parts []*workspace.File) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(inclusionsOf(page)))) {
		if isPartName(name) {
			parts = append(parts, includedFile(page.Snapshot(), page, name))
		}
	}
	return parts
})

// includersOf returns, for each included file, the pages that pull it in.
var includersOf = workspace.Fact(func(s *workspace.Snapshot) map[*workspace.File][]*workspace.File {
	all, pages := map[*workspace.File][]*workspace.File{}, s.Documents()
	for i, parts := range parallel.Map(pages, func(page *workspace.File) []*workspace.File {
		if SiteOf(s, page) == nil {
			return nil
		}
		return partsOf(page)
	}) {
		for _, part := range parts {
			if part != nil && len(all[part]) < maxIncluders {
				all[part] = append(all[part], pages[i])
			}
		}
	}
	return all
})

// worksWhereIncluded reports whether a site pulls the link's file into a page from which the link works.
func worksWhereIncluded(s *workspace.Snapshot, l Ref) bool {
	if l.ByName() || len(sitesOf(s).byContent) == 0 {
		return false
	}
	return slices.ContainsFunc(includersOf(s)[l.From], func(page *workspace.File) bool {
		rd := newReader(s, page)
		rd.doc, _ = l.From.Document()
		return rd.resolve(Ref{From: page, Kind: l.Kind, HTML: l.HTML, Target: l.Target, At: l.At, Dest: l.Dest}).State == Found
	})
}
