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

// inclusions are the names that a page pulls in. A name is empty where it is computed.
type inclusions []string

func readInclusions(page *workspace.File) (names inclusions) {
	if doc, err := page.Document(); err == nil {
		marks := []string{"--8<--", "include", "{!", "readfile", "[!I", "import ", " tf ", "translate_file"}
		eachMatch(doc, inclusion, marks, func(name []byte) { names = append(names, string(bytes.TrimSuffix(name, []byte("-->")))) })
	}
	return names
}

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
func partsOf(s *workspace.Snapshot, page *workspace.File) []*workspace.File {
	return workspace.Memo(s, func(*workspace.Snapshot) *pageParts { return &pageParts{} }).Of(page, func() (parts []*workspace.File) {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(workspace.MemoFile(page, readInclusions)))) {
			if isPartName(name) {
				parts = append(parts, includedFile(s, page, name))
			}
		}
		return parts
	})
}

type pageParts struct {
	workspace.PerFile[[]*workspace.File]
}

// includers are, for each included file, the pages that pull it in.
type includers map[*workspace.File][]*workspace.File

func findIncluders(s *workspace.Snapshot) includers {
	all, pages := includers{}, s.Documents()
	for i, parts := range parallel.Map(pages, func(page *workspace.File) []*workspace.File {
		if SiteOf(s, page) == nil {
			return nil
		}
		return partsOf(s, page)
	}) {
		for _, part := range parts {
			if part != nil && len(all[part]) < maxIncluders {
				all[part] = append(all[part], pages[i])
			}
		}
	}
	return all
}

// WorksWhereIncluded reports whether a site pulls the link's file into a page from which the link works.
func WorksWhereIncluded(s *workspace.Snapshot, l Link) bool {
	if l.ByName() || len(workspace.Memo(s, findSites).byContent) == 0 {
		return false
	}
	return slices.ContainsFunc(workspace.Memo(s, findIncluders)[l.From], func(page *workspace.File) bool {
		rd := newReader(s, page)
		rd.doc, _ = l.From.Document()
		return rd.resolve(Link{Ref: l.Ref, From: page}).State == Found
	})
}
