package refs

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// crossReference is how the generators of a program's manual name a part of it: Documenter and Doxygen with a command,
// ExDoc in backticks, and rustdoc by a path, a call, a kind or a page.
var crossReference = regexp.MustCompile(`^[@\\](?:ref|id|cite[pt]?|extref|subpage)\b|^\x60(?:\w+:)?[\w:][\w.:/#!?-]*\x60$|^[A-Za-z_]\w*(?:(?:::\w+)+[!()]*|!|\(\))$|` +
	`^(?:struct|enum|trait|fn|macro|mod|type)(?:@\w+|\.\w+\.html)$`)

// isLookedUp reports whether a destination is a name for such a generator. DocC finds an image anywhere in its catalog.
func (rd reader) isLookedUp(l Ref, target string) bool {
	return crossReference.MatchString(target) || l.Kind == Image && !strings.Contains(target, "/") && strings.Contains(rd.from.Path, ".docc/") ||
		rd.isCrateItem(l, target) || rd.isPkgdownPath(target)
}

var typeName = regexp.MustCompile(`^[A-Z][a-z]\w*$`)

// isCrateItem reports whether a link gives a type's name as code, in a README that is also its crate's first page.
func (rd reader) isCrateItem(l Ref, target string) bool {
	return typeName.MatchString(target) && bytes.HasPrefix(rd.doc.Text[l.At.Start:], []byte("[`")) &&
		bytes.Contains(rd.from.Parent.Lookup("src/lib.rs").Text(), []byte(`include_str!("../`+rd.from.Name))
}

// isPkgdownPath reports whether the home page of an R package's site names a folder that pkgdown fills.
func (rd reader) isPkgdownPath(target string) bool {
	dir := rd.from.Parent
	return rd.from.Name == "index.md" && (dir.Name == "pkgdown" || dir.Child("_pkgdown.yml") != nil) &&
		(slices.Contains([]string{"reference", "articles", "news"}, firstName(target)) || dir.Name == "pkgdown" && dir.Parent.Lookup(target) != nil)
}

// isFoundByManual reports whether a dead link works in a manual that Doxygen, ExDoc or Pandoc makes of many files. They take
// a path from the project's root, and a page's bare name or a label from anywhere.
func isFoundByManual(s *workspace.Snapshot, l Ref) bool {
	if l.State == NoSection {
		return l.To == l.From && SiteOf(s, l.From) == nil && len(l.From.Parent.Children()) <= maxParts && slices.ContainsFunc(l.From.Parent.Children(), func(f *workspace.File) bool {
			return f.IsDocument() && labelsOf(f)[l.Fragment]
		})
	}
	to := l.To
	if l.State == Missing && !l.ByName() && !strings.Contains(l.Name(), "/") {
		if namesakes := Nearest(s, l.From, l.Name()); len(namesakes) > 0 {
			to = namesakes[0]
		}
	} else if l.State != WrongStart {
		return false
	}
	if !to.IsDocument() {
		return false
	}
	isDoxyfile := func(f *workspace.File) bool { return strings.HasPrefix(f.Name, "Doxyfile") }
	extras := s.Root().Child("mix.exs").Text()
	return l.State == WrongStart && (slices.ContainsFunc(l.From.Parent.Children(), isDoxyfile) || slices.ContainsFunc(s.Root().Children(), isDoxyfile)) ||
		bytes.Contains(extras, []byte(`"`+to.RepoPath()+`"`)) && (l.State == WrongStart || bytes.Contains(extras, []byte(`"`+l.From.RepoPath()+`"`)))
}

// labels are a page's explicit ids.
type labels map[string]bool

var labelsOf = workspace.ContentFact(func(page *workspace.File) labels {
	found := labels{}
	if doc, err := page.Document(); err == nil {
		eachMatch(doc, attributeID, []string{"{"}, func(id []byte) { found[string(id)] = true })
	}
	return found
})

// maxParts is the most files that a folder has when a generator joins them.
const maxParts = 50

// isSpecSection knows spec-md, which joins the files of a folder into one page and puts sec- before each heading's anchor.
func isSpecSection(page *workspace.File, fragment string) bool {
	name, ok := strings.CutPrefix(fragment, "sec-")
	parts := page.Parent.Children()
	return ok && len(parts) <= maxParts && bytes.Contains(page.Snapshot().Root().Child("package.json").Text(), []byte("spec-md")) && slices.ContainsFunc(parts, func(part *workspace.File) bool {
		if !part.IsDocument() {
			return false
		}
		doc, err := part.Document()
		return err == nil && doc.Anchors().Like(name[strings.LastIndexByte(name, '.')+1:]) != ""
	})
}
