package role

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isVendored recognises where a package manager, a tool or a habit keeps other projects' files. The name is in lower case.
func isVendored(dir *workspace.File, name string) bool {
	switch name {
	case "node_modules", "vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty",
		"bower_components", "managed_components", "dbt_packages", "site-packages", ".venv", ".yarn", ".terraform", "shortcodes":
		return true
	}
	has := func(name string) bool { return dir.Parent.Child(name) != nil }
	return name == "upstream" && has("SKILL.md") || name == "themes" && dir.Parent.Child("content").IsDir() || name == "pods" && has("Podfile") ||
		name == "lib" && dir.Parent.Name == "wwwroot" || dir.Parent.Name == ".obsidian" && (name == "plugins" || name == "themes") ||
		strings.HasPrefix(name, "spell") && dir.Child("excludes.txt") != nil || // check-spelling's manual links each file that it could read
		name[0] == '.' && strings.HasSuffix(name, "cache") || isCheckoutOfOther(dir)
}

// isCheckoutOfOther recognises a project with its own licence, in a folder whose name could also be a subject of notes.
func isCheckoutOfOther(dir *workspace.File) bool {
	switch dir.Parent.Name {
	case "vendors", "external", "externals", "deps", "upstream":
		return dir.Parent.Path != "." && licenceOf(dir) != nil
	}
	return false
}

var releaseName = regexp.MustCompile(`^[a-z][\w-]*-v?\d+\.\d+\.\d+$`)

// IsUnpacked reports whether f lies in a package whose folder is named as a release's archive is, in a chart that
// another Helm chart depends on, or in what the BMAD method's installer writes.
func IsUnpacked(f *workspace.File) bool {
	inPackage := false
	for dir := f.Parent; dir.Parent != nil && dir.Path != "."; dir = dir.Parent {
		inPackage = inPackage || dir.Child("Chart.yaml") != nil || dir.Child("package.json") != nil || dir.Child("CMakeLists.txt") != nil
		if inPackage && releaseName.MatchString(dir.Name) || dir.Name == "charts" && dir.Parent.Child("Chart.yaml") != nil ||
			slices.Contains([]string{"_bmad", ".bmad", ".bmad-core"}, dir.Name) {
			return true
		}
	}
	return false
}

func isLicence(f *workspace.File) bool {
	return f.IsRegular() && (strings.HasPrefix(f.Name, "LICENSE") || strings.HasPrefix(f.Name, "LICENCE") || f.Name == "COPYING")
}

func licenceOf(dir *workspace.File) *workspace.File {
	if i := slices.IndexFunc(dir.Children(), isLicence); i >= 0 {
		return dir.Children()[i]
	}
	return nil
}

// IsLicensedApart reports whether f lies in a folder whose licence neither the repository nor a folder beside it has,
// as in an unpacked release of another project. A folder at the top may be a part with its own terms, such as the manual.
func IsLicensedApart(s *workspace.Snapshot, f *workspace.File) bool {
	return workspace.Memo(s, findLicensedApart)[f.Parent]
}

type licensedApart map[*workspace.File]bool

func findLicensedApart(s *workspace.Snapshot) licensedApart {
	type held struct {
		dir  *workspace.File
		text letters
	}
	own, below := map[held]bool{}, map[held]int{}
	for _, dir := range append([]*workspace.File{s.Root()}, s.Dirs()...) {
		for _, f := range dir.Children() {
			if isLicence(f) && !own[held{dir, lettersOf(f)}] {
				own[held{dir, lettersOf(f)}] = true
				below[held{dir.Parent, lettersOf(f)}]++
			}
		}
	}
	apart := licensedApart{}
	for _, dir := range s.Dirs() { // a folder comes before those in it
		licence := licenceOf(dir)
		if licence == nil || dir.Parent == nil || dir.Parent.Parent == nil {
			apart[dir] = apart[dir.Parent]
			continue
		}
		text := lettersOf(licence)
		apart[dir] = below[held{dir.Parent, text}] == 1
		for above := dir.Parent; above != nil; above = above.Parent {
			apart[dir] = apart[dir] && !own[held{above, text}]
		}
	}
	return apart
}

// letters is a text without what differs between copies of one licence: years, letter case and spacing.
type letters string

func lettersOf(f *workspace.File) letters {
	return workspace.MemoFile(f, func(f *workspace.File) letters {
		return letters(bytes.Map(func(r rune) rune {
			if !unicode.IsLetter(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, f.Text()))
	})
}

// isSiteExport recognises a website's llms.txt files saved as Markdown. Their links belong to that site.
func isSiteExport(f *workspace.File) bool {
	return f.Name == "llms-full.md" || f.Name == "llms-txt.md" || strings.HasSuffix(f.Name, "-llms-full.md") ||
		f.Name == "llms.md" && (f.Parent.Child("llms-full.md") != nil || f.Parent.Child("llms-txt.md") != nil)
}
