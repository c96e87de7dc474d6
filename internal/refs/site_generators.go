package refs

import (
	"regexp"
	"strings"
)

// generator describes where a site generator keeps things, relative to the folder of its configuration.
type generator struct {
	name string
	// markers are the names that show the generator. One that ends in a dot takes any extension.
	markers []string
	// proof must occur in the marker, where its name alone is too common.
	proof *regexp.Regexp
	// beside must stand next to the marker, if it is set.
	beside string
	// isGuess is set where the markers are only usual names, which yield to any other generator.
	isGuess bool
	// isEverywhere is set where each folder of the site has the marker.
	isEverywhere bool
	// content holds pages; "/*" stands for each subfolder. A match of movesContent adds a folder.
	content      []string
	movesContent *regexp.Regexp
	// public is served from the site's root as it is.
	public []string
	// publicInContent is such a folder that moves with the content.
	publicInContent string
	// makesPages matches settings under which pages exist that have no file here.
	makesPages *regexp.Regexp
	// runsCode matches settings under which the project's own code rewrites comments and template tags.
	runsCode *regexp.Regexp
	// resolvesNames matches settings under which a link may name something in the code, or a rule, and no page.
	resolvesNames *regexp.Regexp
	// searches matches settings under which a link may give only the end of a file's path.
	searches *regexp.Regexp
	// redirect captures a route and where it leads, for a generator that links a Markdown file without looking for it.
	redirect *regexp.Regexp
	// address captures the parts of the site's address, one for each pattern.
	address []*regexp.Regexp
	// turnsBackslashes is set where an image's address is parsed as in a browser.
	turnsBackslashes bool
	// hasLocalIDs is set where a page's id replaces only the last name of its route.
	hasLocalIDs bool
}

func (g *generator) addressIn(settings []byte) (address string) {
	for _, part := range g.address {
		if m := part.FindSubmatch(settings); m != nil {
			address = strings.TrimSuffix(address, "/") + string(m[1])
		}
	}
	return address
}

// setting matches the plain value of a key, in YAML, TOML or JavaScript.
func setting(key string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]{0,4}` + key + `\s*[:=] *['"]?((?:https?:/)?/[^\s'",$]*)`)
}

var always = regexp.MustCompile(``)

var generators = []generator{
	{name: "Astro", address: []*regexp.Regexp{setting("site"), setting("base")}, markers: []string{"astro.config."}, content: []string{"src/content/docs", "src/content", "src/pages", "src/data"}, public: []string{"public"}},
	{
		name: "Docusaurus", markers: []string{"docusaurus.config."}, address: []*regexp.Regexp{setting("url"), setting("baseUrl")}, public: []string{"static"}, turnsBackslashes: true, hasLocalIDs: true,
		content:      []string{"docs", "versioned_docs/*", "src/pages", "i18n/*/docusaurus-plugin-content-docs/*", "blog", "i18n"},
		movesContent: regexp.MustCompile(`\bpath:\s*['"]([\w./-]+)['"]`),
	},
	{ // its first version
		name: "Docusaurus", markers: []string{"siteConfig.js"}, public: []string{"static", "../docs"},
		content: []string{"../docs", "docs", "versioned_docs/*", "translated_docs/*", "blog", "pages/en"},
	},
	{
		name: "MkDocs", address: []*regexp.Regexp{setting("site_url")}, markers: []string{"mkdocs.", "zensical.toml", "properdocs.yml"}, content: []string{"docs"},
		movesContent: regexp.MustCompile(`(?m)^docs_dir\s*[:=]\s*['"]?([\w./-]+)`),
		makesPages:   regexp.MustCompile(`(?m)^INHERIT:|gen-files|monorepo|multirepo|api-autonav`),
		runsCode:     regexp.MustCompile(`(?m)^hooks:|- macros`),
		searches:     regexp.MustCompile(`(?m)^\s*-\s*(?:awesome-)?(?:auto|ez|easy)links\s*(?::|#|$)`),
	},
	{ // before Hugo, whose configuration may have the same name
		name: "Zola", address: []*regexp.Regexp{setting("base_url")}, markers: []string{"zola.toml", "config.toml"}, proof: regexp.MustCompile(`(?m)^base_url\s*=`),
		content: []string{"content"}, public: []string{"static"},
	},
	{
		name: "Hugo", markers: []string{"hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json", "config.toml", "config.yaml"}, address: []*regexp.Regexp{setting("(?i:baseURL)")},
		proof:   regexp.MustCompile(`(?i)base_?url|languageCode|\btheme\b`),
		content: []string{"content"}, movesContent: regexp.MustCompile(`(?i)(?:contentDir\s*[:=]\s*['"]?([\w./-]+)|source\s*[:=]\s*['"]?([\w./-]+)['"]?\s+target\s*[:=]\s*['"]?content/)`), public: []string{"static", "assets"},
	},
	{name: "Hugo", markers: []string{"archetypes", "layouts"}, isGuess: true, content: []string{"content"}, public: []string{"static", "assets"}},
	{name: "Jekyll", markers: []string{"_config.yml", "_config.yaml"}, address: []*regexp.Regexp{setting("url"), setting("baseurl")}, content: []string{"."}, public: []string{".", "source"}},
	{
		name: "VitePress", markers: []string{".vitepress", ".vuepress"}, content: []string{"src", "."}, public: []string{"public", "src/public", ".vuepress/public"},
		movesContent: regexp.MustCompile(`\bsrcDir:\s*['"]([\w./-]+)['"]`), publicInContent: "public",
	},
	{
		name: "mdBook", markers: []string{"book.toml"}, content: []string{"src"}, movesContent: regexp.MustCompile(`(?m)^src\s*=\s*"([\w./-]+)"`),
		resolvesNames: regexp.MustCompile(`(?m)^\[preprocessor\.`),
		redirect:      regexp.MustCompile(`(?m)^\s*"(/?[^"\n]+\.html)"\s*=\s*"([^"#\n]+)`),
	},
	{name: "Sphinx", markers: []string{"conf.py"}, proof: regexp.MustCompile(`(?i)sphinx|myst|html_theme`), content: []string{"."}, public: []string{"."}, resolvesNames: always},
	{name: "MyST", markers: []string{"myst.yml"}, content: []string{"."}, public: []string{"."}, resolvesNames: always},
	{name: "Mintlify", markers: []string{"mint.json", "docs.json"}, proof: regexp.MustCompile(`"navigation"`), content: []string{"."}, public: []string{"."}},
	{name: "docsify", markers: []string{"index.html"}, proof: regexp.MustCompile(`\$docsify`), content: []string{"."}, public: []string{"."}},
	{name: "docsify", markers: []string{"_sidebar.md"}, beside: "index.html", isGuess: true, content: []string{"."}, public: []string{"."}}, // or a viewer like it
	{name: "Eleventy", markers: []string{".eleventy.js", "eleventy.config."}, content: []string{"src", "content", "."}, public: []string{"public", "src", "."}},
	{name: "Rspress", markers: []string{"rspress.config."}, content: []string{"docs"}, public: []string{"docs/public"}},
	{
		name: "JavaScript", markers: []string{"next.config.", "nuxt.config.", "gatsby-config.", "svelte.config."},
		content: []string{"content", "pages", "app", "src/content", "src/pages", "src/app", "src/routes"}, public: []string{"public", "static"},
	},
	{name: "Documenter", markers: []string{"make.jl"}, proof: regexp.MustCompile(`makedocs`), content: []string{"src"}, public: []string{"src"}},
	{name: "Carpentries", markers: []string{"config.yaml"}, proof: regexp.MustCompile(`(?m)^carpentry:`), content: []string{"episodes", "learners", "instructors", "profiles", "."}, public: []string{"episodes", "learners", "instructors"}},
	{name: "Jekyll", markers: []string{"CNAME"}, beside: "index.md", isGuess: true, content: []string{"."}, public: []string{"."}}, // GitHub Pages needs no configuration
	{name: "Azure DevOps", markers: []string{".order"}, isEverywhere: true, content: []string{"."}, public: []string{"."}},
	{name: "Maven", markers: []string{"site.xml"}, content: []string{"markdown"}, public: []string{"resources"}},
	{name: "Leanpub", markers: []string{"Book.txt"}, content: []string{"."}, public: []string{"resources"}},
	{name: "Quarto", markers: []string{"_quarto.yml"}, content: []string{"."}, public: []string{"."}},
	{name: "Writerside", markers: []string{"writerside.cfg"}, content: []string{"topics"}, public: []string{"images"}},
	{name: "Fern", markers: []string{"fern.config.json"}, content: []string{"."}, public: []string{"."}},
	{name: "Retype", markers: []string{"retype.yml"}, content: []string{"."}, public: []string{"."}},
	{name: "GitBook", markers: []string{".gitbook", ".gitbook.yaml"}, content: []string{"."}, public: []string{"."}, movesContent: regexp.MustCompile(`(?m)^root:\s*['"]?([\w./-]+)`)},
	{name: "Slate", markers: []string{"index.html.md"}, content: []string{"."}, public: []string{"."}},
	{name: "DocFX", markers: []string{"docfx.json"}, content: []string{"."}, public: []string{"."}},
}
