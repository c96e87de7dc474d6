package role

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	year         = regexp.MustCompile(`^20[0-3]\d(?:[01]\d[0-3]\d)?[-_ ]|[a-z][-_ ]20[0-3]\d(?:[01]\d[0-3]\d)?$`)
	serialNumber = regexp.MustCompile(`^(?i:(?:adr|rfc|kep|issue|task)[-_]?\d+|\d{3,})(?:[-_ ]|$)`)
)

// IsDated reports whether a file's name, or its folder's, carries a year.
func IsDated(f *workspace.File) bool {
	has := func(name string) bool { return strings.Contains(name, "20") && year.MatchString(name) }
	return has(f.Stem()) || f.Parent.Path != "." && has(f.Parent.Name)
}

// InSeries reports whether f is one of a series that people browse: dated or numbered, or among plans, proposals
// or reports. Its links should work, but it need not be linked, or follow the code that it once discussed.
func InSeries(f *workspace.File) bool {
	if IsDated(f) || serialNumber.MatchString(f.Stem()) {
		return true
	}
	for name := range strings.SplitSeq(f.Parent.Path, "/") {
		if strings.HasSuffix(name, "handoffs") {
			return true
		}
		switch strings.TrimLeft(strings.ToLower(name), "._") {
		case "plan", "plans", "designs", "planning", "proposals", "design-proposals", "enhancements", "rfcs", "adr", "adrs", "decisions", "changes", "issues", "tasks",
			"research", "reports", "results", "reviews", "audits", "investigations", "postmortems", "retrospectives", "sessions", "releases", "blog":
			return true
		}
	}
	return false
}

var versionName = regexp.MustCompile(`^v?\d+(?:\.\d+){1,2}$`)

// supersededIn returns the subfolders that are named for a version, except the latest. Numbered chapters, such as
// 1.1 and 1.2, are told apart by the v or by the name of dir.
func supersededIn(dir *workspace.File) []*workspace.File {
	holdsVersions := strings.EqualFold(dir.Name, "releases") || strings.EqualFold(dir.Name, "versions")
	var versions []*workspace.File
	var latest []int
	for _, child := range dir.Children() {
		if !child.IsDir() || child.Name[0] != 'v' && !holdsVersions {
			continue
		}
		if version := versionOf(child.Name); version != nil {
			if versions = append(versions, child); slices.Compare(version, latest) > 0 {
				latest = version
			}
		}
	}
	return slices.DeleteFunc(versions, func(f *workspace.File) bool { return slices.Equal(versionOf(f.Name), latest) })
}

func versionOf(name string) []int {
	if !strings.Contains(name, ".") || !versionName.MatchString(name) {
		return nil
	}
	var numbers []int
	for part := range strings.SplitSeq(strings.TrimPrefix(name, "v"), ".") {
		n, _ := strconv.Atoi(part) // too many digits read as the largest number
		numbers = append(numbers, n)
	}
	return numbers
}

// IsPlan reports whether f is among plans or research, which also speak of what is still to be made.
func IsPlan(f *workspace.File) bool {
	isSavedByEditor := strings.HasPrefix(f.Name, "plan-") && strings.HasSuffix(f.Name, ".prompt.md") && f.Name != strings.ToLower(f.Name) // as plan-addLogin.prompt.md
	return isSavedByEditor || slices.ContainsFunc(strings.Split(f.Parent.Path, "/"), func(name string) bool {
		return name == "plans" || name == "planning" || name == "research"
	})
}

// IsTranslation reports whether f lies in one language's folder of translations, such as i18n/fr or docs/ja.
// Elsewhere than below i18n and its like only common languages count, since go, js and ui have a tag's form too.
func IsTranslation(f *workspace.File) bool {
	for dir := f.Parent; dir.Parent != nil; dir = dir.Parent {
		if above := dir.Parent.Name; IsLanguage(dir.Name) && (above == "i18n" || above == "locales" || above == "translations" || slices.Contains(
			[]string{"ar", "bn", "de", "es", "fa", "fr", "he", "hi", "it", "ja", "ko", "nl", "pl", "pt", "ru", "th", "tr", "uk", "vi", "zh"}, dir.Name[:2])) {
			return true
		}
	}
	return false
}
