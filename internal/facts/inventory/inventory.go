// Package inventory finds the files that AI agents load: skills, instructions, prompts, agents and memory files.
package inventory

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Item is one agent file.
type Item struct {
	// File is the file itself, never a symlink to it. For a skill it is SKILL.md.
	File *workspace.File
	Kind hosts.Kind
	Host *hosts.Host
	// Name comes from the path: a skill's folder, or the file's name without its extensions.
	Name string
	// Home is the folder that holds skills/, agents/ and the like: .claude, a plugin, or the root.
	Home *workspace.File
	// Plugin is set when Home is a plugin, which is installed into other projects.
	Plugin bool
	// Counted is false for a file that the Health Pulse inventory leaves out, such as a nested skill.
	Counted bool
	// IsTooDeep is set for a skill that stands in a group, where its host does not look.
	IsTooDeep bool
}

// InProject reports whether the file instructs agents working on this repository, and is not offered to others.
func (it *Item) InProject() bool {
	return !it.Plugin && (it.Kind == hosts.Memory || strings.HasPrefix(it.Home.Name, ".") && it.Home.Path != ".")
}

// Inventory is the agent files of a snapshot.
type Inventory struct {
	// Items holds each file once.
	Items []*Item
	// Plugins are the folders with a plugin manifest.
	Plugins []*workspace.File
	// Misnamed are files that stand where a host looks, under a name that it passes over.
	Misnamed []Misnamed

	byFile map[*workspace.File]*Item
	// isOneSkill is set when the checked folder is itself a skill.
	isOneSkill bool
}

// Misnamed is a file that its host does not load, and the name under which it would.
type Misnamed struct {
	Item
	Want string
	// Evident is set when the file shows that it was meant to be loaded.
	Evident bool
}

// Of returns the snapshot's inventory.
func Of(s *workspace.Snapshot) *Inventory { return discovered(s) }

// Item returns what the inventory knows of a file, or nil.
func (inv *Inventory) Item(f *workspace.File) *Item { return inv.byFile[f] }

// Count returns the number of counted files of a kind.
func (inv *Inventory) Count(kind hosts.Kind) int {
	n := 0
	for _, it := range inv.Items {
		if it.Kind == kind && it.Counted {
			n++
		}
	}
	return n
}

// IsManifest reports whether a host reads f's frontmatter. Unlike Item, it also knows copies in other folders.
func (inv *Inventory) IsManifest(f *workspace.File) bool {
	if it := inv.byFile[f]; it != nil {
		return it.Kind != hosts.Memory
	}
	_, typed := cutTypedSuffix(f.Name)
	return typed || f.Name == skillFile
}

// IsForAgents reports whether f is written for an agent, which finds a file more readily than a browser does.
func (inv *Inventory) IsForAgents(f *workspace.File) bool {
	if inv.IsManifest(f) || inv.byFile[f] != nil || SkillFolder(f) != nil {
		return true
	}
	top, rest, _ := strings.Cut(f.Path, "/")
	folder, _, _ := strings.Cut(rest, "/")
	switch top {
	case ".claude", ".cursor", ".agents", ".codex", ".gemini", ".kiro", ".windsurf", ".roo", ".clinerules", ".opencode", ".trae", ".amazonq", ".junie":
		return true
	case ".github":
		return false
	case "references":
		return inv.isOneSkill
	}
	return top[0] == '.' && IsLoadedFolder(folder) || strings.HasSuffix(top, "prompts") && !strings.EqualFold(f.Stem(), "README")
}

// IsLoadedFolder reports whether hosts commonly load what a folder of this name holds, inside their own dot folder.
func IsLoadedFolder(name string) bool {
	return slices.Contains([]string{"agents", "commands", "rules", "prompts", "instructions", "steering", "workflows", "memory"}, name)
}

// SkillFolder returns the folder of the skill that f belongs to, or nil.
// A SKILL.md at the repository root does not make every file a part of it.
func SkillFolder(f *workspace.File) *workspace.File {
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		if dir.Child(skillFile) != nil && (dir.Parent != nil || f.Name == skillFile) {
			return dir
		}
	}
	return nil
}

// PluginFolder returns the folder of the plugin that f belongs to, or nil.
func PluginFolder(f *workspace.File) *workspace.File {
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		if ManifestsOf(dir) != nil {
			return dir
		}
	}
	return nil
}
