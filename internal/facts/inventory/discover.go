package inventory

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const skillFile = "SKILL.md"

// home is a folder being searched, with what its items have in common.
type home struct {
	inv      *Inventory
	snapshot *workspace.Snapshot
	dir      *workspace.File
	host     Host
	plugin   bool
}

var discovered = workspace.Fact(func(s *workspace.Snapshot) *Inventory {
	inv := &Inventory{byFile: map[*workspace.File]*Item{}}
	top := s.Dir()
	if top == nil {
		return inv
	}
	inv.isOneSkill = top.Child(skillFile) != nil
	at := func(dir *workspace.File, host Host, plugin bool) home { return home{inv, s, dir, host, plugin} }
	at(top.Lookup(".github"), Copilot, false).searchCopilot()
	at(top.Lookup(".claude"), Claude, false).search()
	at(top.Lookup(".agents"), AnyHost, false).searchSkills()
	at(top.Lookup(".cursor"), Cursor, false).search()
	for _, dir := range s.Dirs() {
		host, isPlugin := pluginHost(dir)
		if !role.IsCurrent(dir) {
			continue
		}
		if isPlugin {
			inv.Plugins = append(inv.Plugins, dir)
		}
		if listed := dir != top && dir.Parent.Path == "plugins"; isPlugin || listed || dir == top {
			at(dir, host, isPlugin || listed).search()
		}
	}
	// A repository may be one skill, or keep its skills directly at the root.
	for _, dir := range append([]*workspace.File{top}, top.Children()...) {
		if dir.IsDir() && role.IsCurrent(dir) {
			at(top, AnyHost, false).add(dir.Child(skillFile), Skill, dir.Name, false)
		}
	}
	for _, f := range s.Files() {
		if host, ok := memoryHost(f); ok && role.IsCurrent(f.Parent) {
			at(f.Parent, host, false).add(f, Memory, f.Stem(), false)
		}
	}
	return inv
})

// isAside reports whether a folder among agent files holds what is not meant for this host.
func isAside(dir *workspace.File) bool { return role.Of(dir) == role.Template || !role.IsRead(dir) }

// pluginHost reports whether a folder has a plugin manifest, and for which host.
func pluginHost(dir *workspace.File) (Host, bool) {
	switch {
	case dir.Child(".claude-plugin").Child("plugin.json") != nil:
		return Claude, true
	case dir.Child(".cursor-plugin").Child("plugin.json") != nil:
		return Cursor, true
	case dir.Child(".github").Child("plugin").Child("plugin.json") != nil:
		return Copilot, true
	}
	return AnyHost, dir.Child(".codex-plugin").Child("plugin.json") != nil
}

func memoryHost(f *workspace.File) (Host, bool) {
	switch f.Name {
	case "CLAUDE.md", "CLAUDE.local.md":
		return Claude, true
	case "AGENTS.md", "AGENTS.override.md", "GEMINI.md":
		return AnyHost, true
	case "copilot-instructions.md":
		return Copilot, f.Parent.Path == ".github"
	}
	return Cursor, f.Path == ".cursorrules"
}

// cutTypedSuffix removes an extension that says what the file is.
func cutTypedSuffix(name string) (string, bool) {
	for _, suffix := range []string{".instructions.md", ".prompt.md", ".agent.md", ".chatmode.md", ".mdc"} {
		if stem, ok := strings.CutSuffix(name, suffix); ok {
			return stem, true
		}
	}
	return strings.TrimSuffix(name, path.Ext(name)), false
}

func (h home) item(f *workspace.File, kind Kind, name string, counted bool) Item {
	return Item{File: f, Kind: kind, Host: h.host, Name: name, Home: h.dir, Plugin: h.plugin, Counted: counted}
}

func (h home) add(f *workspace.File, kind Kind, name string, counted bool) {
	if f = f.Resolve(); f.IsRegular() && h.inv.byFile[f] == nil && role.IsRead(f) {
		it := h.item(f, kind, name, counted)
		h.inv.byFile[f] = &it
		h.inv.Items = append(h.inv.Items, &it)
	}
}

func (h home) misnamed(f *workspace.File, kind Kind, want string, evident bool) {
	if f.IsRegular() {
		h.inv.Misnamed = append(h.inv.Misnamed, Misnamed{h.item(f, kind, f.Stem(), false), want, evident})
	}
}

// each visits the Markdown files below a subfolder, except READMEs and what belongs to a skill or a test.
func (h home) each(folder string, visit func(f *workspace.File, name string, typed, topLevel bool)) {
	dir := h.dir.Lookup(folder)
	for f := range dir.Descendants() {
		if f.IsDir() || !markdown.IsMarkdown(f.Name) || strings.EqualFold(f.Stem(), "README") || isAside(f.Parent) {
			continue
		}
		_, isMemory := memoryHost(f)
		if skill := SkillFolder(f); !isMemory && (skill == nil || !dir.Holds(skill)) {
			name, typed := cutTypedSuffix(f.Name)
			visit(f, name, typed, f.Parent == dir)
		}
	}
}

// searchCopilot follows the Health Pulse rules for what counts, and Copilot's for what loads.
func (h home) searchCopilot() {
	h.searchSkills()
	h.each("instructions", func(f *workspace.File, name string, _, topLevel bool) {
		if strings.HasSuffix(f.Name, ".instructions.md") {
			h.add(f, Instruction, name, topLevel)
		} else {
			h.misnamed(f, Instruction, strings.TrimSuffix(name, ".instruction")+".instructions.md", hasKey(f, "applyTo"))
		}
	})
	h.each("prompts", func(f *workspace.File, name string, _, _ bool) {
		if strings.HasSuffix(f.Name, ".prompt.md") {
			h.add(f, Prompt, name, true)
		} else if f.Front() != nil { // a workflow may keep plain prompts for a model here
			h.misnamed(f, Prompt, strings.TrimSuffix(name, ".prompts")+".prompt.md", hasKey(f, "agent", "mode", "tools"))
		}
	})
	h.each("agents", func(f *workspace.File, name string, typed, topLevel bool) {
		// Settings can add a subfolder to those that are searched.
		if typed || topLevel && f.Front() != nil {
			h.add(f, Agent, name, topLevel && strings.HasSuffix(f.Name, ".agent.md"))
		}
	})
	h.each("chatmodes", func(f *workspace.File, name string, typed, _ bool) {
		if typed {
			h.add(f, Agent, name, false)
		}
	})
}

func (h home) search() {
	h.searchSkills()
	for _, folder := range []struct {
		name string
		kind Kind
	}{{"rules", Instruction}, {"instructions", Instruction}, {"commands", Prompt}, {"prompts", Prompt}, {"agents", Agent}} {
		h.each(folder.name, func(f *workspace.File, name string, typed, _ bool) {
			h.consider(f, folder.name, folder.kind, name, typed)
		})
	}
}

// consider decides on one file. A host loads whatever stands in its own folders. Anywhere else,
// a folder named commands or agents may hold ordinary documentation, so the file must show what it is.
func (h home) consider(f *workspace.File, folder string, kind Kind, name string, typed bool) {
	hostsOwn := h.host != AnyHost && h.host != Copilot && (folder == "commands" || folder == "agents" || folder == "rules" && !h.plugin)
	switch {
	case h.host == Cursor && folder == "rules" && !h.plugin && path.Ext(f.Name) != ".mdc":
		if f.Name != "RULE.md" {
			h.misnamed(f, kind, name+".mdc", hasKey(f, "alwaysApply", "globs"))
		}
	case typed:
		if h.host = Copilot; path.Ext(f.Name) == ".mdc" {
			h.host = Cursor
		}
		h.add(f, kind, name, true)
	case hostsOwn && (kind != Agent || f.Parent.Name == "agents" || f.Front().Fault() != nil || hasKey(f, "name", "description", "tools", "model")):
		h.add(f, kind, name, true)
	case folder != "rules" && hasKey(f, "description") && !hasKey(f, "title"), kind == Agent && hasKey(f, "name"):
		h.host = AnyHost
		h.add(f, kind, name, true)
	}
}

func hasKey(f *workspace.File, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return f.Front().Get(key).Exists() })
}

func (h home) searchSkills() {
	var search func(dir *workspace.File, depth int)
	search = func(dir *workspace.File, depth int) {
		for _, child := range dir.Children() {
			folder := child.Resolve()
			if depth == 0 && h.dir.Name == ".claude" && child.IsDocument() && !role.IsShouted(child.Stem()) && hasKey(child, "description") {
				h.misnamed(child, Skill, child.Stem()+"/"+skillFile, false)
			}
			if !folder.IsDir() || !role.IsCurrent(folder) && (depth > 0 || folder.Child(skillFile) == nil) || isAside(folder) {
				continue
			}
			if manifest := folder.Child(skillFile); manifest != nil {
				h.add(manifest, Skill, child.Name, depth == 0 || h.dir.Name != ".github" && h.dir.Name != ".claude") // these two look only one folder deep
				continue
			}
			for _, f := range folder.Children() {
				if strings.EqualFold(f.Name, skillFile) || depth == 0 && strings.EqualFold(f.Name, "SKILLS.md") {
					h.misnamed(f, Skill, skillFile, f.Front() != nil)
				}
			}
			if child.IsDir() { // skills may be grouped in folders; a symlink could lead back up
				search(folder, depth+1)
			}
		}
	}
	search(h.dir.Lookup("skills"), 0)
}
