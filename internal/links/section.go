package links

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	// needsNoHeading matches the fragments that the browser, GitHub or an editor provides.
	needsNoHeading = regexp.MustCompile(`^(?:(?i:_?top|readme|start-of-content)|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|` +
		`(?:user-content-)?fn(?:ref)?[-:].+|[\w-]+-ov-file|(?::~:|[/!]|file:|tool:).*)$`)
	// pullsInText matches the ways in which a site generator adds headings that the file does not show.
	pullsInText = regexp.MustCompile(`(?m)--8<--|\{\{\s*#(?:rustdoc_)?include|\{%-?\s*(?:include|for)|\{!|\{\{[<%]|^::: +\w+[.\w]*\s*$|` +
		`<!--\s*@include|^import .*\.mdx?['"]|\{(?:include|eval-rst|auto\w+)\}|\[!(?i:include)|^\s*<[A-Z]\w*(?:\s[^>]*)?/>`)
	rawHeading = regexp.MustCompile(`(?m)^[ \t>]*#{1,6}[ \t]+(.+)$|^\((.+)\)=|\b(?:id|name|title)=["']([^"']+)`)
)

// section judges the fragment of a link whose file was found.
func (rd reader) section(l Link) Link {
	if l.Fragment == "" {
		return l
	}
	page := l.To
	if page.IsDir() {
		page = Readme(page)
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
	if isPlaceholder(l.Fragment) || page == rd.from && stockWord.MatchString(l.Fragment) && anchors.Like(l.Fragment) == "" {
		return l.unchecked(reasonPlaceholder)
	}
	if SiteOf(rd.snapshot, page) != nil || path.Ext(page.Name) == ".mdx" {
		switch published := workspace.MemoFile(page, readPublishedPage); {
		case anchors.Like(l.Fragment) != "" || published.anchors[plainWords(l.Fragment)]:
			return l
		case published.open:
			return l.unchecked("sections of pages that a site generator adds to")
		}
	}
	if v := vaultOf(rd.snapshot, rd.from); v != nil && hasVaultSection(doc, l.Fragment) {
		return l
	}
	return l.with(NoSection, page)
}

// Readme returns the file that GitHub shows for a folder, or nil.
func Readme(dir *workspace.File) *workspace.File {
	for _, f := range dir.Children() {
		if strings.EqualFold(f.Stem(), "README") && markdown.IsMarkdown(f.Name) {
			return f.Resolve()
		}
	}
	return nil
}

// publishedPage is what a site generator may make of a page, beyond what GitHub makes of it.
type publishedPage struct {
	anchors map[string]bool // by plainWords
	open    bool            // it may have anchors that cannot be seen here
}

// readPublishedPage also reads lines that CommonMark hides, such as headings inside components and admonitions.
func readPublishedPage(page *workspace.File) publishedPage {
	doc, _ := page.Document()
	p := publishedPage{anchors: map[string]bool{plainWords(doc.Front.Get("title").Text()): true}, open: pullsInText.Match(doc.Body())}
	for _, heading := range doc.Headings() {
		text, _, _ := strings.Cut(heading.Text, "{")
		p.anchors[plainWords(text)] = true
	}
	for _, m := range rawHeading.FindAllSubmatch(doc.Body(), -1) {
		text, id, _ := bytes.Cut(bytes.Join(m[1:], nil), []byte("{"))
		p.anchors[plainWords(string(text))], p.anchors[plainWords(string(id))] = true, true
	}
	return p
}

// plainWords is markdown.Words without accents, which several generators strip.
func plainWords(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(markdown.Words(text)))
}
