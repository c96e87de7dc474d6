package knowledge

import (
	"cmp"
	"path"
	"regexp"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/inventory"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// severity lowers a fault that the link's reader may never meet.
func (t *trail) severity(l links.Link, fixable bool) checks.Severity {
	s := t.snapshot
	switch r := role.Of(s, l.From); {
	case r == role.Record, r == role.Template && !fixable, worksForItsReader(s, l), !t.onceWorked(l) && isExcused(s, l):
		return checks.Info
	case r == role.Template, l.Doubtful:
		return checks.Warn
	}
	return checks.Error
}

// worksForItsReader knows that an agent finds a file from the root, and without its extension, where a browser does not.
func worksForItsReader(s *workspace.Snapshot, l links.Link) bool {
	forAgents := inventory.Of(s).IsForAgents(l.From)
	switch l.State {
	case links.WrongStart:
		return forAgents || role.InSeries(l.From) && isCode(l.To.Name) // a plan tells an agent where the code is
	case links.Backslashes:
		return forAgents
	case links.NoSection:
		return l.To == l.From && isPartOfPage(l.From)
	case links.Missing:
		return forAgents && (l.Doubtful && l.Kind == markdown.Image || l.Path != "" && s.Lookup(l.Path+".md") != nil)
	default:
		return false
	}
}

// onceWorked reports whether git shows that a link was broken by a change to its target, or by a move of its file.
func (t *trail) onceWorked(l links.Link) bool {
	old, moved := t.oldTarget(l)
	return t.lostItsTarget(l) || moved && cmp.Or(t.snapshot.Lookup(old), t.removals[old].Now) != nil
}

func (t *trail) lostItsTarget(l links.Link) bool {
	_, removed := t.removals[l.Path]
	return removed
}

// isExcused is asked of a link that is not known to have rotted. Its page may be to come, or be supplied by a build.
func isExcused(s *workspace.Snapshot, l links.Link) bool {
	if l.State != links.Missing {
		return l.State == links.NoSection && l.To == l.From && role.IsMarked(l.From)
	}
	return isAnnounced(l) || role.IsMarked(l.From) || (s.Ignored(l.From.Path) || role.IsPlan(l.From)) && !isNotes(s) ||
		role.IsTranslation(l.From) && markdown.IsMarkdown(l.Path) && len(links.EndingWith(s, path.Base(l.Path))) > 0
}

var (
	announcedBefore = regexp.MustCompile(`\b(?:TODO|TBD|WIP)\b[\s:*\])-]*$`)
	announcedAfter  = regexp.MustCompile(`(?i)^[^\[\n|]{0,80}[\s)][(*_]+(?:todo|tbd|planned|coming soon|to be (?:created|written|added)|not yet (?:created|written))[)*_]|` +
		`^[^\[\n]{0,20}\bif (?:it|that file|this file) (?:exists|does not exist|is present)`)
)

// isAnnounced reports whether the words beside a link say that its page is still to be written, or need not exist.
func isAnnounced(l links.Link) bool {
	const reach = 120
	text := l.From.Text()
	return announcedBefore.Match(text[max(l.At.Start-len("**TODO:** "), 0):l.At.Start]) || announcedAfter.Match(text[l.At.End:min(len(text), l.At.End+reach)])
}

// isPartOfPage reports whether a document starts deep in an outline, as a part of a longer page does.
func isPartOfPage(f *workspace.File) bool {
	doc, _ := f.Document()
	return doc.Front == nil && doc.TopLevel() > 2 && !isEntryPage(f)
}
