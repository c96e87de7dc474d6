package knowledge

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// workLogDepth is how deep in its dot folder a tool keeps what belongs to a single task.
const workLogDepth = 3

// readersWays are the ways in which a link that fails in a browser works for its reader.
func readersWays() []reason {
	return []reason{
		{checks.Info, "an agent still finds it", isFoundByAgent},
		{checks.Info, "in HTML, a browser may turn them", func(_ *workspace.Snapshot, l refs.Link) bool { return l.State == refs.Backslashes && l.HTML }},
		{checks.Info, "it works where a symlink shows this file", worksFromSymlink},
		{checks.Info, "it works in the page that includes this file", func(s *workspace.Snapshot, l refs.Link) bool {
			return !isEntryPage(l.From) && !isConventional(l.From) && refs.WorksWhereIncluded(s, l)
		}},
	}
}

// withoutReaders are the files that nobody reads as they stand, or expects to be current. A change that breaks a link
// there still answers for it.
func withoutReaders() []reason {
	return []reason{
		{checks.Info, "in an agent's work log", func(s *workspace.Snapshot, l refs.Link) bool {
			return strings.Count(l.From.Path, "/") >= workLogDepth && isWorkingNote(s, l.From)
		}},
		{checks.Info, "in a part of a longer page", func(_ *workspace.Snapshot, l refs.Link) bool { return isOwnSection(l) && isPartOfPage(l.From) }},
		{checks.Info, "the manual's generator finds it", func(s *workspace.Snapshot, l refs.Link) bool {
			return !isEntryPage(l.From) && refs.FoundByManual(s, l)
		}},
		{checks.Info, "the site's build fetches text for that page", isFilledByBuild},
		{checks.Info, "an organisation's profile page starts from the root", func(_ *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.WrongStart && l.From.RepoPath() == "profile/README.md"
		}},
		{checks.Info, "among old pages", func(_ *workspace.Snapshot, l refs.Link) bool { return role.IsRetired(l.From) }},
	}
}

// excuses are what the repository itself says of a link: that its page is still to come, or is supplied by a build.
func excuses() []reason {
	return []reason{
		{checks.Info, "marked as planned or optional", func(_ *workspace.Snapshot, l refs.Link) bool { return l.State == refs.Missing && isAnnounced(l) }},
		{checks.Info, "in a generated file", func(_ *workspace.Snapshot, l refs.Link) bool { return isOwnFault(l) && role.IsMarked(l.From) }},
		{checks.Info, "in a form that is still to be filled in", func(_ *workspace.Snapshot, l refs.Link) bool { return l.State == refs.Missing && isBlankForm(l.From) }},
		{checks.Info, "the page speaks of a generated copy of itself, from where it works", isInSourceOfCopy},
		{checks.Info, "in a plan", func(s *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.Missing && role.IsPlan(l.From) && !isNotes(s)
		}},
		{checks.Info, "in a file that git ignores", func(s *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.Missing && s.Ignored(l.From.Path) && (!isNotes(s) || refs.SiteOf(s, l.From) != nil)
		}},
		{checks.Info, "the page is not translated", func(s *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.Missing && role.IsTranslation(l.From) && markdown.IsMarkdown(l.Path) && path.Base(l.Path) != "README.md" &&
				isOnlyInOriginal(refs.Nearest(s, l.From, path.Base(l.Path)))
		}},
	}
}

var lineSuffix = regexp.MustCompile(`:\d+(?:[-:]\d+)?$`)

// isFoundByAgent knows that an agent finds a file from the root, without its extension or with a line number, where a browser does not.
func isFoundByAgent(s *workspace.Snapshot, l refs.Link) bool {
	forAgents := inventory.Of(s).IsForAgents(l.From)
	switch l.State {
	case refs.WrongStart:
		return forAgents || role.InSeries(l.From) && isCode(l.To.Name) // a plan tells an agent where the code is
	case refs.Backslashes:
		return forAgents
	case refs.Missing:
		return forAgents && (l.Doubtful && l.Kind == markdown.Image || l.Path != "" && cmp.Or(s.Lookup(l.Path+".md"), s.Lookup(lineSuffix.ReplaceAllString(l.Path, ""))) != nil)
	default:
		return false
	}
}

// symlinkFolders are, for each document, the other folders in which it has a name.
type symlinkFolders map[*workspace.File][]*workspace.File

func worksFromSymlink(s *workspace.Snapshot, l refs.Link) bool {
	if l.State != refs.Missing && l.State != refs.WrongStart || !isRelative(l) {
		return false
	}
	return slices.ContainsFunc(workspace.Memo(s, findSymlinkFolders)[l.From], func(dir *workspace.File) bool { return dir.Lookup(l.Name()) != nil })
}

func findSymlinkFolders(s *workspace.Snapshot) symlinkFolders {
	folders := symlinkFolders{}
	for _, f := range s.Files() {
		if f.IsSymlink() && markdown.IsMarkdown(f.Name) {
			folders[f.Resolve()] = append(folders[f.Resolve()], f.Parent)
		}
	}
	return folders
}

func isOnlyInOriginal(namesakes []*workspace.File) bool {
	return slices.ContainsFunc(namesakes, func(f *workspace.File) bool { return !role.IsTranslation(f) })
}

func isOwnSection(l refs.Link) bool { return l.State == refs.NoSection && l.To == l.From }

// isOwnFault reports whether no change to another file's headings can have broken a link.
func isOwnFault(l refs.Link) bool { return l.State == refs.Missing || isOwnSection(l) }

var (
	announcedBefore = regexp.MustCompile(`\b(?:TODO|TBD|WIP)\b(?:\**:[\s*-]*|[ \t:*\])-]*)$`)
	announcedAfter  = regexp.MustCompile(`(?i)^[^\[\n|]{0,80}[\s)][(*_]+(?:todo|tbd|planned|coming soon|to be (?:created|written|added)|not yet (?:created|written))[)*_]|` +
		`^[^\[\n]{0,20}\bif (?:it|that file|this file) (?:exists|does not exist|is present)|^[^\[\s]{0,80}\) *// *todo\b`)
)

// isAnnounced reports whether the words beside a link say that its target is still to be written, or need not exist.
func isAnnounced(l refs.Link) bool {
	const reach = 120
	text := l.From.Text()
	return announcedBefore.Match(text[max(l.At.Start-len("**TODO:** "), 0):l.At.Start]) || announcedAfter.Match(text[l.At.End:min(len(text), l.At.End+reach)])
}

// isPartOfPage reports whether a document starts deep in an outline, as a part of a longer page does.
func isPartOfPage(f *workspace.File) bool {
	doc, _ := f.Document()
	return doc.Front == nil && doc.TopLevel() > 2 && !isEntryPage(f)
}

// A vault links notes before they are written when at least minToCome of the names that it links have no note,
// and they are toComePercent of all.
const minToCome, toComePercent = 5, 10

// periodicNote is the name of a day, week, month or quarter.
var periodicNote = regexp.MustCompile(`^\d{4}-(?:\d\d(?:-\d\d)?|W\d\d?|Q\d)$`)

// vaultHabits tells for each vault's root whether it does.
type vaultHabits struct{ workspace.PerFile[bool] }

func isNoteToCome(s *workspace.Snapshot, l refs.Link) bool {
	if !lacksNote(l) || !s.HasPast() {
		return false
	}
	vault, habits := refs.VaultRoot(s, l.From), workspace.Memo(s, func(*workspace.Snapshot) *vaultHabits { return &vaultHabits{} })
	return vault != nil && (periodicNote.MatchString(l.Target) || habits.Of(vault, func() bool { return linksNotesToCome(s, vault) }))
}

// lacksNote is false where another vault has the note, which shows a slip.
func lacksNote(l refs.Link) bool {
	return l.Kind == markdown.Wikilink && l.State == refs.Missing && l.Note == ""
}

func linksNotesToCome(s *workspace.Snapshot, vault *workspace.File) bool {
	written, missing := fileSet{}, map[string]bool{}
	for f := range vault.Descendants() {
		if !f.IsDocument() {
			continue
		}
		for _, l := range refs.Of(s).From(f) {
			if lacksNote(l) {
				missing[l.Name()] = true
			} else if l.Kind == markdown.Wikilink && l.To != nil {
				written[l.To] = true
			}
		}
	}
	return len(missing) >= minToCome && len(missing)*100 >= (len(missing)+len(written))*toComePercent
}
