// Package refs finds the references in a repository's files, and resolves each as its reader does: on GitHub, in a vault,
// in a wiki, on a generated site, or as a plain path. What becomes of one depends on the tree alone.
package refs

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Kind is the syntax of a reference.
type Kind uint8

// The kinds of reference.
const (
	// Link is an inline link, a used definition, or an HTML href.
	Link Kind = iota
	// Image is an inline image, or an HTML src.
	Image
	// Wikilink is [[target]].
	Wikilink
	// Embed is ![[target]].
	Embed
	// Citation is {{cite: uri}} or {{include: uri}}.
	Citation
	// Path is a plain path, in prose, settings or code.
	Path
	// Address is a web address of the repository or of its site.
	Address
	// Entry is a page that a navigation file lists, or a path that CODEOWNERS does.
	Entry
	// Include pulls another file into a page.
	Include
)

// State is what became of a reference.
type State uint8

// The states.
const (
	// Found is a reference that works.
	Found State = iota
	// Missing names a file that is not there.
	Missing
	// NoSection reaches its file, which lacks the heading, anchor or block.
	NoSection
	// WrongCase reaches its file only where letter case does not matter.
	WrongCase
	// Backslashes reaches its file once they are turned.
	Backslashes
	// WrongStart reaches its file from the root of the repository, plugin or skill, but not from its own folder.
	WrongStart
	// PastEnd names a line that its file does not have.
	PastEnd
	// Unchecked cannot be judged from the repository; Ref.Note says why.
	Unchecked
	// notLink is text that only has a link's syntax.
	notLink
)

// Doubt is what could supply a missing target without the repository showing it.
type Doubt uint8

// The doubts.
const (
	// Certain is no doubt.
	Certain Doubt = iota
	// BuildMaySupply is for a page of a site.
	BuildMaySupply
	// MayLieOutside is for a path that leaves the repository.
	MayLieOutside
	// NoteMayCome is for a vault, where a link may come before its note.
	NoteMayCome
)

// Ref is a reference in any kind of file, and what became of it. A new field also belongs in isSame.
type Ref struct {
	From *workspace.File
	// Target is the destination without the escapes of its file's format. It keeps its query, fragment and percent signs.
	Target string
	// At runs from the reference's first character to the end of its destination. Dest is the destination as written.
	// Both are empty where the file spells it with escapes that cannot be followed.
	At, Dest textfile.Span
	Kind     Kind
	// HTML is set for an attribute of a tag.
	HTML bool

	State State
	Doubt Doubt
	// To is the file that the reference reaches, or evidently means. It is nil for Missing and Unchecked.
	To *workspace.File
	// Path is the path that it names. It is empty where a name or route could stand for many paths.
	Path string
	// Fragment is decoded, without the #.
	Fragment string
	// Note is the reason for Unchecked. For other states it may add to a message.
	Note string

	// tries are where its reader looks, unless that is as for a link on GitHub.
	tries []try
}

// Faulty reports whether the link fails for some reader.
func (l Ref) Faulty() bool { return l.State != Found && l.State != Unchecked }

func (l Ref) with(state State, to *workspace.File) Ref {
	l.State, l.To = state, to
	return l
}

func (l Ref) unchecked(reason string) Ref {
	l.State, l.To, l.Note = Unchecked, nil, reason
	return l
}

// IsGuess reports whether the link passes only by what other files suggest: it may be a route of a site or a path on its
// reader's machine, or it works on a site that no settings declare.
func (l Ref) IsGuess() bool {
	return l.Note == reasonRoute || l.Note == reasonOwnMachine || l.Note == noteInferred
}

// Name returns the destination without its query and fragment, decoded.
func (l Ref) Name() string {
	name, _, _ := strings.Cut(l.Target, "#")
	if l.ByName() {
		return strings.TrimSpace(name)
	}
	name, _, _ = strings.Cut(name, "?")
	return unescape(strings.TrimSpace(name))
}

// ByName reports whether the link is a wikilink or an embed.
func (l Ref) ByName() bool { return l.Kind == Wikilink || l.Kind == Embed }

// IsRelative reports whether the link is a path from its own file's folder.
func (l Ref) IsRelative() bool {
	return (l.Kind == Link || l.Kind == Image) && !strings.HasPrefix(l.Target, "/")
}

// IsLink reports whether the reference has the syntax of a Markdown or HTML link, a wikilink or a citation.
func (l Ref) IsLink() bool { return l.Kind <= Citation }
