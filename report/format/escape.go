package format

import (
	"net/url"
	"regexp"
	"strings"
)

// maxMessage keeps one absurd link from taking up a whole comment.
const maxMessage = 600

// ordinaryWord is a word that Markdown and GitHub's autolinks leave alone, with the punctuation around it.
var (
	ordinaryWord = regexp.MustCompile(`^(?:[\pL\pN][\pL\pN\pM'’%,-]*|—)$`)
	wordParts    = regexp.MustCompile(`^(\(?)(.*?)([.,;:?)]*)$`)
	issueNumber  = regexp.MustCompile(`(?i)\bGH-\d`)
)

// prose renders a sentence that holds repository text. Every word that is not plainly a word goes into
// a code span, where it can neither mention, link nor format. That also sets paths off from the words.
func prose(text string) string {
	var out, pending []string
	flush := func(suffix string) {
		if pending != nil {
			out, pending = append(out, code(strings.Join(pending, " "))+suffix), nil
		}
	}
	for _, word := range strings.Fields(shorten(Plain(text), maxMessage)) {
		parts := wordParts.FindStringSubmatch(word)
		switch {
		case ordinaryWord.MatchString(parts[2]) && !issueNumber.MatchString(word) && !strings.HasPrefix(strings.ToLower(parts[2]), "www"):
			flush("")
			out = append(out, word)
		case parts[2] == "" || strings.Contains(parts[2], "(") || strings.HasSuffix(parts[2], "/") && strings.HasPrefix(parts[3], "."): // as in ../..
			pending = append(pending, word)
		default:
			if pending = append(pending, parts[1]+parts[2]); parts[1] != "" {
				pending[len(pending)-1] = strings.TrimSuffix(word, ",")
				if strings.HasSuffix(word, ",") {
					flush(",")
				}
			} else if parts[3] != "" {
				flush(parts[3])
			}
		}
	}
	flush("")
	return strings.Join(out, " ")
}

// code renders text as a code span that it cannot end.
func code(text string) string {
	text = shorten(Plain(text), maxMessage)
	fence := fenceFor(text, "`")
	if len(fence) > 1 || strings.TrimSpace(text) == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// fenceFor lengthens a run of backticks until text has none as long.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

// cell protects a table, whose bars count even inside a code span.
func cell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// escapePath encodes each part of a path for a URL. A colon too, which could read as a scheme.
func escapePath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(url.PathEscape(part), ":", "%3A")
	}
	return strings.Join(parts, "/")
}
