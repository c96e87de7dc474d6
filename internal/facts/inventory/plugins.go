package inventory

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Manifest is a file that makes a folder a plugin.
type Manifest struct {
	File *workspace.File
	Host *hosts.Host
}

// ManifestsOf returns those of a folder, in the order of the hosts.
func ManifestsOf(dir *workspace.File) []Manifest { return manifestsOf(dir) }

var manifestsOf = workspace.FileFact(func(dir *workspace.File) (found []Manifest) {
	if strings.HasSuffix(dir.Name, "plugin") && dir.Parent != nil && (dir.Name[0] == '.' || dir.Parent.Name == ".github") { // it only holds one
		return nil
	}
	for _, host := range hosts.All() {
		for _, name := range host.Manifests.List() {
			if top, _, isInFolder := strings.Cut(name, "/"); dir.Child(top) == nil {
				continue
			} else if f := dir.Lookup(name); f.IsRegular() && (isInFolder || plainManifestHost(f) == host) {
				found = append(found, Manifest{f, host})
			}
		}
	}
	return found
})

// plainManifestHost tells an agent plugin's plugin.json from those of other programs, and is nil for those.
func plainManifestHost(f *workspace.File) *hosts.Host {
	manifest, _ := f.JSON() // what stands beside it may still show what it is
	hasPart := func(name string) bool { return manifest.Get(name).Exists() }
	switch {
	case strings.Contains(manifest.Get("$schema").Text(), "agent-plugins"):
		return hosts.AgentPlugins
	case slices.ContainsFunc(f.Parent.Child("skills").Children(), func(dir *workspace.File) bool { return dir.Child(skillFile) != nil }),
		slices.ContainsFunc(f.Parent.Child("agents").Children(), func(f *workspace.File) bool { return strings.HasSuffix(f.Name, ".agent.md") }),
		hasPart("name") && (hasPart("mcpServers") || strings.Contains(manifest.Get("skills").Text(), "skills")):
		return hosts.Copilot
	}
	return nil
}

// searchListed adds the files at the custom paths of a plugin's manifests.
func (h home) searchListed(manifest yamldoc.Value) {
	for _, place := range hosts.Claude.Places {
		for _, name := range manifest.Get(place.Folder).Texts() {
			listed := h.dir.Lookup(name)
			if listed == nil || !h.dir.Holds(listed) {
				continue
			}
			for _, f := range append([]*workspace.File{listed}, listed.Children()...) {
				stem, _ := cutTypedSuffix(f.Name)
				if place.Kind == hosts.Skill {
					h.addSkill(f.Resolve().Child(skillFile), f.Name, false, false)
				} else if f.IsDocument() && stem != "README" && place.Kind != hosts.Instruction {
					h.add(f, place.Kind, stem, false)
				}
			}
		}
	}
}
