package markdown

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

var (
	// explicitID covers {#id} and its spellings in kramdown, Python-Markdown and MDX.
	explicitID     = regexp.MustCompile(`\{(?::|/\*)?\s*(?:\.[\w-]+\s+)*#([^\s{}\\*]+)[^{}\n]*\}`)
	labelledTarget = regexp.MustCompile(`\[\[[^\[\]|]*\|`)
	blockID        = regexp.MustCompile(`(?m)(?:^|[\s\]>])\^([\pL\pN-]+)[ \t\r|]*$`)
)

// Anchors is what a fragment can point at in one document.
type Anchors struct {
	// Unknown is set when the document could not be parsed, so that no fragment can be judged.
	Unknown bool

	// The folded ids stand in few, each between two NULs, or else in many.
	few     string
	many    map[string]bool
	ordered []string
	// labelled are the headings with a labelled wikilink, which a vault shows as its label.
	labelled []string
	body     []byte
	loose    lazy[map[string]string]
	blocks   lazy[map[string]bool]
}

func newAnchors(d *Document) *Anchors {
	s := d.structure()
	a := &Anchors{Unknown: s.err != nil, body: d.Body(), ordered: make([]string, 0, len(s.headings))}
	add := func(id string) { a.ordered = append(a.ordered, id) }
	repeats := make(map[string]int, len(s.headings))
	for _, heading := range s.headings {
		// A tag before or after the words leaves a space, which renderers treat differently.
		trimmed := strings.TrimSpace(heading.Text)
		add(unique(Slug(trimmed), repeats))
		if trimmed != heading.Text {
			add(unique(Slug(heading.Text), repeats))
		}
		if strings.Contains(trimmed, "|") && strings.Contains(trimmed, "[[") {
			a.labelled = append(a.labelled, trimmed)
		}
	}
	for _, id := range s.htmlIDs {
		add(strings.TrimPrefix(id, "user-content-"))
	}
	if mayHoldID(d.Body()) {
		for _, at := range d.layout().prose {
			if block := d.Text[at.Start:at.End]; mayHoldID(block) {
				for _, m := range explicitID.FindAllSubmatch(block, -1) {
					add(string(m[1]))
				}
			}
		}
	}
	a.index()
	return a
}

// index keeps a usual page's ids in one string, which is smaller than a map and quicker to fetch from memory.
func (a *Anchors) index() {
	const maxFew = 32
	var few strings.Builder
	if len(a.ordered) > maxFew {
		a.many = make(map[string]bool, len(a.ordered))
	}
	for _, id := range a.ordered {
		if a.many != nil {
			a.many[fold(id)] = true
		} else {
			few.WriteString("\x00" + fold(id))
		}
	}
	a.few = few.String() + "\x00"
}

// mayHoldID is false only for text in which explicitID certainly finds nothing.
func mayHoldID(text []byte) bool {
	for {
		i := bytes.IndexByte(text, '{')
		if i < 0 {
			return false
		}
		text = bytes.TrimLeft(text[i+1:], ":/* \t\r\n\f")
		if len(text) > 0 && (text[0] == '#' || text[0] == '.') {
			return true
		}
	}
}

// unique numbers a repeated slug. The count is kept per slug, so many equal headings stay linear.
func unique(slug string, repeats map[string]int) string {
	result := slug
	for {
		if _, taken := repeats[result]; !taken {
			repeats[result] = 0
			return result
		}
		repeats[slug]++
		result = slug + "-" + strconv.Itoa(repeats[slug])
	}
}

// Has reports whether GitHub would scroll to a decoded fragment. Letter case does not matter to it.
func (a *Anchors) Has(fragment string) bool {
	id := strings.TrimPrefix(fold(fragment), "user-content-")
	return a.many[id] || strings.Contains(a.few, "\x00"+id+"\x00")
}

// All returns the headings' slugs, then the other anchors.
func (a *Anchors) All() []string { return a.ordered }

// Like returns an anchor with the same letters and digits as text, or "".
func (a *Anchors) Like(text string) string {
	return a.loose.get(func() map[string]string {
		byWords := make(map[string]string, len(a.ordered))
		for _, id := range a.ordered {
			if key := Words(id); byWords[key] == "" {
				byWords[key] = id
			}
		}
		for _, heading := range a.labelled {
			if key := Words(labelledTarget.ReplaceAllString(heading, "")); byWords[key] == "" {
				byWords[key] = Slug(heading)
			}
		}
		return byWords
	})[Words(text)]
}

// HasBlock reports whether a line ends with ^id, which is how a vault names a block.
func (a *Anchors) HasBlock(id string) bool {
	return a.blocks.get(func() map[string]bool {
		blocks := map[string]bool{}
		for line := range bytes.Lines(a.body) {
			if bytes.IndexByte(line, '^') < 0 {
				continue
			}
			if m := blockID.FindSubmatch(line); m != nil {
				blocks[fold(string(m[1]))] = true
			}
		}
		return blocks
	})[fold(id)]
}

// Slug is GitHub's anchor for a heading: lower case, hyphens for spaces, and no punctuation or symbols.
func Slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r <= unicode.MaxASCII && r != '_' && !isLetter(byte(r)) && !isDigit(byte(r)):
			return -1
		case unicode.IsLetter(r) || unicode.In(r, unicode.Nd, unicode.M, unicode.Pc, unicode.Nl, unicode.Other_Alphabetic):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.ReplaceAll(heading, "İ", dottedI))
}

// dottedI is the lower case of İ to GitHub. To other renderers, it is a plain i.
const dottedI = "i\u0307"

// Words reduces text to its letters and digits in lower case, which every slug rule keeps.
func Words(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r) {
			return r
		}
		return -1
	}, fold(text))
}

// fold also drops the zero-width joiners, which some renderers keep in a slug and some do not.
func fold(id string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u200c' || r == '\u200d' {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.ReplaceAll(textfile.Composed(id), dottedI, "i"))
}
