package refs

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	// needsNoHeading matches the fragments that the browser, GitHub, an editor, a player or a row of tabs provides.
	needsNoHeading = regexp.MustCompile(`^(?:(?i:_?top|readme|gh-(?:dark|light)-mode-only|start-of-content|repo-content-pjax-container|repository-container-header|footnote-label)|[#;?]+|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|` +
		`(?:user-content-)?fn(?:ref)?[-:].+|[\w-]+-ov-file|__(?:tabbed|codelineno)[-_\d]+|markdown-toc|(?:(?:ty)?method|variant|structfield)\.\w+|(?:t|page)=\d.*|(?::~:|[/!]|file:|tool:|tab/).*)$`)
)

// section judges the fragment of a link whose file was found.
func (rd reader) section(l Ref) Ref {
	if l.Fragment == "" {
		return l
	}
	page := l.To
	if page.IsDir() {
		page = Readme(page)
	}
	if isPastEnd(page, l.Fragment) {
		return l.with(PastEnd, page)
	}
	if page == nil || !markdown.IsMarkdown(page.Name) {
		return l
	}
	doc, err := page.Document()
	if err != nil || doc.Anchors().Unknown {
		return l.unchecked("sections of files that cannot be read")
	}
	anchors := doc.Anchors()
	if anchors.Has(l.Fragment) || needsNoHeading.MatchString(l.Fragment) {
		return l
	}
	isExample := isPlaceholder(l.Fragment) || page == rd.from && isStockAnchor(l.Fragment) && anchors.Like(l.Fragment) == "" ||
		rd.isBadge(l) || rd.doc.InNestedFence(l.At.Start)
	if isExample {
		return l.unchecked(reasonPlaceholder)
	}
	if site := PublisherOf(rd.snapshot, page); site != nil {
		if has, might := site.publishes(page, l.Fragment); has {
			return l
		} else if might {
			return l.unchecked(reasonGenerated)
		}
	} else if anchors.Like(l.Fragment) != "" && hasSiteKeys(doc) {
		return l // by another generator's slug
	}
	if name, ok := strings.CutPrefix(l.Fragment, "markdown-header-"); ok && anchors.Like(name) != "" && rd.snapshot.Root().Child("bitbucket-pipelines.yml") != nil {
		return l
	}
	if rd.wiki != nil && hasGollumSection(rd.wiki, page, l.Fragment) {
		return l
	}
	if isSpecSection(page, l.Fragment) {
		return l
	}
	if v := rd.vault(); v != nil && hasVaultSection(doc, l.Fragment) {
		return l
	}
	return l.with(NoSection, page)
}

var lineAnchor = regexp.MustCompile(`^L(\d{1,9})(?:C\d+)?(?:-L?\d+(?:C\d+)?)?$`)

// isPastEnd reports whether GitHub's anchor for some lines starts after a file's last.
func isPastEnd(f *workspace.File, fragment string) bool {
	m := lineAnchor.FindStringSubmatch(fragment)
	if m == nil {
		return false
	}
	doc, err := f.Document()
	first, _ := strconv.Atoi(m[1]) // the pattern bounds it
	return err == nil && len(doc.Text) > 0 && first > LineCount(f) && (!f.IsDocument() || !doc.Anchors().Has(fragment))
}

// LineCount does not count what follows the last line break.
func LineCount(f *workspace.File) int {
	return bytes.Count(bytes.TrimSuffix(f.Text(), []byte("\n")), []byte("\n")) + 1
}

// isStockAnchor is stricter than for a file, since many a real heading ends in Links or Path.
func isStockAnchor(fragment string) bool {
	return stockWord.MatchString(fragment) && (!strings.Contains(fragment, "-") || strings.HasPrefix(fragment, "link-to"))
}

// firstWithSection judges a link that may mean any of several pages.
func (rd reader) firstWithSection(l Ref, pages []*workspace.File) Ref {
	for _, page := range pages {
		if resolved := rd.section(l.with(Found, page)); resolved.State != NoSection {
			return resolved
		}
	}
	return rd.section(l.with(Found, pages[0]))
}

// Readme returns the file that GitHub shows for a folder, or nil.
func Readme(dir *workspace.File) *workspace.File {
	if !dir.IsDir() {
		return nil
	}
	return readmeOf(dir)
}

var readmeOf = workspace.FileFact(func(dir *workspace.File) *workspace.File {
	for _, f := range dir.Children() {
		if strings.EqualFold(f.Stem(), "README") && markdown.IsMarkdown(f.Name) {
			return f.Resolve()
		}
	}
	return nil
})

// HasSectionIn reports whether a link's fragment, if it has one, would work if the link led to another file.
func HasSectionIn(s *workspace.Snapshot, l Ref, to *workspace.File) bool {
	if l.ByName() {
		return vaultSection(l, []*workspace.File{to}).State == Found
	}
	return newReader(s, l.From).section(l.with(Found, to)).State != NoSection
}
