// Package role says what a file is for, and so whether anyone need mend it. A role comes from a whole conventional name
// or a marker, never from a word inside a name, and what the configuration declares wins over both.
package role

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Role is what a file is for. Where several apply, the highest counts.
type Role uint8

// The roles.
const (
	// Living is a document that people keep true.
	Living Role = iota
	// Plan also speaks of code that is still to be written, or has changed since.
	Plan
	// Record describes its own time.
	Record
	// Template is written for the place that it will be copied to.
	Template
	// Copy is generated, packaged or installed, so it is mended elsewhere.
	Copy
	// Foreign is test data, or belongs to another project.
	Foreign
	// Private is a Hermit agent's state. It holds people's ids, so only the suite that removes them reads it.
	Private
)

// Names returns those of the roles that a configuration can declare, in order.
func Names() []string { return []string{"living", "plan", "record", "template", "copy", "foreign"} }

func (r Role) String() string { return Names()[min(r, Foreign)] }

// convention is what gives a file a role. Names are in lower case, with hyphens between their words, and without a
// leading dot, underscore or number.
type convention struct {
	role Role
	// folders hold files of the role, and files are the names of such files without their extension.
	folders, files string
	// marksFolder and marksFile recognise the rest. Only the second may be nil.
	marksFolder, marksFile func(*workspace.File) bool
}

// conventions is the one table of roles, highest first.
var conventions = []convention{
	{
		role: Foreign,
		folders: "fixture fixtures test-fixtures testdata test-data test-files test-cases testcases test-inputs test-resources " +
			"test-documents test-assets expected-output test-project test-projects test-vault test-workspace test-repo test-site golden goldens expected " +
			"node-modules vendor vendored third-party thirdparty 3rdparty bower-components managed-components dbt-packages site-packages",
		marksFolder: func(dir *workspace.File) bool { return isTestData(dir) || isVendored(dir) },
	},
	{role: Copy, folders: "generated", files: "llms-full", marksFolder: isBuildOutput, marksFile: isCopy},
	{
		role:    Template,
		folders: "template templates boilerplate boilerplates scaffold scaffolds scaffolding skeleton skeletons archetypes partials includes pull-request-template",
		files:   "template pull-request-template issue-template", marksFolder: isTemplateFolder, marksFile: hasTemplateExtension,
	},
	{
		role: Record,
		folders: "archive archives archived attic deprecated obsolete superseded retired rejected completed done trash recycle " +
			"changelog changelogs changelog.d changeset newsfragments release-notes releasenotes meeting-notes minutes transcripts episodic versioned-docs",
		files: "changelog change-log release-notes releasenotes meeting-notes minutes", marksFolder: isRecordFolder, marksFile: isRecord,
	},
	{
		role:    Plan,
		folders: "plans planning proposals design-proposals design-docs designs enhancements keps rfc rfcs adr adrs decisions research backlog ideas wip memory-bank",
		files:   "plan todo tasks roadmap proposal", marksFolder: isPlanFolder, marksFile: isSavedPlan,
	},
}

// Of returns a file's role. Only the path below the checked folder counts, so a fixture can be checked by naming it.
func Of(f *workspace.File) Role {
	r := byPlace(f)
	if declared := slices.Index(Names(), f.Snapshot().DeclaredRole(f.Path)); declared >= 0 && r != Private {
		return Role(declared)
	}
	if r < Copy && f.IsDocument() {
		return max(r, ofDocument(f))
	}
	return r
}

// IsRead reports whether a file is the project's own. Unlike Of, it opens none.
func IsRead(f *workspace.File) bool {
	r := byPlace(f)
	if declared := f.Snapshot().DeclaredRole(f.Path); declared != "" && r != Private {
		return declared != Foreign.String()
	}
	return r < Foreign
}

// IsCurrent reports whether a file speaks of the project as it is, or is to be.
func IsCurrent(f *workspace.File) bool { return Of(f) <= Plan }

func byPlace(f *workspace.File) Role {
	folders := folderRoles(f.Snapshot())
	switch {
	case f.IsDir():
		return folders[f]
	case f.Name == "README.md" && folders[f.Parent] == Foreign && isTestSuite(f.Parent):
		return folders[f.Parent.Parent]
	}
	return folders[f.Parent]
}

// folderRoles lacks the folders that are Living.
var folderRoles = workspace.Fact(func(s *workspace.Snapshot) map[*workspace.File]Role {
	known := map[*workspace.File]Role{}
	for _, dir := range s.Dirs() { // a folder comes before those in it
		if dir.Path != "." {
			known[dir] = max(known[dir], known[dir.Parent], ofFolder(dir))
		}
		for _, older := range supersededIn(dir) {
			known[older] = Record
		}
	}
	return known
})

func ofFolder(dir *workspace.File) Role {
	if dir.Name == ".hermit" || dir.Name == ".claude-code-hermit" {
		return Private
	}
	name := plainName(dir.Name)
	// A skill or a plugin may be about templates or fixtures without being one.
	isAbout := name != "template" && (dir.Child("SKILL.md") != nil && dir.Parent.Name == "skills" || dir.Child(".claude-plugin") != nil && dir.Parent.Name == "plugins")
	for _, c := range conventions {
		if textfile.IsAmong(name, c.folders) && !isAbout && (c.role != Plan || !groupsAgentFiles(dir)) || c.marksFolder(dir) {
			return c.role
		}
	}
	return Living
}

var ofDocument = workspace.FileFact(func(f *workspace.File) Role {
	name := plainName(f.Stem())
	for _, c := range conventions {
		if textfile.IsAmong(name, c.files) && (c.role == Copy || IsShouted(f.Stem()) || !groupsAgentFiles(f)) || c.marksFile != nil && c.marksFile(f) {
			return c.role
		}
	}
	return Living
})

var (
	orderPrefix = regexp.MustCompile(`^\d+[-_. ]+`)
	joiners     = strings.NewReplacer("_", "-", " ", "-")
)

func plainName(name string) string {
	if name != "" && '0' <= name[0] && name[0] <= '9' {
		name = orderPrefix.ReplaceAllString(name, "")
	}
	return joiners.Replace(strings.Trim(strings.ToLower(name), "._"))
}

// groupsAgentFiles reports whether a name stands among commands, agents or skills, where it says what they are about.
func groupsAgentFiles(f *workspace.File) bool {
	return f.Parent != nil && textfile.IsAmong(f.Parent.Name, "skills commands agents rules prompts instructions references")
}
