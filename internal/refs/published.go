package refs

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// fewHeadings is the most that a page has when its content comes from a component or a shortcode.
const fewHeadings = 1

// maxCompared bounds the headings that each dead link is compared with.
const maxCompared = 200

var (
	// generation matches what makes headings out of data or code.
	generation = regexp.MustCompile(`(?m)^::: +\w+\.[.\w]*\s*$|\{%-?\s*for |\{(?:eval-rst|auto\w+)\}|^\[\[autodoc\]\]|^#+ .*\{\{`)
	component  = regexp.MustCompile(`\{\{[<%]|<[A-Z]\w*[\s/>]|^:::`)
	rawHeading = regexp.MustCompile(`(?m)^[ \t>]*#{1,6}[ \t]+(.+)$`)
	// tightHeading lacks the space, which Python-Markdown does not need.
	tightHeading = regexp.MustCompile(`^#{1,6}([^# \t].*)`)
	iconName     = regexp.MustCompile(`:[a-z][\w-]*:`)
	// tabTitle is a content tab, whose anchor may follow that of its section.
	tabTitle = regexp.MustCompile(`(?m)^\s*===\+? "(.+)"`)
	// attributeID is an explicit id where CommonMark sees HTML or no heading, and componentText what a component may make an id of.
	attributeID = regexp.MustCompile(`\{:? *#([^\s{}]+) *\}|\\label\{([^{}]+)\}|\]\(@id ([^()]+)\)`)
	// documented is a module whose reference mkdocstrings writes, with anchors that start with its name.
	documented    = regexp.MustCompile(`^::: +(\w+)\s*$`)
	componentText = regexp.MustCompile(`^\s*(?:<[A-Z]\w* +)?(?:name|child|prefix)="([^"\n]{4,})"`)
	parameter     = regexp.MustCompile(`<(?:Param|Response)Field +\w+="([^"\n]+)"`)
	rawAnchor     = regexp.MustCompile(`(?m)^\((.+)\)=|(?:\bid|<a name|<[A-Z]\w* title)=(?:["']([^"'\n]+)|([\w.-]+))`)
)

// publishedPage is what a site generator may make of a page, beyond what GitHub makes of it.
type publishedPage struct {
	anchors                     map[string]bool // by plainWords
	tabs, parts, modules, tight []string
	hasParts                    bool // it pulls in other files
	// marked are the headings with brackets that are no link, of which a generator may keep any part.
	marked []string
	open   bool // it may have anchors that no file shows
}

// publishedPageOf also reads lines that CommonMark hides, such as headings inside components and admonitions.
var publishedPageOf = workspace.ContentFact(func(page *workspace.File) publishedPage {
	doc, err := page.Document()
	if err != nil {
		return publishedPage{open: true}
	}
	p := publishedPage{anchors: map[string]bool{plainWords(doc.Front.Get("title").Text()): true}}
	each := func(pattern *regexp.Regexp, marks []string, visit func(text []byte)) {
		eachMatch(doc, pattern, marks, visit)
	}
	addHeading := func(text string) {
		words, id, _ := strings.Cut(text, "{")
		p.anchors[plainWords(words)], p.anchors[plainWords(id)] = true, true
		p.anchors[asciiWords(words)] = true
		if strings.ContainsAny(words, ":&") { // an icon's name is dropped, and some spell the ampersand
			p.anchors[plainWords(iconName.ReplaceAllString(words, ""))], p.anchors[plainWords(strings.ReplaceAll(words, "&", "and"))] = true, true
		}
		if strings.Contains(text, "[") && !strings.Contains(text, "](") && len(p.marked) < maxCompared {
			p.marked = append(p.marked, plainWords(text))
		}
	}
	repeats := map[string]int{"": 1} // Python-Markdown numbers the headings of one slug, and all that have none
	for _, heading := range doc.Headings() {
		addHeading(heading.Text)
		slug := asciiWords(heading.Text)
		if n := repeats[slug]; n > 0 {
			p.anchors[slug+strconv.Itoa(n)] = true
		}
		repeats[slug]++
	}
	each(rawHeading, []string{"# ", "#\t"}, func(text []byte) { addHeading(string(text)) })
	each(tightHeading, []string{"#"}, func(text []byte) { p.tight = append(p.tight, plainWords(string(text))) })
	each(rawAnchor, []string{")=", "id=", "name=", "title="}, func(text []byte) { p.anchors[plainWords(string(text))] = true })
	each(attributeID, []string{"{", "(@id "}, func(id []byte) { p.anchors[plainWords(string(id))] = true })
	each(componentText, []string{`name="`, `child="`, `prefix="`}, func(text []byte) { p.parts = append(p.parts, plainWords(string(text))) })
	each(documented, []string{"::: "}, func(name []byte) { p.modules = append(p.modules, string(name)) })
	each(parameter, []string{"Field "}, func(name []byte) { p.anchors["param"+plainWords(string(name))] = true })
	p.hasParts = slices.ContainsFunc(inclusionsOf(page), isPartName)
	each(tabTitle, []string{"==="}, func(title []byte) { p.tabs = append(p.tabs, plainWords(string(iconName.ReplaceAll(title, nil)))) })
	each(generation, []string{":::", "{", "[[auto"}, func([]byte) { p.open = true })
	p.open = p.open || doc.Front.Get("includes").IsList() || len(doc.Headings()) <= fewHeadings && component.Match(doc.Body())
	return p
})

// eachMatch visits what a pattern captures outside code. It is tried only on the lines that have one of its marks.
func eachMatch(doc *markdown.Document, pattern *regexp.Regexp, marks []string, visit func(text []byte)) {
	for _, line := range doc.LinesWith(marks...) {
		text := doc.Text[line.Start:line.End]
		for _, m := range pattern.FindAllSubmatchIndex(text, -1) {
			if block, _ := doc.CodeBlockAt(line.Start + m[0]); block.Language == "" && !doc.InCodeSpan(line.Start+m[0]) {
				visit(text[slices.Max(everyOther(m, 0)):slices.Max(everyOther(m, 1))])
			}
		}
	}
}

// everyOther returns the starts (0) or the ends (1) of a match's groups, or of the match if it has no groups.
func everyOther(match []int, first int) []int {
	var offsets []int
	for i := min(2, len(match)-2) + first; i < len(match); i += 2 {
		offsets = append(offsets, match[i])
	}
	return offsets
}

// publishes reports whether the page has an anchor once a site's generator has run, and if not, whether it might.
func (site *Site) publishes(page *workspace.File, fragment string) (has, might bool) {
	doc, _ := page.Document()
	if doc.Anchors().Like(fragment) != "" {
		return true, true
	}
	published, key := publishedPageOf(page), plainWords(fragment)
	has, might = published.anchors[key], published.open
	if site.Generator == "GitBook" { // it puts id- before a digit, and spells other scripts in Latin letters
		has = has || published.anchors[strings.TrimPrefix(key, "id")]
		might = might || slices.ContainsFunc(doc.Headings(), func(h markdown.Heading) bool { return asciiWords(h.Text) != plainWords(h.Text) })
	}
	has = has || site.Generator == "DocFX" && strings.TrimRight(fragment, "-0123456789") == "section" // for a heading without letters
	has = has || site.Generator == "MkDocs" && slices.Contains(published.tight, key)
	has = has || slices.ContainsFunc(published.tabs, func(title string) bool { return title != "" && strings.HasSuffix(key, title) })
	might = might || slices.ContainsFunc(published.parts, func(part string) bool { return part != "" && strings.HasPrefix(key, part) })
	might = might || slices.ContainsFunc(published.modules, func(module string) bool { return strings.HasPrefix(fragment+".", module+".") })
	might = might || published.mayShorten(fragment)
	might = might || site.Generator == "MkDocs" && strings.HasPrefix(fragment, "tag:") // from Material's list of tags
	might = might || site.Generator == "" && len(doc.Headings()) == 0
	for _, part := range partsOf(page) {
		if part == nil {
			might = true
			continue
		}
		included := publishedPageOf(part)
		has, might = has || included.anchors[key], might || included.open || included.hasParts
	}
	// The project's own code may turn a comment or a tag into an anchor that is named after it.
	if site.runsCode && !has {
		name := []byte(fragment[strings.LastIndexAny(fragment, ".:+")+1:])
		might = might || bytes.Contains(doc.Text, []byte("{{ ")) && len(doc.Headings()) <= fewHeadings ||
			slices.ContainsFunc(doc.Comments(), func(at textfile.Span) bool { return bytes.Contains(doc.Text[at.Start:at.End], name) })
	}
	return has, might
}

// mayShorten reports whether a fragment could be what a generator keeps of a marked heading.
func (p publishedPage) mayShorten(fragment string) bool {
	if p.marked == nil {
		return false
	}
	words := strings.Split(fragment, "-")
	for i, word := range words {
		words[i] = plainWords(word)
	}
	return slices.ContainsFunc(p.marked, func(heading string) bool { return hasInOrder(heading, words) })
}

// hasInOrder reports whether each word occurs in text, after the one before it.
func hasInOrder(text string, words []string) (found bool) {
	for _, word := range words {
		if _, text, found = strings.Cut(text, word); !found {
			return false
		}
	}
	return true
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

// asciiWords is what Python-Markdown's default slug keeps of a heading.
func asciiWords(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, plainWords(norm.NFKD.String(text)))
}

// readLabels finds MyST's targets, written (name)= above a heading. Any page of the site reaches one by its name.
func (site *Site) readLabels() map[string]*workspace.File {
	labels := map[string]*workspace.File{}
	for _, root := range site.content {
		for f := range root.Descendants() {
			if !markdown.IsMarkdown(f.Name) || !bytes.Contains(f.Text(), []byte(")=")) {
				continue
			}
			for line := range bytes.Lines(f.Text()) {
				if name, ok := bytes.CutSuffix(bytes.TrimSpace(line), []byte(")=")); ok && len(name) > 1 && name[0] == '(' {
					labels[string(name[1:])] = f
				}
			}
		}
	}
	return labels
}

// asLabel resolves [text](name) and [text](#name) where the site has such a target.
func (rd reader) asLabel(l Ref) Ref {
	if rd.site != nil && rd.site.Generator != "" && l.Faulty() {
		if page := rd.site.labels()[strings.TrimPrefix(l.Target, "#")]; page != nil {
			return l.with(Found, page)
		}
	}
	return l
}

// mayGainAnchors reports whether a page is published in a way that dreamcheck does not model: by an unknown generator,
// by the project's own code, or with a shortcode that may write headings. The root's README is read on GitHub too.
func mayGainAnchors(page *workspace.File) bool {
	s := page.Snapshot()
	site := PublisherOf(s, page)
	return site != nil && page != Readme(s.Root()) &&
		(site.Generator == "" || site.Generator == "JavaScript" || site.runsCode || hasShortcode(page))
}

var hasShortcode = workspace.ContentFact(func(page *workspace.File) bool {
	return bytes.Contains(page.Text(), []byte("\n{{%")) || bytes.Contains(page.Text(), []byte("\n{{<"))
})
