package inventory

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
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
	host     *hosts.Host
	plugin   bool
	// isExtra is set for a folder whose files Health Pulse does not count.
	isExtra bool
}

var discovered = workspace.Fact(func(s *workspace.Snapshot) *Inventory {
	inv := &Inventory{byFile: map[*workspace.File]*Item{}}
	top := s.Dir()
	if top == nil {
		return inv
	}
	inv.isOneSkill = top.Child(skillFile) != nil
	at := func(dir *workspace.File, host *hosts.Host, plugin bool) home {
		return home{inv, s, dir, host, plugin, false}
	}
	at(top.Lookup(hosts.Copilot.Folder), hosts.Copilot, false).searchCopilot()
	at(top.Lookup(hosts.Claude.Folder), hosts.Claude, false).search()
	at(top.Lookup(hosts.Standard.Folder), hosts.Standard, false).searchSkills()
	at(top.Lookup(hosts.Cursor.Folder), hosts.Cursor, false).search()
	for _, dir := range s.Dirs() {
		if !role.IsCurrent(dir) {
			continue
		}
		host, manifests := hosts.Standard, ManifestsOf(dir)
		if manifests != nil {
			host, inv.Plugins = manifests[0].Host, append(inv.Plugins, dir)
		}
		if listed := dir != top && dir.Parent.Path == "plugins"; manifests != nil || listed || dir == top {
			at(dir, host, manifests != nil || listed).search()
		}
		for _, manifest := range manifests {
			value, _ := manifest.File.JSON() // agents/manifest reports what cannot be parsed
			at(dir, manifest.Host, true).searchListed(value)
		}
	}
	for _, dir := range s.Dirs() {
		for _, host := range hosts.All() {
			if dir.Name == host.Folder && role.IsCurrent(dir) && dir != top {
				home{inv, s, dir, host, false, true}.searchPlaces(dir.Parent == top)
			}
		}
	}
	// A repository may be one skill, or keep its skills directly at the root.
	for _, dir := range append([]*workspace.File{top}, top.Children()...) {
		if dir.IsDir() && role.IsCurrent(dir) {
			at(top, hosts.Standard, false).add(dir.Child(skillFile), hosts.Skill, dir.Name, false)
		}
	}
	for _, f := range s.Files() {
		if host, ok := memoryHost(f); ok && role.IsCurrent(f.Parent) {
			at(f.Parent, host, false).add(f, hosts.Memory, f.Stem(), false)
		}
	}
	return inv
})

// isAside reports whether a folder among agent files holds what is not meant for this host.
func isAside(dir *workspace.File) bool { return role.Of(dir) == role.Template || !role.IsRead(dir) }

func memoryHost(f *workspace.File) (*hosts.Host, bool) {
	host := memoryHosts[f.Name]
	if host == nil {
		host = memoryHosts[f.Path]
	}
	return host, host != nil && (f.Name[0] != '.' || f.Path == f.Name)
}

var memoryHosts = func() map[string]*hosts.Host {
	byName := map[string]*hosts.Host{}
	for _, host := range hosts.All() {
		for _, name := range host.Memory.List() {
			byName[name] = host
		}
	}
	return byName
}()

// searchPlaces looks in the hosts' folders that Health Pulse does not know: those of newer hosts, and those of packages.
func (h home) searchPlaces(isAtTop bool) {
	if isAtTop && h.host != hosts.Codex && h.host != hosts.Gemini {
		return
	}
	for _, place := range h.host.Places {
		switch {
		case !isAtTop && !place.IsNested:
		case place.Kind == hosts.Skill:
			h.searchSkills()
		default:
			h.each(place.Folder, func(f *workspace.File, name string, typed, _ bool) {
				h.consider(f, place.Folder, place.Kind, name, typed)
			})
		}
	}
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

func (h home) item(f *workspace.File, kind hosts.Kind, name string, counted bool) Item {
	return Item{File: f, Kind: kind, Host: h.host, Name: name, Home: h.dir, Plugin: h.plugin, Counted: counted && !h.isExtra}
}

func (h home) add(f *workspace.File, kind hosts.Kind, name string, counted bool) {
	if f = f.Resolve(); f.IsRegular() && h.inv.byFile[f] == nil && role.IsRead(f) && (!h.isExtra || role.IsCurrent(f)) {
		it := h.item(f, kind, name, counted)
		h.inv.byFile[f] = &it
		h.inv.Items = append(h.inv.Items, &it)
	}
}

// addSkill lets one way that leads to a skill make up for another that is too deep.
func (h home) addSkill(f *workspace.File, name string, counted, isTooDeep bool) {
	known := h.inv.byFile[f.Resolve()]
	h.add(f, hosts.Skill, name, counted)
	if it := h.inv.byFile[f.Resolve()]; it != nil {
		it.IsTooDeep = isTooDeep && (known == nil || known.IsTooDeep)
	}
}

func (h home) misnamed(f *workspace.File, kind hosts.Kind, want string, evident bool) {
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
			h.add(f, hosts.Instruction, name, topLevel)
		} else {
			h.misnamed(f, hosts.Instruction, strings.TrimSuffix(name, ".instruction")+".instructions.md", hasKey(f, "applyTo"))
		}
	})
	h.each("prompts", func(f *workspace.File, name string, _, _ bool) {
		if strings.HasSuffix(f.Name, ".prompt.md") {
			h.add(f, hosts.Prompt, name, true)
		} else if f.Front() != nil { // a workflow may keep plain prompts for a model here
			h.misnamed(f, hosts.Prompt, strings.TrimSuffix(name, ".prompts")+".prompt.md", hasKey(f, "agent", "mode", "tools"))
		}
	})
	h.each("agents", func(f *workspace.File, name string, typed, topLevel bool) {
		// Settings can add a subfolder to those that are searched.
		if typed || topLevel && f.Front() != nil {
			h.add(f, hosts.Agent, name, topLevel && strings.HasSuffix(f.Name, ".agent.md"))
		}
	})
	h.each("chatmodes", func(f *workspace.File, name string, typed, _ bool) {
		if typed {
			h.add(f, hosts.Agent, name, false)
		}
	})
}

func (h home) search() {
	h.searchSkills()
	for _, folder := range []struct {
		name string
		kind hosts.Kind
	}{{"rules", hosts.Instruction}, {"instructions", hosts.Instruction}, {"commands", hosts.Prompt}, {"prompts", hosts.Prompt}, {"agents", hosts.Agent}} {
		h.each(folder.name, func(f *workspace.File, name string, typed, _ bool) {
			h.consider(f, folder.name, folder.kind, name, typed)
		})
	}
}

// consider decides on one file. A host loads whatever stands in its own folders. Anywhere else,
// a folder named commands or agents may hold ordinary documentation, so the file must show what it is.
func (h home) consider(f *workspace.File, folder string, kind hosts.Kind, name string, typed bool) {
	hostsOwn := h.host != hosts.Copilot && h.host.Place(kind).Folder == folder && (folder == "commands" || folder == "agents" || folder == "rules" && !h.plugin)
	switch {
	case h.host == hosts.Cursor && folder == "rules" && !h.plugin && path.Ext(f.Name) != ".mdc":
		if f.Name != "RULE.md" {
			h.misnamed(f, kind, name+".mdc", hasKey(f, "alwaysApply", "globs"))
		}
	case typed:
		if h.host = hosts.Copilot; path.Ext(f.Name) == ".mdc" {
			h.host = hosts.Cursor
		}
		h.add(f, kind, name, true)
	case hostsOwn && (kind != hosts.Agent || f.Parent.Name == "agents" || f.Front().Fault() != nil || hasKey(f, "name", "description", "tools", "model")):
		h.add(f, kind, name, true)
	case folder != "rules" && hasKey(f, "description") && !hasKey(f, "title"), kind == hosts.Agent && hasKey(f, "name"):
		h.host = hosts.Standard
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
				h.misnamed(child, hosts.Skill, child.Stem()+"/"+skillFile, false)
			}
			if !folder.IsDir() || !role.IsCurrent(folder) && (depth > 0 || folder.Child(skillFile) == nil) || isAside(folder) {
				continue
			}
			if manifest := folder.Child(skillFile); manifest != nil {
				h.addSkill(manifest, child.Name, depth == 0 || h.dir.Name != ".github" && h.dir.Name != ".claude", depth > 0 && h.host.Place(hosts.Skill).IsFlat)
				continue
			}
			for _, f := range folder.Children() {
				if strings.EqualFold(f.Name, skillFile) || depth == 0 && strings.EqualFold(f.Name, "SKILLS.md") {
					h.misnamed(f, hosts.Skill, skillFile, f.Front() != nil)
				}
			}
			if child.IsDir() { // skills may be grouped in folders; a symlink could lead back up
				search(folder, depth+1)
			}
		}
	}
	search(h.dir.Lookup("skills"), 0)
}
