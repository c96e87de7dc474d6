// Package hosts is what each agent host documents of the files that it loads, as data: a file for each host or open
// standard. Discovery, the checks and the page docs/hosts.md all read it, so a host's next change is one edit here.
package hosts

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Kind is what a Markdown file is to its host.
type Kind uint8

// The kinds of agent file.
const (
	Skill Kind = iota
	// Instruction includes rules.
	Instruction
	// Prompt includes commands.
	Prompt
	Agent
	// Memory is loaded for its name alone, as CLAUDE.md and AGENTS.md are.
	Memory
)

func (k Kind) String() string {
	return [...]string{"skill", "instruction", "prompt", "agent", "memory file"}[k]
}

// Words is a list of names, with spaces between them.
type Words string

// List returns the names.
func (w Words) List() []string { return strings.Fields(string(w)) }

// Has reports whether a name is among them.
func (w Words) Has(name string) bool { return textfile.IsAmong(name, string(w)) }

// Host is a program that loads agent files, or a standard that several follow.
type Host struct {
	Name string
	// Sources document the rest, as of Date.
	Sources Words
	Date    string

	// Folder is its own in a project.
	Folder string
	Places []Place
	// Memory are the names of its memory files, in any folder. One with a slash or a leading dot counts only at the top.
	Memory Words
	// Manifests are the places of the file that makes a folder one of its plugins.
	Manifests Words
	Settings  []Settings
	// NotRead are files in which people declare servers or hooks, and that it does not read.
	NotRead Words

	Events, Tools, BuiltInAgents Words
	// NestsHooks is set where an event lists groups, each with its handlers under "hooks".
	NestsHooks bool
	// ProjectVariables and PluginVariables stand for those folders at the start of a command's path.
	ProjectVariables, PluginVariables Words
	// RunsInPlugin is set where a plugin's relative commands start at the plugin, and not in the user's project.
	RunsInPlugin bool
	// ServerTypes is set where a server with a url needs one of them.
	ServerTypes Words
	// ManifestTypes are those of the fields of a plugin, in its manifest or its marketplace.
	ManifestTypes map[string]Type
	// NeedsDotSlash is set where a manifest's paths must start with "./".
	NeedsDotSlash bool

	// RepairsColons is set where a skill's description may have an unquoted colon.
	RepairsColons bool
	Context       Context
}

// Place is a folder of agent files in a host's folder or a plugin.
type Place struct {
	Folder string
	Kind   Kind
	// Pattern is how a file there is named, for people to read.
	Pattern string
	// IsNested is set where the host's folder may also stand below the project's top.
	IsNested bool
	// IsFlat is set where a skill must stand directly in the folder.
	IsFlat bool
	// Required are the keys of frontmatter without which a file is dropped, and Keys the other known ones.
	Required, Keys Words
}

// Format is what a settings file holds.
type Format uint8

// The formats.
const (
	// Options may have hooks, or servers under Settings.Servers.
	Options Format = iota
	Manifest
	Marketplace
	LanguageServers
)

// Settings is a JSON or TOML file that a host reads.
type Settings struct {
	// Path starts at the project, or if InPlugin at a plugin. Its last name may be a pattern.
	Path     string
	InPlugin bool
	Format   Format
	// HasComments is set where JSON may have comments and trailing commas.
	HasComments bool
	HasHooks    bool
	// Servers is the key that it takes MCP servers from. With IsOnlyServers, the file is for nothing else.
	Servers       string
	IsOnlyServers bool
}

// Type is that of a JSON value, as a message names it.
type Type string

// The types.
const (
	String Type = "a string"
	Object Type = "an object"
	List   Type = "a list"
	Paths  Type = "a path or a list of paths"
)

// Context is what a host loads into every conversation.
type Context struct {
	// Memory are groups of files at the top, of which the first that has any is loaded.
	Memory []Words
	// Signs are the memory files that show that a project uses the host.
	Signs Words
	// SkillFolders are the hosts' folders whose skills it lists.
	SkillFolders Words
	HasImports   bool
	// GlobKey holds the patterns that make it load a rule, and AlwaysKey makes it load one always.
	// With LoadsPlainRules, so does having no pattern.
	GlobKey, AlwaysKey string
	LoadsPlainRules    bool
}

// All returns the hosts. Where a plugin has the manifests of several, the first one's rules count.
func All() []*Host { return []*Host{Claude, Cursor, Copilot, Codex, Gemini, AgentPlugins, Standard} }

// Place returns where the host keeps a kind of file. It is empty if it has none.
func (h *Host) Place(kind Kind) Place {
	for _, place := range h.Places {
		if place.Kind == kind {
			return place
		}
	}
	return Place{}
}

// Union joins a list of every host.
func Union(of func(*Host) Words) (all Words) {
	for _, h := range All() {
		all += " " + of(h)
	}
	return all
}

// IsOn reports whether a host reads a value of frontmatter as true.
func IsOn(value string) bool { return Words("true yes on 1").Has(strings.ToLower(value)) }
