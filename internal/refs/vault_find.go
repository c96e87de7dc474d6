package refs

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// .obsidian/ is often git-ignored, so a vault is also recognised by how its wikilinks behave.
const (
	// minResolving is the share of a folder's wikilinks that must name a file for it to be a vault.
	minResolving = 0.5
	// A folder is a vault apart from its neighbours when it has enough wikilinks, keeps nearly all of them to
	// itself, and many of the names it links to also exist outside it, as with one vault for each language.
	minOwnLinks = 20
	minKeptIn   = 0.9
	minMirrored = 0.1
)

// vault is the folder in which a note's names are looked up.
type vault struct {
	root     *workspace.File
	declared bool
	// faint is set when only a few wikilinks suggest the vault.
	faint bool
}

// VaultRoot returns the top folder of the vault that f is a note in, or nil.
func VaultRoot(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	if v := vaultOf(s, f); v != nil {
		return v.root
	}
	return nil
}

func declaredRoot(f *workspace.File) *workspace.File {
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		if dir.Child(".obsidian").Resolve() != nil || isFoam(dir) || dir.Name == "content" && dir.Parent.Child("quartz.config.ts") != nil {
			return dir
		}
	}
	return nil
}

// isFoam knows the folder of Foam's templates, and the editor's settings that its workspaces start with.
func isFoam(dir *workspace.File) bool {
	editor := dir.Child(".vscode")
	return dir.Child(".foam") != nil || editor != nil && (editor.Child("foam.json") != nil || bytes.Contains(editor.Child("extensions.json").Text(), []byte(`"foam.foam-vscode"`)))
}

func vaultOf(s *workspace.Snapshot, f *workspace.File) *vault {
	if root := declaredRoot(f); root != nil {
		return &vault{root: root, declared: true}
	}
	if place := nodes.Of(s).Locate(f); place.Base != nil && place.Base.Root.Child(".wiki") != nil && (place.Node != nil || place.Kind == nodes.Page) {
		return &vault{root: place.Base.Root, declared: true}
	}
	return inferredVaultsOf(s)[f.Parent]
}

// linkCounts describes the wikilinks of the notes below a folder.
type linkCounts struct {
	all, resolving, keptIn, mirrored int
	// branch is the one subfolder that all resolving links come from, or the folder itself if there is no such one.
	branch *workspace.File
}

// inferredVaultsOf maps each folder in a vault to that vault.
var inferredVaultsOf = workspace.Fact(func(s *workspace.Snapshot) map[*workspace.File]*vault {
	var notes, dirs []*workspace.File
	for f := range s.Root().Descendants() {
		if f.IsDir() {
			dirs = append(dirs, f)
		} else if f.IsDocument() {
			notes = append(notes, f)
		}
	}
	counts := map[*workspace.File]*linkCounts{}
	for i, byLevel := range parallel.Map(notes, func(f *workspace.File) []linkCounts { return countLinks(s, f) }) {
		child, dir := notes[i].Parent, notes[i].Parent
		for _, c := range byLevel {
			if counts[dir] == nil {
				counts[dir] = &linkCounts{}
			}
			counts[dir].add(c, child, dir)
			child, dir = dir, dir.Parent
		}
	}
	vaults, whole := map[*workspace.File]*vault{}, &vault{root: s.Root(), faint: counts[s.Root()] == nil || counts[s.Root()].resolving < minOwnLinks}
	for _, dir := range append([]*workspace.File{s.Root()}, dirs...) {
		v, c := vaults[dir.Parent], counts[dir]
		switch {
		case c == nil || v != nil && v != whole || float64(c.resolving) < minResolving*float64(c.all):
		case c.standsApart():
			v = &vault{root: dir}
		case c.branch == dir && !slices.ContainsFunc(dir.Children(), func(child *workspace.File) bool { return counts[child].standsApart() }):
			v = whole
		}
		if v != nil {
			vaults[dir] = v
		}
	}
	return vaults
})

func (c *linkCounts) standsApart() bool {
	return c != nil && c.keptIn >= minOwnLinks && float64(c.keptIn) >= minKeptIn*float64(c.resolving) && float64(c.mirrored) >= minMirrored*float64(c.keptIn)
}

func (c *linkCounts) add(note linkCounts, child, dir *workspace.File) {
	c.all += note.all
	c.resolving += note.resolving
	c.keptIn += note.keptIn
	c.mirrored += note.mirrored
	switch {
	case note.resolving == 0:
	case c.branch == nil:
		c.branch = child
	case c.branch != child:
		c.branch = dir
	}
}

// countLinks counts one note's wikilinks for each folder above it, from its own folder upwards.
func countLinks(s *workspace.Snapshot, note *workspace.File) []linkCounts {
	if !bytes.Contains(note.Text(), []byte("[[")) {
		return nil
	}
	var byLevel []linkCounts
	for ref := range extracted(note) {
		name, _, _ := strings.Cut(ref.Target, "#")
		if ref.Kind != Wikilink && ref.Kind != Embed || name == "" {
			continue
		}
		files := namesOf(s).all(strings.TrimLeft(strings.TrimSpace(name), "./"))
		if len(files) == 0 && isNoNoteName(name) {
			continue
		}
		for level, dir := 0, note.Parent; dir != nil; level, dir = level+1, dir.Parent {
			if level == len(byLevel) {
				byLevel = append(byLevel, linkCounts{})
			}
			c, inside := &byLevel[level], len(below(dir, files))
			c.all++
			c.resolving += min(len(files), 1)
			c.keptIn += min(inside, 1)
			c.mirrored += min(inside, len(files)-inside, 1)
		}
	}
	return byLevel
}
