package nodes

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Kind is what a file is to its knowledge base.
type Kind string

// The kinds of file. They are also the kinds that the configuration's required keys know.
const (
	Other Kind = ""
	// Context holds a node's lasting facts.
	Context Kind = "context"
	// Status is a node's signal.md, which is overwritten each week.
	Status Kind = "status"
	// Signal is one event in signals/.
	Signal Kind = "signal"
	// Page is a curated page in .wiki/.
	Page Kind = "wiki"
)

// Place is where a file stands. Base is nil outside every base, and Node outside every node.
type Place struct {
	Base *Base
	Node *Node
	Kind Kind
}

// Locate returns a file's place.
func (bs *Bases) Locate(f *workspace.File) Place {
	var p Place
	for dir := f.Parent; len(bs.All) > 0 && dir != nil && p.Base == nil; dir = dir.Parent {
		if p.Base = bs.byRoot[dir]; bs.byDir[dir] != nil && p.Base == nil {
			p.Node, p.Base = bs.byDir[dir], bs.byDir[dir].Base
		}
	}
	switch {
	case p.Base == nil || strings.EqualFold(f.Stem(), "README") || IsSummary(f):
	case p.Node == nil:
		if f.Parent == p.Base.Root.Child(".wiki") && f.Name != "SCHEMA.md" {
			p.Kind = Page
		}
	case f.Parent == p.Node.Dir && f.Name == "context.md":
		p.Kind = Context
	case f.Parent == p.Node.Dir && f.Name == "signal.md":
		p.Kind = Status
	case f.Parent == p.Node.Dir.Child("signals"):
		p.Kind = Signal
	}
	return p
}

// IsSummary reports whether the engine generated the file as the summary of another.
func IsSummary(f *workspace.File) bool {
	return strings.HasSuffix(f.Name, ".abstract.md") || strings.HasSuffix(f.Name, ".overview.md")
}

// PathOf returns the path that the part of a URI after optimal:// names. It is false for a URI that names no file.
func (b *Base) PathOf(uri string) (string, bool) {
	for prefix, folder := range map[string]string{
		"resources/": "docs", "user/memories/": "_memories/user", "agent/memories/": "_memories/agent", "agent/skills/": "_skills",
	} {
		if rest, ok := strings.CutPrefix(uri, prefix); ok {
			return path.Join(b.Root.Path, folder, rest), true
		}
	}
	if strings.HasPrefix(uri, "inbox/") {
		uri = "nodes/" + uri
	}
	rest, ok := strings.CutPrefix(uri, "nodes/")
	if !ok {
		return "", false
	}
	name, rest, _ := strings.Cut(rest, "/")
	if found := b.Find(name); len(found) > 0 {
		return path.Join(found[0].Dir.Path, rest), true
	}
	return path.Join(b.Nodes[0].Dir.Parent.Path, name, rest), true
}
