package knowledge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// A guide to a folder links at least minGuided of its documents, and guidedPercent of them.
const minGuided, guidedPercent = 3, 75

// neighbourhood knows how the documents beside an orphan are reached, which tells an oversight from a habit.
type neighbourhood struct {
	small            bool
	lostIn, judgedIn map[*workspace.File]int
	guides           map[*workspace.File]guide // by folder
}

// guide is the document that links the most documents of a folder.
type guide struct {
	file   *workspace.File
	linked int
}

func newNeighbourhood(s *workspace.Snapshot, judged, lost []*workspace.File) *neighbourhood {
	n := &neighbourhood{isNotes(s), map[*workspace.File]int{}, map[*workspace.File]int{}, map[*workspace.File]guide{}}
	if len(lost) == 0 {
		return n
	}
	for _, f := range lost {
		n.lostIn[f.Parent]++
	}
	neighbours := fileSet{}
	for _, f := range judged {
		if n.lostIn[f.Parent] > 0 {
			n.judgedIn[f.Parent]++
			neighbours[f] = true
		}
	}
	seen, linked := fileSet{}, map[*workspace.File]int{}
	for _, from := range s.Documents() {
		clear(seen)
		clear(linked)
		for _, l := range refs.Of(s).From(from) {
			if !neighbours[l.To] || seen[l.To] || l.To == from {
				continue
			}
			seen[l.To] = true
			if linked[l.To.Parent]++; linked[l.To.Parent] > n.guides[l.To.Parent].linked {
				n.guides[l.To.Parent] = guide{from, linked[l.To.Parent]}
			}
		}
	}
	return n
}

// weigh returns an orphan's severity, and what to add to its message. People can browse a folder; an agent cannot.
func (n *neighbourhood) weigh(s *workspace.Snapshot, f *workspace.File) (checks.Severity, string) {
	lost, judged, g := n.lostIn[f.Parent], n.judgedIn[f.Parent], n.guides[f.Parent]
	switch inSkill := inventory.SkillFolder(f) != nil; {
	case inSkill && isForTheAgent(f) && !inventory.IsInstalled(f) && !isInLibrary(f):
		return checks.Warn, ""
	case inSkill, hasLanguageSuffix(f), g.file == f:
	case refs.VaultRoot(s, f) != nil && (!n.small || !age.IsNew(f) && (age.Of(s).IsOld || s.HasPast() && f.Front().Get("tags").Exists())): // its explorer, tags and search show every note
	case g.linked >= minGuided && g.linked*100 >= judged*guidedPercent:
		detail := fmt.Sprintf(", while %s links %d of the %d documents in its folder", g.file.Path, g.linked, judged)
		if !n.small && !age.IsNew(f) && age.Of(s).IsOld || n.small && hasLongBeenUnlinked(s, f) { // by now it is a leftover, or left out on purpose
			return checks.Info, detail
		}
		return checks.Warn, detail
	case s.HasPast() && (f.Parent.Path == "." || judged == 1 || isSample(f)) && !age.IsNew(f): // it has been in plain sight
	case n.small && !role.InSeries(f) && (lost == 1 || lost*2 <= judged) && !hasLongBeenUnlinked(s, f):
		return checks.Warn, ""
	}
	return checks.Info, ""
}

// hasLongBeenUnlinked resolves every link of an earlier snapshot, so it is for small repositories.
func hasLongBeenUnlinked(s *workspace.Snapshot, f *workspace.File) bool {
	before := age.SettledVersion(s, f)
	return before != nil && !workspace.Memo(age.Settled(s), linkTargets)[before]
}

// isForTheAgent leaves out what a skill holds for others: notes in capitals and tests beside SKILL.md, samples, and commands to install.
func isForTheAgent(f *workspace.File) bool {
	if f.Parent.Child("SKILL.md") != nil {
		return !isShouted(f) && !strings.HasPrefix(f.Name, "SKILL.") && !strings.HasPrefix(f.Name, "test-") && f.Name != "skill-card.md"
	}
	folder, _, _ := strings.Cut(strings.ToLower(workspace.Relative(inventory.SkillFolder(f).RepoPath(), f.RepoPath())), "/")
	return slices.Contains([]string{"references", "reference", "rules", "docs", "resources", "workflows"}, folder)
}

var searchesOwnFiles = regexp.MustCompile(`(?i)\b(?:grep|search|browse)\b[^\n]{0,40}(?:\blocal\b[^\n]{0,20}\bfiles|this skill|references/)`)

// isInLibrary reports whether SKILL.md has the agent search its files or names a folder above f, or f is another's sidecar.
func isInLibrary(f *workspace.File) bool {
	skill := inventory.SkillFolder(f)
	manifest := skill.Lookup("SKILL.md")
	if !manifest.IsRegular() {
		return false
	}
	for dir := f.Parent; dir != skill && dir.Parent != skill; dir = dir.Parent {
		if namesWord(manifest.Text(), workspace.Relative(skill.RepoPath(), dir.RepoPath())+"/") {
			return true
		}
	}
	name, _, _ := strings.Cut(f.Name, ".")
	return name != f.Stem() && f.Parent.Child(name+".md") != nil || bool(workspace.MemoFile(manifest, isSearched))
}

type searched bool

func isSearched(manifest *workspace.File) searched {
	return searched(searchesOwnFiles.Match(manifest.Text()))
}

// hasLanguageSuffix recognises guide.fr.md beside guide.md.
func hasLanguageSuffix(f *workspace.File) bool {
	name, language, _ := strings.Cut(f.Stem(), ".")
	return role.IsLanguage(language) && f.Parent.Child(name+strings.TrimPrefix(f.Name, f.Stem())) != nil
}
