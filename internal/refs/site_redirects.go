package refs

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var redirectWord = regexp.MustCompile(`(?i)redirect|rewrite`)

// redirectsIn returns the text that may declare redirects: all of a file that is named for them, and else what follows the word.
func redirectsIn(f *workspace.File) (text []byte) {
	if redirectWord.MatchString(f.Name) {
		return f.Text()
	}
	if f.Name == "docs.json" || f.Name == "mint.json" {
		settings, _ := f.JSON() // Mintlify itself says what is wrong with it
		for _, redirect := range settings.Get("redirects").Items() {
			text = fmt.Appendf(text, " %s ", redirect.Get("source").Text())
		}
		return text
	}
	if at := redirectWord.FindIndex(f.Text()); at != nil {
		text, _, _ = bytes.Cut(f.Text()[at[0]:], []byte("\nnav:"))
	}
	return text
}

// redirects reports whether the site sends the readers of a route on, by its name or by a pattern for a folder above it.
func (r *routes) redirects(route string) bool {
	route = routeKey(route)
	if route == "." || strings.HasPrefix(route, "..") {
		return false
	}
	for dir := path.Dir(route); dir != "."; dir = path.Dir(dir) {
		if slices.ContainsFunc([]string{"/*", "/:", "/(.", "/**"}, func(wildcard string) bool { return r.names(dir + wildcard) }) {
			return true
		}
	}
	return r.names(route)
}

// names looks for a route where one starts, with at most a base path before it.
func (r *routes) names(route string) bool {
	for rest := r.moved; ; {
		i := textfile.IndexWord(rest, route)
		if i < 0 {
			return false
		}
		lead := rest[bytes.LastIndexAny(rest[:i], " \t\n\"'`{[,=")+1 : i]
		if rest = rest[i+len(route):]; (len(lead) == 0 || lead[0] == '/' || lead[0] == '^') && (len(rest) < 2 || rest[0] != '/' || !textfile.IsNameByte(rest[1]) || bytes.HasPrefix(rest, []byte("/index"))) {
			return true
		}
	}
}
