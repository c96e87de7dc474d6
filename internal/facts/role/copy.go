package role

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/gitignore"
	"github.com/dreamcheck/dreamcheck/internal/text/overlap"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isBuildOutput recognises where build tools and OpenAPI Generator write.
func isBuildOutput(dir *workspace.File) bool {
	return dir.Path == "dist" || textfile.IsAmong(dir.Name, "_site _build _book") || dir.Child(".openapi-generator") != nil
}

func isCopy(f *workspace.File) bool {
	return IsMarked(f) || saysCopied(f) || isInstalled(f) || isPackaged(f)
}

// IsMarked reports whether .gitattributes tells GitHub that nobody here writes a file, or need review it.
func IsMarked(f *workspace.File) bool { return markedIn(f.Parent).Ignores(f.RepoPath(), false) }

// markedIn returns the patterns that mark files in a folder as generated or vendored. They match as those of .gitignore do.
func markedIn(dir *workspace.File) *gitignore.Rules {
	if dir == nil {
		return nil
	}
	rules := markedIn(dir.Parent)
	if file := dir.Child(".gitattributes"); file.IsRegular() {
		rules = rules.Under(marksOf(file))
	}
	return rules
}

var catchAll = regexp.MustCompile(`^[*/]+(?:\.[\w*]+)?$`)

var marksOf = workspace.ContentFact(func(file *workspace.File) *gitignore.Rules {
	var patterns strings.Builder
	for line := range strings.Lines(string(file.Text())) {
		fields := strings.Fields(line)
		// A pattern for all files, or all of a type, only steers GitHub's language bar.
		if len(fields) == 0 || fields[0][0] == '#' || file.Parent.Parent == nil && catchAll.MatchString(fields[0]) {
			continue
		}
		for _, attribute := range fields[1:] {
			name, value, _ := strings.Cut(attribute, "=")
			if !slices.Contains([]string{"linguist-generated", "linguist-vendored"}, strings.TrimLeft(name, "-!")) {
				continue
			}
			if value == "false" || name[0] != 'l' {
				patterns.WriteByte('!')
			}
			patterns.WriteString(fields[0] + "\n")
		}
	}
	return (*gitignore.Rules)(nil).With(file.Parent.RepoPath(), []byte(patterns.String()))
})

// headLength is how far into a file a marker is looked for.
const headLength = 600

// headOf returns the start of a file in lower case.
func headOf(f *workspace.File) []byte {
	text := f.Text()
	head := bytes.Clone(text[:min(len(text), headLength)])
	for i, c := range head { // far quicker than bytes.ToLower on other scripts
		if 'A' <= c && c <= 'Z' {
			head[i] += 'a' - 'A'
		}
	}
	return head
}

var (
	// generatedNotice speaks of the whole file: it names the file, or is all that its line or comment says.
	generatedNotice = regexp.MustCompile(`@generated|\bthis (?:\w+ )?(?:file|document|page|readme)\b[^.\n]{0,20}\b(?:auto-?|machine-)?generated|` +
		`\bthis is an? (?:auto-?|automatically )?generated (?:\w+ )?(?:file|document|page)|` +
		`^\W*(?:(?:code|file|auto|automatically)[- ]?generated|generated (?:by|from|with|file|automatically))\b|` +
		`\bdo(?: not|n't) (?:manually )?edit(?: this (?:file|document|page)| directly| manually| by hand|\W*$)`)
	// aboutPart is in a notice for a table of contents, or another part of a page that people write.
	aboutPart = regexp.MustCompile(`\b(?:toc|table|section|below|between|begin|start|parts?)\b`)
	// sourceNotice is the address that a page was taken from, as Obsidian's clipper and others write it, or what
	// documentation hosts put before a page that they serve as Markdown.
	sourceNotice = regexp.MustCompile(`^[\W_]*(?:source(?:_url)?|(?:copied|vendored|synced|mirrored) from)[*_]*:.{0,80}https://|^>.*https://\S+/llms\.txt`)
)

var saysCopied = workspace.ContentFact(func(f *workspace.File) bool {
	head, _, _ := bytes.Cut(headOf(f), []byte("```"))
	for line := range bytes.Lines(head) {
		if textfile.HasAny(line, "generated", " edit") && generatedNotice.Match(line) && !aboutPart.Match(line) ||
			textfile.HasAny(line, "https://") && sourceNotice.Match(line) && !IsEntryPage(f) {
			return true
		}
	}
	return false
})

// isInstalled reports whether f belongs to a skill that an installer's lock file lists, or has left its note in.
func isInstalled(f *workspace.File) bool {
	skill := f.Parent
	for skill != nil && skill.Child("SKILL.md") == nil {
		skill = skill.Parent
	}
	// The lock stands beside the hosts' folders. The project's own skills are a source, even if it installs from there too.
	host := skill.Lookup("../..")
	if lock := host.Lookup("../skills-lock.json"); lock.IsRegular() && strings.HasPrefix(host.Name, ".") && lockedSkills(lock).Get(skill.Name).Exists() {
		return true
	}
	return skill.Child(".openskills.json") != nil || skill.Child(".clawhub") != nil
}

func lockedSkills(lock *workspace.File) yamldoc.Value {
	value, _ := lock.JSON() // what cannot be parsed lists nothing
	return value.Get("skills")
}

// packagedPercent is the overlap above which a file is the copy that its place suggests. Such a copy lags behind.
const packagedPercent = 50

// isPackaged reports whether f repeats a file whose whole path, from the root or from a host's folder, ends its own.
// One ordinary folder down, as in docs/, a copy is as much read as its original.
func isPackaged(f *workspace.File) bool {
	top := f.Snapshot().Dir()
	for _, ending, deeper := strings.Cut(f.Path, "/"); deeper; _, ending, deeper = strings.Cut(ending, "/") {
		above := strings.TrimSuffix(f.Path, "/"+ending)
		if !strings.Contains(above, "/") && above != "build" && above != "out" && top.Child(above).Child("package.json") == nil {
			continue
		}
		for _, start := range []*workspace.File{top, top.Child(".github"), top.Child(".claude"), top.Child(".agents")} {
			if original := start.Reach(ending); original.IsRegular() && original != f && overlap.Percent(f.Wording(), original.Wording()) > packagedPercent {
				return true
			}
		}
	}
	return false
}
