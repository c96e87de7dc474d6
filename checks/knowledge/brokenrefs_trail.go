package knowledge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxHintCandidates bounds the names compared with a wrong one.
const maxHintCandidates = 200

const didYouMean = "; did you mean "

// trail explains faulty links from what git recorded: where their targets went, and where their files came from.
type trail struct {
	snapshot     *workspace.Snapshot
	removals     map[string]workspace.Removal
	origins      map[*workspace.File]workspace.Origin
	unmoved      workspace.PerFile[markdown.Destinations] // of each file at its origin
	beforeRename workspace.PerFile[map[string]bool]       // which of a file's destinations worked
	working      workspace.PerFile[workingLinks]
	pages        workspace.PerFile[*reason]
	aimedAt      fileSet // what dead links mean
	byName       fileSet // the folders at the top whose links need a search
	inParts      fileSet // the folders that hold one document
}

func newTrail(s *workspace.Snapshot, suspects []refs.Link) *trail {
	var paths []string
	var files []*workspace.File
	for _, l := range suspects {
		if l.State != refs.Missing && l.State != refs.WrongStart {
			continue
		}
		if l.Path != "" {
			paths = append(paths, l.Path)
		}
		if isRelative(l) {
			files = append(files, l.From)
		}
	}
	t := &trail{snapshot: s}
	t.removals, t.origins = s.Moves(paths, slices.Compact(files))
	// A file that moved may point, from its old folder, at something that moved too.
	paths = nil
	for _, l := range suspects {
		if old, ok := t.oldTarget(l); ok && l.State == refs.Missing && s.Lookup(old) == nil {
			paths = append(paths, old)
		}
	}
	more, _ := s.Moves(paths, nil)
	for name, removal := range more {
		t.removals[name] = removal
	}
	return t
}

func isRelative(l refs.Link) bool {
	return (l.Kind == markdown.Link || l.Kind == markdown.Image) && !strings.HasPrefix(l.Target, "/")
}

// oldTarget is the path that a relative link named before its own file was moved.
func (t *trail) oldTarget(l refs.Link) (string, bool) {
	origin, moved := t.origins[l.From]
	if !moved || !isRelative(l) || path.Dir(origin.Path) == l.From.Parent.Path {
		return "", false
	}
	return path.Join(path.Dir(origin.Path), l.Name()), true
}

// reachedBeforeMove returns the file that a link reached until its own file was moved. It is nil for one that was written
// afterwards, though it would have worked from there.
func (t *trail) reachedBeforeMove(l refs.Link) *workspace.File {
	old, moved := t.oldTarget(l)
	if !moved {
		return nil
	}
	to := cmp.Or(t.snapshot.Lookup(old), t.removals[old].Now)
	read := func() markdown.Destinations { return markdown.New(t.origins[l.From].TextBefore(l.From)).Destinations() }
	if to == nil || !l.IsAmong(t.unmoved.Of(l.From, read)) {
		return nil
	}
	return to
}

func subjectOf(l refs.Link) string {
	switch l.Kind {
	case markdown.Image:
		return "shows the image " + l.Target
	case markdown.Wikilink:
		return "links to [[" + l.Target + "]]"
	case markdown.Embed:
		return "embeds ![[" + l.Target + "]]"
	case markdown.Citation:
		return "cites " + l.Target
	default:
		return "links to " + l.Target
	}
}

func (t *trail) describe(l refs.Link) *fault {
	written, span := l.Written()
	dead := &fault{Link: l, finding: checks.Finding{Path: l.From.Path, Span: l.At, Key: l.Target, Target: l.Path}}
	f, subject := &dead.finding, subjectOf(l)
	f.Public.Message = "has a dead link"
	if l.To != nil {
		f.Target = l.To.Path
	}
	lacksSection := false
	// point returns how the link should read to reach a file, and makes that the fix.
	point := func(to *workspace.File) string {
		dead.meant = to
		spelled, ok := l.Respell(t.snapshot, to.Path)
		if !ok {
			return to.Path
		}
		if refs.HasSectionIn(t.snapshot, l, to) {
			f.Fix = checks.Replace(span, spelled)
		} else {
			lacksSection = true
		}
		return spelled
	}
	if l.State == refs.WrongStart && t.onceWorked(l) {
		l.State = refs.Missing // git explains it better
	}
	switch l.State {
	case refs.WrongCase:
		f.Message = fmt.Sprintf("%s, but the letter case differs: it is %s", subject, point(l.To))
	case refs.Backslashes:
		f.Message = fmt.Sprintf("links to %s, whose backslashes work only on Windows; write %s", written, point(l.To))
		f.Group = "links have backslashes, which work only on Windows"
	case refs.WrongStart:
		f.Message = fmt.Sprintf("%s, which is not relative to this file; from here it is %s", strings.Replace(subject, l.Target, written, 1), point(l.To))
		f.Group = "links start from the root instead of their own folder"
		// An agent reads such a path from the root, and a template's copy may come to stand there. Only the whole history
		// shows that the link did not mean a file of its own folder which is gone.
		if t.snapshot.HistoryGap() != nil || role.Of(t.snapshot, l.From) == role.Template || inventory.Of(t.snapshot).IsForAgents(l.From) && !strings.Contains(written, `\`) {
			f.Fix = nil
		}
	case refs.NoSection:
		f.Message, dead.hasNearMiss = explainSection(l, refs.Of(t.snapshot).LossByChange(l, l.To))
		f.Group = fmt.Sprintf("links go to #%s, which %s does not have", l.Fragment, l.To.Path)
	default:
		var fate string
		fate, f.Group = t.fate(dead, point)
		f.Message = subject + ", which " + fate
	}
	if lacksSection {
		f.Message += "; that file has no such section"
	}
	return dead
}

// fate says what became of a missing target, for this link and for all that share the cause.
func (t *trail) fate(dead *fault, point func(*workspace.File) string) (fate, group string) {
	l := dead.Link
	goTo := "links go to " + cmp.Or(l.Path, l.Name()) + ", which "
	removal, removed := t.removals[l.Path]
	if removed && removal.Now != nil {
		return "was renamed to " + point(removal.Now) + removal.When(), goTo + "was renamed to " + removal.Now.Path + removal.When()
	}
	if to := t.reachedBeforeMove(l); to != nil {
		origin := t.origins[l.From]
		return fmt.Sprintf("broke when this file was moved from %s%s; from here it is %s", origin.Path, origin.When(), point(to)),
			fmt.Sprintf("links broke when %s was moved from %s", l.From.Path, origin.Path)
	}
	if removed {
		return "was deleted" + removal.When() + t.hint(dead), goTo + "was deleted" + removal.When()
	}
	if markdown.IsOnMachine(l.Target) {
		return strings.TrimPrefix(t.hint(dead), "; "), "links name a path on one machine"
	}
	return "does not exist" + t.hint(dead), goTo + "does not exist"
}

// hint offers a likely target. A similar name is no evidence, so it is never a fix.
func (t *trail) hint(dead *fault) string {
	var note string
	if dead.Note != "" {
		note = "; " + dead.Note
	}
	if dead.meant = t.nearMiss(dead.Link); dead.meant == nil {
		return note
	}
	if dead.hasNearMiss = true; dead.ByName() {
		return didYouMean + "[[" + dead.meant.Stem() + "]]?"
	}
	return note + didYouMean + workspace.Relative(dead.From.Parent.RepoPath(), dead.meant.RepoPath()) + "?"
}

// nearMiss returns the one nearest file of the same name, or else a similar name in the same folder.
func (t *trail) nearMiss(l refs.Link) *workspace.File {
	if lacksNote(l) && refs.Of(t.snapshot).IsNewlyWritten(l) { // an old one has been seen, and left as a note to write
		return refs.Mistyped(t.snapshot, l)
	}
	if markdown.IsOnMachine(l.Target) {
		return refs.InAuthorsCheckout(t.snapshot, l)
	}
	if rest := refs.AboveRoot(l); rest != "" && t.snapshot.Root().Lookup(rest) != l.From { // it has a ../ too many
		return t.snapshot.Root().Lookup(rest)
	}
	if l.Path == "" || l.Note != "" {
		return nil
	}
	namesakes := refs.Nearest(t.snapshot, l.From, strings.TrimLeft(path.Clean(l.Name()), "./"))
	if name := path.Base(l.Path); namesakes == nil && (path.Ext(name) != "" || l.Target[0] != '/') && !slices.Contains([]string{"README.md", "SKILL.md", "index.md"}, name) {
		namesakes = refs.Nearest(t.snapshot, l.From, name)
	}
	if len(namesakes) == 1 && namesakes[0] != l.From && (!isConventional(namesakes[0]) || speaksFor(namesakes[0], l.From)) {
		return namesakes[0]
	}
	dir := t.snapshot.Lookup(path.Dir(l.Path))
	var names []string
	for _, f := range dir.Children()[:min(len(dir.Children()), maxHintCandidates)] {
		if f != l.From {
			names = append(names, f.Name)
		}
	}
	return dir.Child(suggest.Close(path.Base(l.Path), names))
}

// speaksFor reports whether a community file, of which each project has its own, belongs to the project of a page.
func speaksFor(community, page *workspace.File) bool {
	dir := community.Parent
	return dir.Holds(page) || dir.Parent.Holds(page) && (dir.Parent.Parent == nil || dir.Name == "docs")
}
