package knowledge

import (
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// baseName is a file's name in lower case, up to any language suffix, with hyphens for underscores.
func baseName(f *workspace.File) string {
	name, _, _ := strings.Cut(strings.ToLower(f.Name), ".")
	return strings.ReplaceAll(name, "_", "-")
}

// isEntryPage reports whether f is what a reader sees first of its folder.
func isEntryPage(f *workspace.File) bool {
	name := baseName(f)
	return strings.HasPrefix(name, "readme") || name == "index" || name == "-index" || name == "home"
}

// isConventional reports whether people and tools find f by its name: community files, and their like for agents.
func isConventional(f *workspace.File) bool {
	name := baseName(f)
	return slices.ContainsFunc([]string{
		"license", "licence", "copying", "notice", "notices", "third-party", "thirdparty", "contributing", "code-of-conduct", "changelog",
		"pull-request-template", "issue-template", "release-notes", "copilot-instructions",
	}, func(start string) bool {
		return strings.HasPrefix(name, start) && (len(name) == len(start) || name[len(start)] == '-')
	}) ||
		isShouted(f) && slices.Contains([]string{
			"security", "support", "governance", "maintainers", "authors", "contributors", "owners", "codeowners", "citation", "funding",
			"changes", "history", "news", "roadmap", "todo", "install", "privacy", "adopters", "credits", "acknowledgements", "cla", "dco",
			"claude", "agents", "gemini", "warp", "qwen", "skill", "system", "schema", "version", "memory", "summary",
		}, name)
}

// isToolInput reports whether a program finds f by where it stands: an agent file, or one in a tool's dot folder
// or among a program's prompts.
func isToolInput(s *workspace.Snapshot, f *workspace.File) bool {
	if inv := inventory.Of(s); inv.Item(f) != nil || inv.IsManifest(f) {
		return true
	}
	return inventory.SkillFolder(f) == nil && (f.Path[0] == '.' || strings.Contains(f.Path, "/.") || strings.Contains(f.Path, "/prompts/"))
}

// isWorkingNote reports whether f lies deep in a tool's dot folder without being an agent file or a memory: what an
// agent wrote down during a task, and nobody edits.
func isWorkingNote(s *workspace.Snapshot, f *workspace.File) bool {
	top, rest, _ := strings.Cut(f.Path, "/")
	folder, _, deep := strings.Cut(rest, "/")
	if !deep || top[0] != '.' || top == ".github" || top == ".wiki" || inventory.Of(s).IsManifest(f) || inventory.SkillFolder(f) != nil || isEntryPage(f) {
		return false
	}
	return !inventory.IsLoadedFolder(folder) && folder != "docs"
}

func isShouted(f *workspace.File) bool { return role.IsShouted(f.Stem()) }

// maxNotes is the number of documents up to which a repository can be a small set of notes.
const maxNotes = 60

// isNotes reports whether the repository is a small set of notes. Elsewhere, programs and conventions that no check
// can see account for most documents that look short, alike or unlinked, so a warning needs more evidence.
func isNotes(s *workspace.Snapshot) bool {
	const fewFiles = 20
	documents, files := len(s.Documents()), len(s.Files())
	return documents <= maxNotes && (documents*2 >= files || files-documents <= fewFiles)
}

// topFolder is the checked folder itself for a file that stands in it.
func topFolder(s *workspace.Snapshot, f *workspace.File) *workspace.File {
	top, _, nested := strings.Cut(f.Path, "/")
	if !nested {
		return s.Dir()
	}
	return s.Lookup(top)
}
