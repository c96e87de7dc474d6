package refs

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// includer is one tool's way to pull a file into a page, by its documentation.
type includer struct {
	// mark is in every such line. pattern captures the file, and then perhaps a named part of it.
	mark    string
	pattern *regexp.Regexp
	// applies says whether the tool reads the page.
	applies func(rd reader) bool
	// tries says where it looks for a name.
	tries func(rd reader, name string) []try
	// inCode is set where the tool runs before Markdown is parsed.
	inCode bool
	// part is the line that starts a named part, with %s for the name.
	part string
	// more finds the names that stand on lines of their own. It may be nil.
	more func(*markdown.Document) []textfile.Span
}

var includers = []includer{
	{ // pymdownx.snippets
		mark: "8<-", pattern: regexp.MustCompile(`^[\s>]*-+8<-+[ \t]+["']([^"':]+)(?::([A-Za-z][\w-]*)|[:\d,-]*)["']\s*$`), inCode: true, part: `\[\s*start\s*:\s*%s\s*\]`,
		applies: isSetUp("MkDocs", "pymdownx.snippets"), tries: fromBasePath("pymdownx.snippets"), more: snippetList,
	},
	{ // mkdocs-include-markdown-plugin
		mark: "include", pattern: regexp.MustCompile(`^(?:[^\x60]*\{%-?)?\s*include(?:-markdown)?\s+["']([^"']+)["']`), inCode: true,
		applies: isSetUp("MkDocs", "include-markdown"),
		tries: func(rd reader, name string) []try {
			return triesOf(slices.Concat([]*workspace.File{rd.from.Parent}, rd.site.content), name)
		},
	},
	{ // markdown-include
		mark: "{!", pattern: regexp.MustCompile(`^\s*\{!>?\s*([^\s!\[]+)`), inCode: true,
		applies: isSetUp("MkDocs", "markdown_include", "mdx_include"), tries: fromBasePath("markdown_include.include", "mdx_include"),
	},
	{
		mark: "{{", pattern: regexp.MustCompile(`(?:^|[^\\])\{\{\s*#(?:include|rustdoc_include|playground)\s+([^\s:}]+)(?::([A-Za-z_][\w-]*))?`), inCode: true, part: `ANCHOR:\s*%s(?:[^\w-]|$)`,
		applies: isSetUp("mdBook", ""), tries: fromPage,
	},
	{
		mark: "<<<", pattern: regexp.MustCompile(`^\s*<<<\s*([^\s#{\[]+)(?:#([\w.-]+))?`), part: `(?i:region)\b.*\b%s`,
		applies: isSetUp("VitePress", ""), tries: fromSourceRoot,
	},
	{
		mark: "@include:", pattern: regexp.MustCompile(`^\s*<!--\s*@include:\s*([^\s#{>]*[^\s#{>-])`),
		applies: isSetUp("VitePress", ""), tries: fromSourceRoot,
	},
	{ // MDX
		mark: "import ", pattern: regexp.MustCompile(`^import\s(?:[^"']*\sfrom\s*)?["'](?:!*[\w-]+!)?((?:\.\.?|@site|/snippets)/[^"'?]+)`),
		applies: func(rd reader) bool { return path.Ext(rd.from.Name) == ".mdx" || isSetUp("Docusaurus", "")(rd) }, tries: asModule,
	},
	{ // Copilot
		mark: "#file:", pattern: regexp.MustCompile(`(?:^|[\s(])#file:['"]?([\w./-]*\w\.\w+)`),
		applies: func(rd reader) bool {
			it := inventory.Of(rd.snapshot).Item(rd.from)
			return it != nil && it.Host == hosts.Copilot && it.InProject()
		},
		tries: func(rd reader, name string) []try {
			starts := []*workspace.File{rd.from.Parent, rd.snapshot.Dir()}
			for _, f := range EndingWith(rd.snapshot, name) { // the editor's picker writes only a file's name
				starts = append(starts, f.Parent)
			}
			return triesOf(starts, name)
		},
	},
}

// isSetUp recognises the pages of a generator whose settings have one of some words.
func isSetUp(generator string, words ...string) func(reader) bool {
	return func(rd reader) bool {
		return rd.site != nil && rd.site.Generator == generator && slices.ContainsFunc(words, rd.site.says)
	}
}

func fromPage(rd reader, name string) []try { return triesOf([]*workspace.File{rd.from.Parent}, name) }

func fromSourceRoot(rd reader, name string) []try {
	if rest, ok := strings.CutPrefix(name, "@"); ok {
		return triesOf(rd.site.content, strings.TrimPrefix(rest, "/"))
	}
	return fromPage(rd, name)
}

// fromBasePath starts where an extension's settings say, from the folder that MkDocs is run in. That is mostly the
// one of its configuration, and else the repository's root.
func fromBasePath(extensions ...string) func(reader, string) []try {
	return func(rd reader, name string) []try {
		var bases []string
		for _, extension := range extensions {
			bases = append(bases, basePathsOf(rd.site.marker)[extension]...)
		}
		if bases == nil {
			bases = []string{"."}
		}
		var starts []*workspace.File
		for _, base := range bases {
			switch variable, rest, _ := strings.Cut(base, "/"); variable {
			case "":
				starts = append(starts, rd.from.Parent) // a bare !relative
			case "$docs_dir":
				starts = append(starts, rd.site.content[0].Lookup(rest))
			case "$config_dir":
				starts = append(starts, rd.site.dir.Lookup(rest))
			default:
				starts = append(starts, rd.site.dir.Lookup(base), rd.snapshot.Root().Lookup(base))
			}
		}
		return triesOf(slices.Compact(starts), name)
	}
}

var basePathsOf = workspace.ContentFact(func(f *workspace.File) map[string][]string {
	settings, _ := f.PyYAML() // NavigationFault says what is wrong with it
	bases := map[string][]string{}
	for _, item := range settings.Get("markdown_extensions").Items() {
		for extension, options := range item.Fields() {
			if base := options.Get("base_path"); base.IsList() {
				for _, v := range base.Items() {
					bases[extension] = append(bases[extension], v.Text())
				}
			} else if base.Exists() {
				bases[extension] = []string{base.Text()}
			}
		}
	}
	return bases
})

// asModule resolves as a bundler does.
func asModule(rd reader, name string) []try {
	start := rd.from.Parent
	if top, rest, _ := strings.Cut(name, "/"); top == "@site" || top == "" {
		if rd.site == nil || rd.site.Generator == "" {
			return nil
		}
		start, name = rd.site.dir, rest
	}
	tries := triesOf([]*workspace.File{start}, name, "", ".tsx", ".ts", ".jsx", ".js", ".mjs", ".json", ".mdx", "/index.tsx", "/index.ts", "/index.jsx", "/index.js")
	if stem, ok := strings.CutSuffix(name, ".js"); ok { // TypeScript's way to name its own files
		tries = append(tries, try{start, stem, ".ts"}, try{start, stem, ".tsx"})
	}
	return tries
}

func (rd reader) includes() (all []Ref) {
	for _, in := range includers {
		if !in.applies(rd) {
			continue
		}
		for _, line := range rd.doc.LinesWith(in.mark) {
			for _, m := range in.pattern.FindAllSubmatchIndex(rd.doc.Text[line.Start:line.End], -1) {
				l := declared(rd.from, Include, textfile.Span{Start: line.Start + m[2], End: line.Start + m[3]})
				if len(m) > 4 && m[4] >= 0 {
					l.Fragment = string(rd.doc.Text[line.Start+m[4] : line.Start+m[5]])
				}
				all = append(all, in.resolve(rd, l))
			}
		}
		if in.more != nil {
			for _, at := range in.more(rd.doc) {
				all = append(all, in.resolve(rd, declared(rd.from, Include, at)))
			}
		}
	}
	return all
}

func (in includer) resolve(rd reader, l Ref) Ref {
	switch l = l.lookIn(in.tries(rd, l.Target)).orWrongCase(); {
	case l.State == Found && (l.Fragment == "" || l.To.Text() == nil || regexp.MustCompile(fmt.Sprintf(in.part, regexp.QuoteMeta(l.Fragment))).Match(l.To.Text())):
		l.Fragment = ""
		return l
	case !in.inCode && (rd.doc.InFence(l.At.Start) || rd.doc.InCodeSpan(l.At.Start)), strings.Contains(l.Target, "://"), l.Target[0] == ';':
		return l.with(notLink, nil)
	case l.State == Found:
		l.Target += "#" + l.Fragment
		return l.with(NoSection, l.To)
	case IsExamplePath(l.Target):
		return l.unchecked(reasonPlaceholder)
	}
	l.Fragment = ""
	return l.asPage(rd.site != nil && (rd.site.makesPages || rd.site.runsCode || rd.site.HasPreprocessor() && rd.snapshot.Lookup(path.Dir(l.Path)) == nil))
}

var snippetMarker = regexp.MustCompile(`^\s*-+8<-+\s*$`)

// snippetList returns the names that stand between two bare markers, one on each line.
func snippetList(doc *markdown.Document) (names []textfile.Span) {
	markers := slices.DeleteFunc(doc.LinesWith("8<-"), func(at textfile.Span) bool { return !snippetMarker.Match(doc.Text[at.Start:at.End]) })
	for pair := range slices.Chunk(markers[:len(markers)&^1], 2) {
		offset := pair[0].End
		for line := range bytes.Lines(doc.Text[offset:pair[1].Start]) {
			if name, _, _ := bytes.Cut(bytes.TrimSpace(line), []byte(":")); len(name) > 0 && !bytes.Contains(line, []byte("://")) {
				start := offset + bytes.Index(line, name)
				names = append(names, textfile.Span{Start: start, End: start + len(name)})
			}
			offset += len(line)
		}
	}
	return names
}
