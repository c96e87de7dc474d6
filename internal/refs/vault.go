package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxNamesakes bounds how many notes of one name are searched for a section.
const maxNamesakes = 16

// notANoteName matches what else stands in double brackets: shell tests, arrays, templates, tables of contents.
var notANoteName = regexp.MustCompile(`[{}<>$*"=]|://|^[-:!]|^[\d\s,.]+,[\d\s,.]+$|^_?(?i:toc)_?$|^\.\.\.$`)

// syntaxName is how a text about wikilinks shows one.
var syntaxName = regexp.MustCompile(`(?i)^(?:wiki[- ]?links?|(?:back)?links?|(?:note|page|file)[- ]?(?:name|title)|create a link)$`)

// prefixed has a colon, which Obsidian does not allow in the name of a note.
var prefixed = regexp.MustCompile(`^[\w-]+:\S`)

// periodicNote is the name of a day, week, month or quarter.
var periodicNote = regexp.MustCompile(`^\d{4}-(?:\d\d(?:-\d\d)?|W\d\d?|Q\d)$`)

func isNoNoteName(target string) bool {
	name, _, _ := strings.Cut(target, "#")
	return (strings.ContainsAny(name, `{}<>$*"=:-!,.`) || len(name) <= len("_toc_")) && notANoteName.MatchString(name)
}

// wikilink resolves as Obsidian does. Outside a vault, double brackets are only text.
func (rd reader) wikilink(l Ref) Ref {
	v := rd.vault()
	if v == nil {
		return l.with(notLink, nil)
	}
	name, fragment, _ := strings.Cut(l.Target, "#")
	name, l.Fragment = strings.TrimSpace(name), strings.TrimSpace(fragment)
	if notes := rd.notes(v, name); len(notes) > 0 {
		return vaultSection(l, notes)
	}
	switch {
	case isNoNoteName(name):
		return l.with(notLink, nil)
	case rd.isDemonstration(l), syntaxName.MatchString(name), v.faint && inventory.SkillFolder(rd.from) != nil: // a skill speaks of its user's notes
		return l.unchecked(reasonPlaceholder)
	case periodicNote.MatchString(name):
		return l.unchecked(reasonPeriodic)
	case !v.declared && prefixed.MatchString(name):
		return l.unchecked(reasonPrefixed)
	case rd.snapshot.Ignored(path.Join(v.root.Path, name)):
		return l.unchecked(reasonIgnored)
	}
	if l.Kind == Wikilink && nodes.Of(rd.snapshot).Locate(rd.from).Base == nil {
		l.Doubt = NoteMayCome
	}
	if elsewhere := nearest(rd.from, namesOf(rd.snapshot).all(name)); len(elsewhere) > 0 {
		if l.Note, l.Doubt = "the nearest file of that name, "+elsewhere[0].Path+", is in another vault", Certain; !v.declared {
			l.Doubt = NoteMayCome // the vault's bounds are only inferred
		}
	}
	return l.with(Missing, nil)
}

// notes returns the files that a name could mean, the likeliest first.
func (rd reader) notes(v *vault, name string) []*workspace.File {
	if name == "" {
		return []*workspace.File{rd.from}
	}
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		name = path.Join(rd.from.Parent.RepoPath(), name)
	}
	all := namesOf(rd.snapshot).within(v.root, name)
	// A folder that was once opened on its own keeps the app's settings, and is still a part of the vault around it.
	if len(all) == 0 && v.declared {
		if outer := declaredRoot(v.root); outer != nil {
			all = namesOf(rd.snapshot).within(outer, name)
		}
	}
	if len(all) < 2 {
		return all
	}
	near := nearest(rd.from, all)
	var ranked []*workspace.File
	for _, dir := range []*workspace.File{rd.from.Parent, v.root} {
		if exact := dir.Lookup(name + ".md"); exact != nil {
			ranked = append(ranked, exact)
		}
	}
	return append(append(ranked, near[:min(len(near), maxNamesakes)]...), all[:min(len(all), maxNamesakes)]...)
}

func vaultSection(l Ref, notes []*workspace.File) Ref {
	for _, note := range notes {
		if l.Fragment == "" || !markdown.IsMarkdown(note.Name) || isProvided(note, l.Fragment) {
			return l.with(Found, note)
		}
		if doc, err := note.Document(); err != nil || hasVaultSection(doc, l.Fragment) || doc.Anchors().Unknown || hiddenHeadingsOf(note)[markdown.Words(l.Fragment)] {
			return l.with(Found, note)
		}
	}
	return l.with(NoSection, notes[0])
}

// hiddenHeadingsOf returns the words of the headings that follow a line of HTML directly. CommonMark takes those for more
// HTML, and a note app does not.
var hiddenHeadingsOf = workspace.ContentFact(func(note *workspace.File) map[string]bool {
	doc, _ := note.Document()
	found, inHTML, offset := map[string]bool{}, false, 0
	for line := range bytes.Lines(doc.Text) {
		inHTML = line[0] == '<' || inHTML && len(bytes.TrimSpace(line)) > 0
		if inHTML && line[0] == '#' && rawHeading.Match(line) && !doc.InCodeBlock(offset) && !doc.InComment(offset) {
			found[markdown.Words(string(line))] = true
		}
		offset += len(line)
	}
	return found
})

// isProvided reports whether a fragment names a part of a drawing, or is one of Dendron's marks.
func isProvided(note *workspace.File, fragment string) bool {
	return fragment[0] == '^' && (fragment == "^begin" || fragment == "^end" || strings.HasSuffix(note.Name, ".excalidraw.md") || note.Front().Mentions("excalidraw-plugin"))
}

// hasVaultSection finds a block by its ^id, or headings by their text; "#A#B" names B below A.
func hasVaultSection(doc *markdown.Document, fragment string) bool {
	// Most links repeat a heading exactly, which spares working out the anchors.
	const quickToSearch = 64
	if all := doc.Headings(); len(all) <= quickToSearch && slices.ContainsFunc(all, func(h markdown.Heading) bool { return h.Text == fragment }) {
		return true
	}
	for part := range strings.SplitSeq(fragment, "#") {
		if id, isBlock := strings.CutPrefix(part, "^"); isBlock {
			if !doc.Anchors().HasBlock(id) {
				return false
			}
		} else if doc.Anchors().Like(part) == "" && markdown.Words(part) != "" {
			return false
		}
	}
	return true
}

// asNoteName resolves a Markdown link in a vault, where it too may name a file by the end of its path.
func (rd reader) asNoteName(l Ref, target string) (Ref, bool) {
	if l.State != Missing {
		return l, false
	}
	v := rd.vault()
	if v == nil {
		return l, false
	}
	notes := rd.notes(v, target)
	if len(notes) == 0 { // a vault reads [[note]](words) as a wikilink and a remark
		text := rd.doc.Text
		return l.with(notLink, nil), bytes.HasPrefix(text[l.At.Start:], []byte("[[")) && bytes.HasSuffix(text[:l.Dest.Start], []byte("]](")) && path.Ext(strings.Trim(target, "`.")) == ""
	}
	if resolved := vaultSection(l, notes); resolved.State == Found {
		return resolved, true
	}
	return rd.section(l.with(Found, notes[0])), true
}
