package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// attributeSyntax finds attributes in a tag that the tokenizer has delimited; the tokenizer gives no offsets.
var attributeSyntax = regexp.MustCompile(`\s([^\s"'=<>/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))`)

// linkAttributes names the attributes of a tag that point at a file.
func linkAttributes(tag string) []string {
	switch tag {
	case "a":
		return []string{"href"}
	case "img", "source":
		return []string{"src", "srcset"}
	case "video", "audio":
		return []string{"src", "poster"}
	}
	return nil
}

// readHTML takes links, ids, headings and comments from an HTML block or an inline tag.
func (r *reading) readHTML(at textfile.Span) {
	if within(r.comments, r.base+at.Start) {
		return
	}
	var heading *Heading
	tokens := html.NewTokenizer(bytes.NewReader(r.source[at.Start:at.End]))
	for offset := at.Start; ; {
		kind := tokens.Next()
		token := textfile.Span{Start: offset, End: offset + len(tokens.Raw())}
		offset = token.End
		switch kind {
		case html.ErrorToken:
			if heading != nil && strings.TrimSpace(heading.Text) != "" { // the end of its parent closes it
				r.headings = append(r.headings, *heading)
			}
			return
		case html.CommentToken:
			r.readComment(token)
		case html.TextToken:
			if heading != nil {
				heading.Text += string(tokens.Text())
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			if level := headingLevel(name); level > 0 {
				if heading != nil { // a browser ends it here, as when its end tag lacks the slash
					r.headings = append(r.headings, *heading)
				}
				heading = &Heading{Level: level, Offset: r.base + token.Start}
			}
			r.readAttributes(string(name), token)
		case html.EndTagToken:
			if name, _ := tokens.TagName(); heading != nil && headingLevel(name) > 0 {
				r.headings, heading = append(r.headings, *heading), nil
			}
		}
	}
}

var (
	inlineHeading = regexp.MustCompile(`\A<[hH]([1-6])(?:\s[^<>]*)?>(.*?)</?[hH][1-6]>`)
	anyTag        = regexp.MustCompile(`<[^<>]*>`)
)

// readInlineHeading takes a heading whose tags stand within a line of a paragraph or a table.
func (r *reading) readInlineHeading(tag textfile.Span) {
	const longest = 400
	if !opensHeading(r.source[tag.Start+1:]) || within(r.comments, r.base+tag.Start) {
		return
	}
	if m := inlineHeading.FindSubmatch(r.source[tag.Start:min(len(r.source), tag.Start+longest)]); m != nil {
		r.headings = append(r.headings, Heading{int(m[1][0] - '0'), html.UnescapeString(string(anyTag.ReplaceAll(m[2], nil))), r.base + tag.Start})
	}
}

// opensHeading is asked of what follows a <.
func opensHeading(text []byte) bool { return len(text) > 1 && text[0]|0x20 == 'h' && isDigit(text[1]) }

// tagMatters is false for an inline tag that certainly is no comment, link or anchor. The tokenizer is costly to start.
func tagMatters(tag []byte) bool {
	if bytes.HasPrefix(tag, []byte("<!")) || bytes.HasPrefix(tag, []byte("<?")) || hasTag(tag, linkAttributes) {
		return true
	}
	lower := bytes.ToLower(tag)
	return bytes.Contains(lower, []byte("id")) || bytes.Contains(lower, []byte("name"))
}

// readComment follows a comment past the end of its block: a blank line ends a <div> block, not a comment in it.
func (r *reading) readComment(token textfile.Span) {
	if !bytes.HasPrefix(r.source[token.Start:], []byte("<!--")) {
		return
	}
	if end := bytes.Index(r.source[token.Start:], []byte("-->")); end >= 0 {
		token.End = token.Start + end + len("-->")
	} else {
		token.End = len(r.source)
	}
	r.comments = append(r.comments, r.shift(token))
}

func headingLevel(tag []byte) int {
	if len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' {
		return int(tag[1] - '0')
	}
	return 0
}

func (r *reading) readAttributes(tag string, token textfile.Span) {
	raw := r.source[token.Start:token.End]
	if bytes.IndexByte(raw, '=') < 0 {
		return
	}
	for _, m := range attributeSyntax.FindAllSubmatchIndex(raw, -1) {
		name := strings.ToLower(string(raw[m[2]:m[3]]))
		start, end := max(m[4], m[6], m[8]), max(m[5], m[7], m[9])
		value := string(raw[start:end])
		if name == "id" || name == "name" {
			r.htmlIDs = append(r.htmlIDs, html.UnescapeString(value))
		}
		if !slices.Contains(linkAttributes(tag), name) {
			continue
		}
		kind := Image
		if tag == "a" {
			kind = Link
		}
		for _, url := range urlsOf(name, value) {
			dest := textfile.Span{Start: token.Start + start + url.Start, End: token.Start + start + url.End}
			if target := html.UnescapeString(value[url.Start:url.End]); target != "" && !isExternal(target) {
				r.add(Ref{Kind: kind, Target: target, At: textfile.Span{Start: token.Start + m[2], End: dest.End}, Dest: dest, HTML: true})
			}
		}
	}
}

var srcsetMember = regexp.MustCompile(`([^\s,]\S*[^\s,])(?:\s+[\d.]+[wx])?`)

func urlsOf(attribute, value string) []textfile.Span {
	if attribute != "srcset" {
		start := len(value) - len(strings.TrimLeft(value, " \t\r\n"))
		return []textfile.Span{{Start: start, End: start + len(strings.TrimSpace(value))}}
	}
	var urls []textfile.Span
	for _, m := range srcsetMember.FindAllStringSubmatchIndex(value, -1) {
		urls = append(urls, textfile.Span{Start: m[2], End: m[3]})
	}
	return urls
}
