// Package nodes recognises node knowledge bases: folders named NN-subject that hold context.md, signal.md
// and signals/, with curated pages in .wiki/.
package nodes

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var numbered = regexp.MustCompile(`^\d\d-`)

// Base is one knowledge base.
type Base struct {
	Root  *workspace.File
	Nodes []*Node
	// Config is .optimal/config.yaml and Topology is topology.yaml. Either may be absent.
	Config, Topology Settings
}

// Settings is an optional YAML file of a base.
type Settings struct {
	File  *workspace.File
	Value yamldoc.Value
	Fault *yamldoc.SyntaxError
}

// Node is the folder of one subject.
type Node struct {
	Base *Base
	Dir  *workspace.File
	// ID is the id that the base's settings declare, or empty.
	ID string
	// Status is the one that the base's settings declare, or empty.
	Status string
}

// Subject is the folder's name without its number.
func (n *Node) Subject() string { return numbered.ReplaceAllString(n.Dir.Name, "") }

// IsInbox reports whether the node collects what has not been routed.
func (n *Node) IsInbox() bool {
	return n.ID == "inbox" || n.Subject() == "inbox" || n.Subject() == "new-stuff"
}

// Bases are the knowledge bases of a snapshot.
type Bases struct {
	All    []*Base
	byRoot map[*workspace.File]*Base
	byDir  map[*workspace.File]*Node
}

// Of returns the snapshot's knowledge bases.
func Of(s *workspace.Snapshot) *Bases { return discovered(s) }

var discovered = workspace.Fact(func(s *workspace.Snapshot) *Bases {
	bases := &Bases{byRoot: map[*workspace.File]*Base{}, byDir: map[*workspace.File]*Node{}}
	for _, dir := range s.Dirs() {
		if dir.Name == "nodes" && bases.byRoot[dir.Parent] != nil || !role.IsRead(dir) {
			continue
		}
		folders := nodeFolders(dir)
		if len(folders) == 0 {
			continue
		}
		b := &Base{Root: dir, Config: read(dir, ".optimal/config.yaml", ".system/config.yaml"), Topology: read(dir, "topology.yaml")}
		for _, folder := range folders {
			n := &Node{Base: b, Dir: folder}
			b.describe(n)
			b.Nodes, bases.byDir[folder] = append(b.Nodes, n), n
		}
		bases.All, bases.byRoot[dir] = append(bases.All, b), b
	}
	return bases
})

// nodeFolders asks for the files of a node, so that numbered chapters and a program's nodes/ are no base.
func nodeFolders(root *workspace.File) []*workspace.File {
	isNode := func(dir *workspace.File) bool {
		return dir.Child("context.md") != nil || dir.Child("signal.md") != nil || dir.Child("signals").IsDir() && hasMarkdown(dir.Child("signals"))
	}
	var direct, nested []*workspace.File
	for _, dir := range root.Children() {
		if dir.IsDir() && numbered.MatchString(dir.Name) && isNode(dir) {
			direct = append(direct, dir)
		}
	}
	recognised := false
	for _, dir := range root.Child("nodes").Children() {
		if dir.IsDir() {
			nested, recognised = append(nested, dir), recognised || isNode(dir)
		}
	}
	if recognised {
		return append(direct, nested...)
	}
	return direct
}

func hasMarkdown(dir *workspace.File) bool {
	for _, f := range dir.Children() {
		if strings.HasSuffix(strings.ToLower(f.Name), ".md") {
			return true
		}
	}
	return false
}

func read(root *workspace.File, names ...string) Settings {
	for _, name := range names {
		if f := root.Lookup(name); f.IsRegular() {
			value, fault := f.YAML()
			return Settings{f, value, fault}
		}
	}
	return Settings{}
}

func (b *Base) describe(n *Node) {
	declared, mapped := b.Config.Value.Get("nodes", n.Dir.Name), b.Topology.Value.Get("directory_mapping", n.Dir.Name)
	if n.ID = declared.Get("id").Text(); n.ID == "" {
		n.ID = mapped.Get("node").Text()
	}
	n.Status = declared.Get("status").Text()
	for _, entity := range b.Topology.Value.Get("entities").Fields() {
		for _, domain := range entity.Get("domains").Fields() {
			for id, operation := range domain.Get("operations").Fields() {
				if folder := strings.Trim(operation.Get("folder").Text(), "/"); n.Status == "" && (folder == n.Dir.Name || id == n.ID || id == n.Subject()) {
					n.Status = operation.Get("status").Text()
				}
			}
		}
	}
}

// Find returns the nodes that a name means: by folder, else by declared id, else by subject.
func (b *Base) Find(name string) []*Node { return find(b.Nodes, name) }

func find(all []*Node, name string) []*Node {
	for _, matches := range []func(*Node) bool{
		func(n *Node) bool { return n.Dir.Name == name },
		func(n *Node) bool { return n.ID == name && name != "" },
		func(n *Node) bool { return n.Subject() == name || name == "inbox" && n.IsInbox() },
	} {
		var found []*Node
		for _, n := range all {
			if matches(n) {
				found = append(found, n)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// Find returns the one node of any base that a name means.
func (bs *Bases) Find(name string) (*Node, error) {
	var all []*Node
	for _, b := range bs.All {
		all = append(all, b.Nodes...)
	}
	found := find(all, name)
	switch {
	case len(all) == 0:
		return nil, fmt.Errorf("there is no node %q: the folder holds no node knowledge base", name)
	case len(found) == 0:
		return nil, fmt.Errorf("there is no node %q; the nodes are %s", name, list(all))
	case len(found) > 1:
		return nil, fmt.Errorf("%q names several nodes: %s", name, list(found))
	}
	return found[0], nil
}

func list(all []*Node) string {
	paths := make([]string, len(all))
	for i, n := range all {
		paths[i] = n.Dir.Path
	}
	return strings.Join(paths, ", ")
}
