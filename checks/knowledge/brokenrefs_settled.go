package knowledge

import (
	"path"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// unsure weighs a dead link that no other rule has lowered. If people have lived with it, a habit of the project that
// no file declares may explain it. So it stays an error only where its readers are known, come by, and lack something
// that the repository has or had. The result is nil for an error.
func (t *trail) unsure(f *fault) *reason {
	s, l := t.snapshot, f.Link
	if !age.Of(s).IsOld || nodes.Of(s).Locate(l.From).Base != nil || refs.Of(s).IsNewlyWritten(l) || t.brokeLately(l) {
		return nil
	}
	var why string
	switch old := stoodBefore(s, l); {
	case old && (l.ByName() || refs.InDeclaredVault(l.From) && !t.onceWorked(l)):
		why = "an old link in a vault or wiki, whose app or plugins may cope"
	case old && markdown.IsOnMachine(l.Target):
		why = "it may work on its author's machine"
	case old && !f.lostSection && !isReadOnGitHub(l.From) && refs.PublisherOf(s, l.From) != nil:
		why = "the site's build may rewrite it"
	case old && l.State == refs.NoSection && !isEntryPage(l.To) && l.To.Parent != s.Root() && hasAnchor(l.To, l.Fragment):
		why = "another renderer may spell the heading so"
	case old && l.State == refs.Missing && s.HistoryGap() == nil && !t.onceWorked(l) && !isSlip(l) && !hasNamesake(f):
		why = "it is not known to have worked"
	case !workspace.Memo(s, findMainPages)[l.From]:
		why = "no chain of links leads here from the front pages"
	default:
		return nil
	}
	return &reason{severity: checks.Warn, why: why}
}

// hasNamesake is false for a name that is merely similar, or lacks an extension as a wiki's or a site's links do.
func hasNamesake(f *fault) bool { return f.meant != nil && f.meant.Name == path.Base(f.Path) }

// brokeLately reports whether the change at hand, or the last commit, took away what a link reached, or moved its file.
func (t *trail) brokeLately(l refs.Link) bool {
	s := t.snapshot
	if t.isBrokenByChange(l) || age.SettledAt(s, l.From.Path) == nil && (t.onceWorked(l) || t.workedUnderOldName(l)) {
		return true
	}
	if l.State != refs.NoSection {
		return l.Path != "" && s.Lookup(l.Path) == nil && age.SettledAt(s, l.Path) != nil
	}
	page := age.SettledAt(s, l.To.Path)
	return page != nil && page.ID() != l.To.ID() && refs.HadSection(page, l)
}

// workedUnderOldName reports whether a link worked before the latest work renamed its file.
func (t *trail) workedUnderOldName(l refs.Link) bool {
	return t.beforeRename.Of(l.From, func() map[string]bool {
		worked := map[string]bool{}
		if before := age.SettledVersion(t.snapshot, l.From); before.IsDocument() {
			for _, old := range refs.Of(age.Settled(t.snapshot)).From(before) {
				worked[old.Target] = old.State == refs.Found
			}
		}
		return worked
	})[l.Target]
}

// stoodBefore reports whether a link is older than the last commit, or than the change since a base. Where a shallow
// clone hides that, most links are.
func stoodBefore(s *workspace.Snapshot, l refs.Link) bool {
	before := age.SettledVersion(s, l.From)
	return s.BeforeLatestWork() == nil || before != nil && (before.ID() == l.From.ID() || l.IsAmong(workspace.MemoFile(before, readDestinations)))
}

func readDestinations(f *workspace.File) markdown.Destinations {
	doc, err := f.Document()
	if err != nil {
		return markdown.Destinations{}
	}
	return doc.Destinations()
}

// mainPages are the documents that readers start from, and those that working links lead to from there.
type mainPages fileSet

func findMainPages(s *workspace.Snapshot) mainPages {
	found := mainPages{}
	var open []*workspace.File
	add := func(f *workspace.File) {
		if f.IsDir() {
			f = refs.Readme(f)
		}
		if f.IsDocument() && !found[f] && role.Of(s, f) == role.Living {
			found[f], open = true, append(open, f)
		}
	}
	for _, top := range []*workspace.File{s.Root(), s.Dir()} {
		for _, dir := range []*workspace.File{top, top.Child(".github"), top.Child("docs"), top.Child("doc")} {
			for _, f := range dir.Children() {
				if !f.IsDir() {
					add(f.Resolve())
				}
			}
		}
	}
	for _, it := range inventory.Of(s).Items {
		add(it.File)
	}
	for i := 0; i < len(open); i++ {
		for _, l := range refs.Of(s).From(open[i]) {
			if !l.Faulty() {
				add(l.To)
			}
		}
	}
	return found
}
