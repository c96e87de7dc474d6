package refs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// literal is a plain string in JavaScript or JSON. Nothing is run, so what is computed is not seen.
type literal struct {
	at textfile.Span
	// key is the one that it is the value of, or that the list around it is.
	key    string
	isItem bool
	// above are the keys of all that it is nested in.
	above []string
}

// scriptToken is a comment, a string, a name or a mark.
var scriptToken = regexp.MustCompile(`//[^\n]*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\x60[^\x60]*\x60|[\w$]+|\S`)

func literalsOf(text []byte) (all []literal) {
	const deepest = 64
	tokens := slices.DeleteFunc(scriptToken.FindAllIndex(text, -1), func(m []int) bool { return text[m[0]] == '/' && m[1]-m[0] > 1 })
	token := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return string(text[tokens[i][0]:tokens[i][1]])
	}
	keyBefore := func(i int) string {
		if token(i-1) != ":" {
			return ""
		}
		return strings.Trim(token(i-2), `"'`)
	}
	var marks []byte
	var keys []string
	for i, m := range tokens {
		switch c := text[m[0]]; {
		case c == '[' || c == '{' || c == '(':
			marks, keys = append(marks, c), append(slices.Clip(keys), keyBefore(i))
		case (c == ']' || c == '}' || c == ')') && len(marks) > 0:
			marks, keys = marks[:len(marks)-1], keys[:len(keys)-1]
		case (c == '"' || c == '\'') && m[1]-m[0] > len(`""`) && len(marks) > 0 && strings.Contains(",]}", token(i+1)):
			l := literal{textfile.Span{Start: m[0] + 1, End: m[1] - 1}, keyBefore(i), false, keys}
			if marks[len(marks)-1] == '[' && strings.Contains(",[", token(i-1)) {
				l.key, l.isItem = keys[len(keys)-1], true
			}
			all = append(all, l)
		}
		if len(marks) > deepest {
			return nil
		}
	}
	return all
}

func isScript(name string) bool {
	return slices.Contains([]string{".js", ".cjs", ".mjs", ".ts", ".mts", ".json"}, path.Ext(name))
}

func isSidebarsName(name string) bool { return strings.HasPrefix(name, "sidebars") && isScript(name) }

func isSidebars(f *workspace.File) bool {
	return isSidebarsName(f.Name) && siteAt(f.Parent, "Docusaurus") != nil
}

func docusaurusEntries(f *workspace.File) (all []Ref) {
	site := siteAt(f.Parent, "Docusaurus")
	isCurrent := func(page *workspace.File) bool {
		return !strings.Contains(page.Path, "versioned_docs") && !strings.Contains("/"+page.Path, "/i18n")
	}
	starts := slices.DeleteFunc(slices.Clone(site.content), func(dir *workspace.File) bool { return !isCurrent(dir) || dir.Name == "blog" || dir.Name == "pages" })
	for _, lit := range literalsOf(f.Text()) {
		l := declared(f, Entry, lit.at)
		isID := lit.key == "id" && !lit.isItem || lit.isItem && lit.key != "" && lit.key != "keywords"
		if !isID || slices.Contains(lit.above, "customProps") || strings.ContainsAny(l.Target, ":#") {
			continue
		}
		l = l.lookIn(triesOf(starts, l.Target, ".md", ".mdx"))
		// An id drops the numbers that order its folders, and may take its last name from the frontmatter.
		if pages := site.routes().pages[routeKey(l.Target)]; l.State != Found && slices.ContainsFunc(pages, isCurrent) {
			l.Path, l.Note, l.tries = "", "", nil
			l = l.with(Found, pages[slices.IndexFunc(pages, isCurrent)])
		}
		all = append(all, l.asPage(site.matches(docusaurusPlugins)))
	}
	return all
}

// docusaurusPlugins write pages.
var docusaurusPlugins = regexp.MustCompile(`typedoc|openapi-docs|remote-content|graphql-markdown`)

func isVitePressSettings(f *workspace.File) bool {
	return isScript(f.Name) && vitePressOf(f) != nil
}

// vitePressOf knows a file in .vitepress, or in a folder of settings there.
func vitePressOf(f *workspace.File) *Site {
	dir := f.Parent
	if dir.Parent != nil && dir.Parent.Name == ".vitepress" && dir.Name != "theme" {
		dir = dir.Parent
	}
	if dir.Name != ".vitepress" {
		return nil
	}
	return siteMarkedBy(dir)
}

func vitePressEntries(f *workspace.File) (all []Ref) {
	site, literals := vitePressOf(f), literalsOf(f.Text())
	var bases []string // a group's base goes before its links
	for _, lit := range literals {
		if lit.key == "base" {
			bases = append(bases, string(f.Text()[lit.at.Start:lit.at.End]))
		}
	}
	for _, lit := range literals {
		l := declared(f, Entry, lit.at)
		name := strings.TrimSuffix(strings.TrimSuffix(strings.Trim(l.Name(), "/"), ".html"), ".md")
		if lit.key != "link" || lit.isItem || name == "" || strings.Contains(name, ":") || strings.HasPrefix(l.Target, "//") || hasExtension(name) {
			continue
		}
		tries := triesOf(site.content, name, ".md", "/index.md")
		for _, base := range bases {
			for _, root := range site.content {
				tries = append(tries, triesOf([]*workspace.File{root.Lookup(base)}, name, ".md", "/index.md")...)
			}
		}
		// A computed base, rewrites, dynamic routes and the public folder also give pages.
		isOpen := l.Target[0] != '/' || site.says("rewrites") || site.routes().computed[path.Dir(routeKey(name))] || site.routes().redirects(name)
		if l = l.lookIn(tries); l.State == Missing && (isOpen || slices.ContainsFunc(site.public, func(dir *workspace.File) bool { return dir.Lookup(name) != nil })) {
			l = l.unchecked(reasonRoute)
		}
		all = append(all, l.asPage(l.State == Missing && f.Snapshot().Lookup(path.Dir(l.Path)) == nil))
	}
	return all
}
