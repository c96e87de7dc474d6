package role

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isTestData recognises the subfolders of tests, Jest's folders, and the inputs of a skill's evaluations.
func isTestData(dir *workspace.File) bool {
	return isTestFolder(dir.Parent) && dir.Parent.Path != "." || dir.Name == "__snapshots__" || dir.Name == "__mocks__" ||
		dir.Name == "evals" && dir.Parent.Child("SKILL.md") != nil
}

// isTestSuite recognises a folder such as tests/load, whose README describes it. One with a licence is another
// project's, and one with nothing but Markdown, or with an agent file, is a test case.
func isTestSuite(dir *workspace.File) bool {
	isData := func(f *workspace.File) bool {
		return f.Name == "SKILL.md" || f.Name == "CLAUDE.md" || f.Name == "AGENTS.md"
	}
	isOther := func(f *workspace.File) bool { return !f.IsDocument() }
	return isTestFolder(dir.Parent) && !textfile.IsAmong(plainName(dir.Name), conventions[0].folders) && licenceOf(dir) == nil &&
		slices.ContainsFunc(dir.Children(), isOther) && !slices.ContainsFunc(dir.Children(), isData)
}

// isTestFolder is for what lies in subfolders: the Markdown directly in tests/ describes the tests.
func isTestFolder(dir *workspace.File) bool {
	switch strings.ToLower(dir.Name) {
	case "test", "tests", "__tests__":
		return dir.Child("SKILL.md") == nil
	}
	return false
}

// isVendored recognises where a package manager or a tool keeps other projects' files.
func isVendored(dir *workspace.File) bool {
	name, beside := strings.ToLower(dir.Name), dir.Parent.Child
	return textfile.IsAmong(name, ".venv .yarn .terraform shortcodes") || name[0] == '.' && strings.HasSuffix(name, "cache") ||
		name == "themes" && beside("content").IsDir() || // Hugo
		name == "pods" && beside("Podfile") != nil ||
		name == "charts" && beside("Chart.yaml") != nil || // Helm
		name == "lib" && dir.Parent.Name == "wwwroot" || // LibMan
		dir.Parent.Name == ".obsidian" ||
		strings.HasPrefix(name, "spell") && dir.Child("excludes.txt") != nil || // check-spelling's manual links each file that it could read
		textfile.IsAmong(dir.Parent.Name, "vendors external externals deps upstream") && dir.Parent.Path != "." && licenceOf(dir) != nil
}

func licenceOf(dir *workspace.File) *workspace.File {
	for _, f := range dir.Children() {
		if f.IsRegular() && textfile.IsAmong(f.Stem(), "LICENSE LICENCE COPYING") {
			return f
		}
	}
	return nil
}
