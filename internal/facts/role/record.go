package role

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	date = regexp.MustCompile(`(?:^|\D)(?:19|20)\d\d-[01]\d-[0-3]\d(?:\D|$)`)
	// issueOfRecord is a version alone, or one of a series of records with its version or year.
	issueOfRecord = regexp.MustCompile(`(?i)^v?\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)[\d.]*)?$|^(?:change[-_]?log|release[-_]?notes|meeting[-_]notes|annual[-_]report)[-_.]v?\d`)
	// retiredStatus follows the word status as a key, a label or a heading, or ends the title in brackets.
	retiredStatus = regexp.MustCompile(`(?im)^[\W_]*status[^\pL\pN]{1,20}(?:superseded|deprecated|obsolete|archived|rejected|withdrawn)\b|^# .*\((?:superseded|deprecated|obsolete|archived)\)\s*$`)
)

// isRecordFolder recognises a dated post's folder, and Logseq's backups.
func isRecordFolder(dir *workspace.File) bool {
	return isDated(dir.Name) || dir.Parent.Name == "logseq" && textfile.IsAmong(dir.Name, "bak version-files")
}

func isDated(name string) bool { return strings.Count(name, "-") >= 2 && date.MatchString(name) }

// isRecord asks for capitals where a name in lower case could be a feature's.
func isRecord(f *workspace.File) bool {
	stem := f.Stem()
	return textfile.IsAmong(stem, "CHANGES HISTORY NEWS") || strings.ContainsAny(stem, "0123456789") && (isDated(stem) || issueOfRecord.MatchString(stem)) || saysRetired(f)
}

var saysRetired = workspace.ContentFact(func(f *workspace.File) bool {
	head, _, _ := bytes.Cut(headOf(f), []byte("```"))
	return textfile.HasAny(head, "superseded", "deprecated", "obsolete", "archived", "rejected", "withdrawn") && retiredStatus.Match(head)
})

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
