package knowledge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const (
	// A MEMORY.md or INDEX.md is an index when it lists over half of its folder, and at least minListed files.
	minListed = 2
	// certainIndexPercent is the share from which a gap is an error. Below it, the index may be a selection.
	certainIndexPercent = 65
	// minTelling is how many documents a folder needs for a long-standing gap to be an oversight.
	minTelling = 4
)

// markdownIndex is a document that is meant to list others.
type markdownIndex struct {
	path    string
	file    *workspace.File // nil for a configured index that does not exist
	covered []*workspace.File
	shouted int // how many of those have a name in capitals
	// namedBefore is what it named before the change at hand, if that edited it.
	namedBefore mentions
	listed      map[*workspace.File]bool
	severity    checks.Severity
	why         string
	// isRecognised is false for an index that the configuration names.
	isRecognised, isBook bool
}

// severityFor lowers an old gap that is likely to be meant: a stub, a page of the past, one of a few, or a book's page that none of its others links to.
func (index markdownIndex) severityFor(s *workspace.Snapshot, f *workspace.File) checks.Severity {
	if age.IsNew(f) || !index.isRecognised || index.wasMovedIn(f) || !age.Of(s).IsOld || index.namedBefore.name(f) {
		return index.severity
	}
	if index.isBook && isStub(f) || strings.Trim(f.Parent.Name, "_") == "drafts" {
		return checks.Info
	}
	if isNotes(s) {
		return checks.Warn
	}
	if role.IsRetired(f) || role.IsDated(f) || role.Of(s, f) == role.Record || index.isUnlikeListed(f) || len(index.covered) < minTelling || index.isBook && !index.isMissed(s, f) {
		return checks.Info
	}
	if index.severity == checks.Info {
		return checks.Info
	}
	return checks.Warn // people may have chosen what it lists
}

// wasMovedIn reports whether the change at hand moved f to another folder, and not together with the index.
func (index markdownIndex) wasMovedIn(f *workspace.File) bool {
	return workspace.Relative(path.Dir(index.file.PathBeforeChange()), path.Dir(f.PathBeforeChange())) != workspace.Relative(index.file.Parent.RepoPath(), f.Parent.RepoPath())
}

// isUnlikeListed reports whether f has a name in capitals, where most of the index's documents have not.
func (index markdownIndex) isUnlikeListed(f *workspace.File) bool {
	return isShouted(f) && index.shouted*2 < len(index.covered)
}

// isStub reports whether a page has no more than a title and a sentence.
func isStub(f *workspace.File) bool {
	const words = 20
	return countWords(f.Text(), words) < words
}

// isMissed reports whether a page that the index lists sends its readers to f.
func (index markdownIndex) isMissed(s *workspace.Snapshot, f *workspace.File) bool {
	return workspace.Memo(s, func(*workspace.Snapshot) *linkedFromListed { return &linkedFromListed{} }).Of(index.file, func() fileSet {
		linked := fileSet{}
		for page, isListed := range index.listed {
			if isListed && page.IsDocument() {
				for _, l := range refs.Of(s).From(page) {
					linked[l.To] = true
				}
			}
		}
		return linked
	})[f]
}

type linkedFromListed struct{ workspace.PerFile[fileSet] }

func markdownIndexes(in checks.Input) []markdownIndex {
	return workspace.Memo(in.Workspace, func(s *workspace.Snapshot) []markdownIndex {
		var all []markdownIndex
		for _, configured := range in.Config.Indexes {
			file := s.Lookup(configured.File)
			if !file.IsRegular() {
				all = append(all, markdownIndex{path: configured.File})
				continue
			}
			all = append(all, readIndex(s, file, func(f *workspace.File) bool {
				return configured.Covers.Covers(f.Path) || configured.Covers == nil && f.Parent == file.Parent && !isEntryPage(f)
			}))
		}
		for _, file := range s.Documents() {
			if file.Name != "SUMMARY.md" && file.Name != "MEMORY.md" && file.Name != "INDEX.md" || role.Of(s, file) != role.Living ||
				slices.ContainsFunc(all, func(x markdownIndex) bool { return x.file == file }) {
				continue
			}
			if index, ok := recogniseIndex(s, file); ok {
				index.isRecognised, index.isBook = true, file.Name == "SUMMARY.md"
				all = append(all, index)
			}
		}
		return all
	})
}

func recogniseIndex(s *workspace.Snapshot, file *workspace.File) (markdownIndex, bool) {
	if file.Name == "SUMMARY.md" {
		site := refs.SiteOf(s, file)
		if site == nil || site.Generator != "mdBook" || !site.IsContentRoot(file.Parent) {
			return markdownIndex{}, false
		}
		index := readIndex(s, file, func(f *workspace.File) bool {
			return file.Parent.Holds(f) && !isEntryPage(f) && f.Name != "404.md" && !isConventional(f) && !isIncluded(s, f)
		})
		if index.why = ", so mdBook does not publish it"; !isNotes(s) {
			index.severity = checks.Warn // the folder often holds drafts, and pages that are published another way
		}
		return index, true
	}
	index := readIndex(s, file, func(f *workspace.File) bool { return f.Parent == file.Parent && !isEntryPage(f) && !isConventional(f) })
	listed := 0
	for _, f := range index.covered {
		if index.listed[f] {
			listed++
		}
	}
	if listed*100 < len(index.covered)*certainIndexPercent {
		index.severity = checks.Warn
	}
	if !isNotes(s) && (isWorkingNote(s, file) || file.Name == "INDEX.md" && inventory.Of(s).IsForAgents(file)) {
		index.severity = checks.Info
	}
	index.why = fmt.Sprintf(", which lists %d of the %d documents beside it", listed, len(index.covered))
	return index, listed >= minListed && listed*2 > len(index.covered)
}

// readIndex counts a name in the text as an entry too. Entries that lead nowhere are for broken-refs.
func readIndex(s *workspace.Snapshot, file *workspace.File, covers func(*workspace.File) bool) markdownIndex {
	index := markdownIndex{path: file.Path, file: file, listed: map[*workspace.File]bool{}}
	for _, l := range refs.Of(s).From(file) {
		index.listed[l.To] = true
	}
	before, _ := file.TextBeforeChange()
	index.namedBefore = findMentions(before)
	named := mentionsIn(file)
	for _, f := range s.Documents() {
		if f != file && covers(f) && !role.Of(s, f).Foreign() {
			if index.covered = append(index.covered, f); isShouted(f) {
				index.shouted++
			}
			index.listed[f] = index.listed[f] || named.name(f) || mayNameInOtherEncoding(file, f) || strings.Contains(f.Name, " ") && strings.Contains(string(file.Text()), f.Name)
		}
	}
	return index
}

// isIncluded reports whether a page pulls f in with {{#include}}.
func isIncluded(s *workspace.Snapshot, f *workspace.File) bool {
	return workspace.Memo(s, func(s *workspace.Snapshot) includedNames {
		names := includedNames{}
		for _, page := range s.Documents() {
			for _, directive := range strings.Split(string(page.Text()), "{{#")[1:] {
				directive, _, _ = strings.Cut(directive, "}}")
				for _, word := range strings.FieldsFunc(directive, func(r rune) bool { return r == '/' || r == ':' || r == ' ' }) {
					names[word] = markdown.IsMarkdown(word)
				}
			}
		}
		return names
	})[f.Name]
}

type includedNames map[string]bool
