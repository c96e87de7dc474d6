// Package mirror tells copies that are kept on purpose from duplicates that crept in.
package mirror

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// minMirrored is how many files two folders must have in common, under the same names, to be mirrors.
const minMirrored = 3

// folders is two folders below which the same relative path was found.
type folders struct{ original, copied *workspace.File }

// Copies takes groups of files that are alike, and maps each deliberate copy to its original. A copy is deliberate
// when it is for another audience, or has its original's name and stands in a mirrored folder, or in a unit that must be complete in itself.
func Copies(s *workspace.Snapshot, groups [][]*workspace.File) map[*workspace.File]*workspace.File {
	copies := map[*workspace.File]*workspace.File{}
	byFolders := map[folders][][2]*workspace.File{}
	for _, group := range groups {
		originals := map[string]*workspace.File{}
		group = slices.SortedStableFunc(slices.Values(group), func(a, b *workspace.File) int { return cmp.Compare(rank(s, a), rank(s, b)) })
		for _, f := range group {
			if audienceOf(s, f) != audienceOf(s, group[0]) || isBundledApart(f, group[0]) {
				copies[f] = group[0]
			}
			for _, name := range namesOf(s, f) {
				original := originals[name]
				switch {
				case original == nil:
					originals[name] = f
				case unitOf(s, f) != unitOf(s, original):
					copies[f] = original
				case f.Name == original.Name:
					pair := diverge(original, f)
					byFolders[pair] = append(byFolders[pair], [2]*workspace.File{original, f})
				}
			}
		}
	}
	for _, pairs := range byFolders {
		for _, pair := range pairs {
			if len(pairs) >= minMirrored || isReadme(pair[0]) {
				copies[pair[1]] = pair[0]
			}
		}
	}
	return copies
}

// audience is who a file is for. One text for two audiences, such as a host and a website, must stand twice.
type audience struct {
	home *workspace.File
	site *refs.Site
}

func audienceOf(s *workspace.Snapshot, f *workspace.File) audience {
	if it := inventory.Of(s).Item(f); it != nil {
		return audience{home: it.Home}
	}
	if top, _, _ := strings.Cut(f.Path, "/"); (top[0] == '.' && top != ".wiki" || isBuildOutput(top)) && top != f.Path {
		return audience{home: s.Lookup(top)}
	}
	for dir := f.Parent; dir.Parent != nil && dir != s.Dir(); dir = dir.Parent {
		if dir.Name[0] == '.' && dir.Name != ".wiki" { // a host's folder, ready to be copied into a project
			return audience{home: dir}
		}
	}
	if site := refs.SiteOf(s, f); site != nil && site.Generator != "" {
		return audience{site: site}
	}
	return audience{}
}

// isBundledApart reports whether one of two files is a skill's resource, and the other lies outside that skill.
func isBundledApart(a, b *workspace.File) bool {
	isResource := func(f *workspace.File) bool { return f.Name != "SKILL.md" && inventory.SkillFolder(f) != nil }
	return (isResource(a) || isResource(b)) && inventory.SkillFolder(a) != inventory.SkillFolder(b)
}

func isReadme(f *workspace.File) bool { return strings.EqualFold(f.Stem(), "README") }

// rank puts first the file that a host loads, then the one nearest the root.
func rank(s *workspace.Snapshot, f *workspace.File) int {
	const notLoaded = 1000
	depth := strings.Count(f.Path, "/")
	if !isLoaded(s, f) {
		depth += notLoaded
	}
	return depth
}

// namesOf returns what a file is called, without the extensions that differ between hosts.
// A translation may be called anything, so all pages of editions also share the empty name.
func namesOf(s *workspace.Snapshot, f *workspace.File) []string {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(f.Name), "."), ".")
	switch it := inventory.Of(s).Item(f); {
	case it != nil && it.Kind == hosts.Memory:
		name = "agents"
	case f.Name == "SKILL.md":
		name = strings.ToLower(f.Parent.Name)
	}
	if editionOf(s, f) != nil {
		return []string{name, ""}
	}
	return []string{name}
}

// unitOf returns the folder that f is shipped or read with: its skill, plugin, host's folder or edition.
func unitOf(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	if it := inventory.Of(s).Item(f); it != nil && it.Kind != hosts.Skill {
		return f
	}
	if unit := cmp.Or(inventory.SkillFolder(f), inventory.PluginFolder(f), editionOf(s, f)); unit != nil {
		return unit
	}
	return s.Root()
}

var editionName = regexp.MustCompile(`^(?:v?\d+(?:\.[\dx]+)+|v\d+|version-.+|[a-z]{2}(?:[-_][A-Za-z]{2,4})?)$`)

// editionOf returns the vault, or the folder of one version or language of a site, that holds f. It is nil if none does.
func editionOf(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	for dir := f.Parent; dir.Parent != nil; dir = dir.Parent {
		if editionName.MatchString(dir.Name) && refs.SiteOf(s, f) != nil {
			return dir
		}
	}
	return refs.VaultRoot(s, f)
}

func diverge(a, b *workspace.File) folders {
	for a.Name == b.Name && a.Parent != nil && b.Parent != nil {
		a, b = a.Parent, b.Parent
	}
	return folders{a, b}
}

func isBuildOutput(folder string) bool {
	return folder == "dist" || folder == "build" || folder == "out"
}

// isLoaded reports whether a host loads f, or the skill that it belongs to.
func isLoaded(s *workspace.Snapshot, f *workspace.File) bool {
	if skill := inventory.SkillFolder(f); skill != nil {
		f = skill.Child("SKILL.md")
	}
	return inventory.Of(s).Item(f) != nil
}
