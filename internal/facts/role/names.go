package role

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// baseName is a file's name in lower case, up to any language suffix, with hyphens for underscores.
func baseName(f *workspace.File) string {
	name, _, _ := strings.Cut(strings.ToLower(f.Name), ".")
	return strings.ReplaceAll(name, "_", "-")
}

// IsEntryPage reports whether f is what a reader sees first of its folder.
func IsEntryPage(f *workspace.File) bool {
	name := baseName(f)
	return strings.HasPrefix(name, "readme") || name == "index" || name == "-index" || name == "home"
}

// IsConventional reports whether people and tools find f by its name: community files, and their like for agents.
func IsConventional(f *workspace.File) bool {
	name := baseName(f)
	return slices.ContainsFunc([]string{
		"license", "licence", "copying", "notice", "notices", "third-party", "thirdparty", "contributing", "code-of-conduct", "changelog",
		"pull-request-template", "issue-template", "release-notes", "copilot-instructions",
	}, func(start string) bool {
		return strings.HasPrefix(name, start) && (len(name) == len(start) || name[len(start)] == '-')
	}) ||
		IsShouted(f.Stem()) && slices.Contains([]string{
			"security", "support", "governance", "maintainers", "authors", "contributors", "owners", "codeowners", "citation", "funding",
			"changes", "history", "news", "roadmap", "todo", "install", "privacy", "adopters", "credits", "acknowledgements", "cla", "dco",
			"claude", "agents", "gemini", "warp", "qwen", "skill", "system", "schema", "version", "memory", "summary",
		}, name)
}

var language = regexp.MustCompile(`^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$`)

// IsLanguage reports whether a name has the form of a language tag, such as fr or zh-CN.
func IsLanguage(name string) bool { return len(name) <= len("zh-Hant") && language.MatchString(name) }

// IsShouted reports whether a name is in capitals, which marks a file as apart from its neighbours.
func IsShouted(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

// IsReport reports whether a file is a checker's output. It names the files that have faults, and is no sign that anyone uses them.
func IsReport(name string, read func() []byte) bool {
	if !strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, ".html") {
		return strings.HasSuffix(name, ".sarif")
	}
	text := read()
	return reportMark.Match(text[:min(len(text), headLength)])
}

var reportMark = regexp.MustCompile(`"trifectaIssues"|"check_name"|"source": \{\s+"name": "dreamcheck"|<title>dreamcheck: |sarif-schema|sarif-2\.1\.0`)
