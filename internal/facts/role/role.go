// Package role tells living documents from those that only look like them: test data, copies of other
// people's code, templates, and records of the past.
package role

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Role is what a file is for. Where several apply, the highest counts.
type Role uint8

// The roles.
const (
	// Living is a document that people keep true.
	Living Role = iota
	// Record describes its own time: a changelog, minutes, a dated plan, an archive, a generator's output.
	Record
	// Template is written for the place that it will be copied to.
	Template
	// Fixture is test data, which may be broken on purpose.
	Fixture
	// Vendored belongs to another project.
	Vendored
	// Private is a Hermit agent's state. It holds people's ids, so only the suite that removes them reads it.
	Private
)

// Foreign reports whether files of this role are none of the project's documents, and are not checked.
func (r Role) Foreign() bool { return r >= Fixture }

var (
	fixtureFolder  = regexp.MustCompile(`^(?:.*[-_.])?(?:fixtures?|testdata|test[-_]?(?:data|files|cases|doc(?:ument)?s|inputs|resources|projects?|vaults?|workspaces?|repos?|sites?)|test(?:ing)?[-_]?(?:sandbox|bed)|e2e[-_](?:vaults?|workspaces?|projects?)|snapshots__|mocks__|goldens?|expected(?:[-_](?:outputs?|results?))?)_*$|^evals?(?:[-_](?:workspace|results|outputs|runs))?$`)
	templateFolder = regexp.MustCompile(`^(?:.*[-_.])?(?:templates?|boilerplates?|scaffold(?:s|ing)?|skeletons?|archetypes)$|\{\{`)
	templateFile   = regexp.MustCompile(`(?:^|[-_. ])(?:template|tmpl|tpl)s?$|\.src$|^template[-_. ]|_template_`)
	sampleFile     = regexp.MustCompile(`(?:^|[-_. ])(?:example|sample)(?:$|[-_. ])`)
	recordFolder   = regexp.MustCompile(`^(?:.*[-_. ])?(?:archived?|archives|attic|deprecated|obsolete|rejected|superseded|retired|inactive|chats|transcripts|changelogs?|release[-_ ]?notes|meeting[-_ ]?notes|minutes|annual[-_ ]reports?|episodic|versioned_docs)$|^(?:\.changeset|changelog\.d|newsfragments|completed|done)$|^(?:19|20)\d\d(?:$|-[01]\d-[0-3]\d(?:$|-))`)
	recordFile     = regexp.MustCompile(`^(?:change[-_ ]?log|changes|history|news|releases|release[-_ ]?notes)(?:$|[-_. ](?:v?\d|archive|old))|[-_. ]changelog$|meeting[-_ ]?notes|(?:^|[-_ ])minutes$|^annual[-_ ]report|^v?\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)[\d.]*)?$|(?:^|\D)(?:19|20)\d\d-[01]\d-[0-3]\d(?:\D|$)`)
)

// roles holds the roles of folders and documents. What it lacks is Living.
type roles map[*workspace.File]Role

// Of returns a file's role. Only the path below the checked folder counts, so a fixture can be checked by naming it.
func Of(s *workspace.Snapshot, f *workspace.File) Role {
	known := workspace.Memo(s, classify)
	if f.IsDir() || f.IsDocument() && !strings.HasPrefix(f.Path, "../") {
		return known[f]
	}
	return ofFile(f, known[f.Parent])
}

func classify(s *workspace.Snapshot) roles {
	known := roles{}
	for _, dir := range s.Dirs() {
		if dir.Path != "." {
			known[dir] = max(known[dir], known[dir.Parent], ofFolder(dir))
		}
		for _, older := range supersededIn(dir) {
			known[older] = Record
		}
	}
	for i, r := range parallel.Map(s.Documents(), func(f *workspace.File) Role { return ofFile(f, known[f.Parent]) }) {
		if r != Living {
			known[s.Documents()[i]] = r
		}
	}
	return known
}

func ofFile(f *workspace.File, inherited Role) Role {
	switch {
	case inherited == Fixture && describesTests(f):
		return Living
	case inherited >= Template || !f.IsRegular():
		return inherited
	case isSiteExport(f):
		return Vendored
	}
	return max(inherited, ofName(f))
}

func ofFolder(dir *workspace.File) Role {
	name := strings.ToLower(dir.Name)
	if dir.Child("SKILL.md") != nil && strings.Contains("/"+dir.Parent.Path+"/", "/examples/") {
		return Template
	}
	// A skill or a plugin may be about templates or fixtures without being one.
	if (dir.Child("SKILL.md") != nil && dir.Parent.Name == "skills" || dir.Child(".claude-plugin") != nil && dir.Parent.Name == "plugins") && strings.Trim(name, "_.") != "template" {
		return Living
	}
	switch {
	case name == ".hermit", name == ".claude-code-hermit":
		return Private
	case isVendored(dir, name):
		return Vendored
	case strings.HasPrefix(name, "eval") && dir.Parent.Name == "docs": // pages about them
	case fixtureFolder.MatchString(name) || isTestFolder(dir.Parent) && dir.Parent.Path != ".":
		return Fixture
	case templateFolder.MatchString(name), slices.Contains([]string{"_snippets", "_includes", "_include", "_partials", "partials", "includes", "_fragments"}, name):
		return Template
	case recordFolder.MatchString(strings.Trim(name, "_")), isWorkLog(dir), isTaskFolder(dir), dir.Path == "dist", slices.Contains([]string{"generated", "_site", "_build", "_book", ".trash", ".recycle"}, name),
		dir.Parent.Name == "logseq" && (name == "bak" || name == "version-files"),
		dir.Child(".openapi-generator") != nil,
		dir.Child(".openapi-generator-ignore") != nil && dir.Child("Models") != nil:
		return Record
	}
	return Living
}

// isWorkLog recognises where an agent's tool keeps what it wrote for each task, such as .kiro/specs.
func isWorkLog(dir *workspace.File) bool {
	name := strings.ToLower(dir.Name)
	if name == "prompts" && dir.Parent.Name == "history" {
		return true
	}
	if tool := dir.Parent; name[0] != '.' && (tool.Path == "." || tool.Name[0] != '.' || tool.Name == ".github" || tool.Name == ".wiki") {
		return false
	}
	switch strings.TrimPrefix(name, ".") {
	case "specs", "plan", "plans", "planning", "reports", "research", "analysis", "reviews", "sessions", "handoffs", "logs":
		return true
	}
	return false
}

// isTaskFolder recognises one feature's papers in spec-driven development, which stay as they were once it is built.
func isTaskFolder(dir *workspace.File) bool {
	has := func(name string) bool { return dir.Child(name) != nil }
	above := dir.Parent.Name
	return (strings.HasSuffix(above, "specs") || above == "changes") && has("tasks.md") && slices.ContainsFunc([]string{"spec.md", "proposal.md", "requirements.md"}, has)
}

// isTestFolder is for what lies in subfolders: the Markdown directly in tests/ describes the tests.
func isTestFolder(dir *workspace.File) bool {
	switch strings.ToLower(dir.Name) {
	case "test", "tests", "__tests__":
		return dir.Child("SKILL.md") == nil
	}
	return false
}

// describesTests recognises the README of a suite such as tests/load. That of a test case is short.
func describesTests(f *workspace.File) bool {
	const shortest = 600
	suite := f.Parent
	if f.Name != "README.md" || !isTestFolder(suite.Parent) || len(f.Text()) < shortest {
		return false
	}
	for dir := suite; dir.Path != "."; dir = dir.Parent {
		if dir != suite && ofFolder(dir) != Living || fixtureFolder.MatchString(strings.ToLower(dir.Name)) {
			return false
		}
	}
	return true
}

func ofName(f *workspace.File) Role {
	stem := strings.ToLower(f.Stem())
	switch {
	case hasAny(stem, "templ", "tpl", "tmpl", ".") && templateFile.MatchString(stem):
		return Template
	case f.Parent.Name == "references" && sampleFile.MatchString(stem):
		return Template
	case hasAny(stem, "19", "20", ".", "change", "history", "news", "release", "meeting", "minutes", "annual"):
		if recordFile.MatchString(stem) {
			return Record
		}
	}
	return Living
}

func hasAny(text string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

var language = regexp.MustCompile(`^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$`)

// IsLanguage reports whether a name has the form of a language tag, such as fr or zh-CN.
func IsLanguage(name string) bool { return len(name) <= len("zh-Hant") && language.MatchString(name) }

// IsShouted reports whether a name is in capitals, which marks a file as apart from its neighbours.
func IsShouted(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}
