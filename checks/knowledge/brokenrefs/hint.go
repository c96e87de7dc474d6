package brokenrefs

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxHintCandidates bounds the names compared with a wrong one.
const maxHintCandidates = 200

const didYouMean = "; did you mean "

// hint offers a likely target. A similar name is no evidence, so it is never a fix.
func hint(l refs.Ref) string {
	var note string
	if l.Note != "" {
		note = "; " + l.Note
	}
	switch meant := nearMiss(l); {
	case meant == nil:
		return note
	case l.ByName():
		return didYouMean + "[[" + meant.Stem() + "]]?"
	default:
		return note + didYouMean + workspace.Relative(l.From.Parent.RepoPath(), meant.RepoPath()) + "?"
	}
}

// nearMiss returns the one nearest file of the same name, or else a similar name in the same folder.
func nearMiss(l refs.Ref) *workspace.File {
	s := l.From.Snapshot()
	if !l.IsLink() { // a path from this file's folder would not be its spelling
		return nil
	}
	if l.Kind == refs.Wikilink && l.Note == "" {
		return refs.Mistyped(s, l)
	}
	if markdown.IsOnMachine(l.Target) {
		return refs.InAuthorsCheckout(s, l)
	}
	if rest := refs.AboveRoot(l); rest != "" && s.Root().Lookup(rest) != l.From { // it has a ../ too many
		return s.Root().Lookup(rest)
	}
	if l.Path == "" || l.Note != "" {
		return nil
	}
	namesakes := refs.Nearest(s, l.From, strings.TrimLeft(path.Clean(l.Name()), "./"))
	if name := path.Base(l.Path); namesakes == nil && (path.Ext(name) != "" || l.Target[0] != '/') && !slices.Contains([]string{"README.md", "SKILL.md", "index.md"}, name) {
		namesakes = refs.Nearest(s, l.From, name)
	}
	if len(namesakes) == 1 && namesakes[0] != l.From && (!role.IsConventional(namesakes[0]) || speaksFor(namesakes[0], l.From)) {
		return namesakes[0]
	}
	dir := s.Lookup(path.Dir(l.Path))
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
