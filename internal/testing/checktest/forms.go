package checktest

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Forms are ways of saving a file that must not change a finding.
func Forms() []string { return []string{"bom", "crlf", "cr", "utf16", "tabs"} }

var marker = regexp.MustCompile(`(?m)^(#{1,6}|[-*]) `)

// InForm returns the arguments with which a test repository writes a file in one of the Forms. It leaves alone a
// file that has a form of its own, or that git or another tool would not read in every form.
func InForm(form, name, content string) (string, string) {
	extension := path.Ext(name)
	switch {
	case form == "", strings.Contains(name, " | "), content == "", !slices.Contains([]string{".md", ".mdc", ".mdx", ".json", ".jsonl", ".yml", ".yaml"}, extension):
		return name, content
	case form != "tabs":
		return name + " | " + form, content
	case !strings.HasPrefix(extension, ".md"):
		return name, content
	}
	return name, marker.ReplaceAllString(content, "$1\t")
}
