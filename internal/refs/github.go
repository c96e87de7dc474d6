package refs

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Reasons that several dialects give for not checking a link.
const (
	reasonPlaceholder = "placeholders and examples"
	reasonIgnored     = "links to git-ignored files"
	reasonGitHubPage  = "links to the repository's pages on GitHub"
	reasonRoute       = "site routes that no file accounts for"
	reasonRedirected  = "links that the site redirects"
	reasonGenerated   = "sections of pages that a site generator adds to"
	reasonPeriodic    = "links to the notes of days and weeks, which the app makes on demand"
	reasonBuilt       = "pages and files that only a build makes"
	reasonOwners      = "paths in CODEOWNERS that match nothing"
	reasonLookedUp    = "names that a manual's generator looks up"
	reasonPrefixed    = "wikilinks with a prefix that only the project's own tool knows"
)

// asPath resolves as GitHub does: from the file's folder, or after a slash from the repository root.
func (rd reader) asPath(l Ref, target string) Ref {
	start := rd.from.Parent
	if dir, rest, ok := ExpandVariable(rd.snapshot, rd.from, target); ok {
		start, target = dir, rest
	} else if target[0] == '/' {
		start = rd.snapshot.Root()
	}
	if to := start.Reach(target); to != nil {
		l.Path = to.Path
		return l.with(Found, to)
	}
	l.Path = path.Join(start.Path, target)
	reached, rest := rd.snapshot.Walk(l.Path)
	switch {
	case reached.IsSymlink():
		return l.unchecked("links through a symlink that leads out of the repository, or nowhere")
	case rest == "":
		return l.with(Found, reached)
	case reached.IsSubmodule():
		return l.unchecked("links into submodules")
	case reached.IsDir() && reached.ListError() != nil:
		return l.unchecked("links into folders that cannot be read")
	}
	// A file's name may really hold a percent sign, and a checked subfolder may be another repository's root.
	literal, _, _ := strings.Cut(l.Target, "#")
	if to := start.Lookup(literal); to != nil && literal != target {
		return l.with(Found, to)
	}
	if target[0] == '/' {
		if to := rd.snapshot.Dir().Lookup(target); to != nil {
			return l.with(Found, to)
		}
	}
	return l.with(Missing, nil)
}

// ExpandVariable resolves a leading variable that agent hosts define, such as {baseDir}. It returns the folder
// that the variable stands for in f, and the rest of the path.
func ExpandVariable(s *workspace.Snapshot, f *workspace.File, target string) (*workspace.File, string, bool) {
	if target == "" || target[0] != '$' && target[0] != '{' {
		return nil, "", false
	}
	variable, rest, _ := strings.Cut(target, "/")
	var dir *workspace.File
	switch strings.Trim(variable, `${}"`) {
	case "baseDir", "CLAUDE_SKILL_DIR":
		dir = inventory.SkillFolder(f)
	case "CLAUDE_PLUGIN_ROOT":
		dir = inventory.PluginFolder(f)
	case "CLAUDE_PROJECT_DIR", "workspaceFolder":
		// In a file that is installed elsewhere, the project is the user's.
		if it := inventory.Of(s).Item(f); it != nil && it.InProject() || strings.HasPrefix(f.Path, ".claude/") {
			dir = s.Dir()
		}
	}
	return dir, "./" + rest, dir != nil
}

// explain decides what a link that reaches nothing is: a slip, an example, out of sight, or plainly broken.
func (rd reader) explain(l Ref, target string) Ref {
	written := string(rd.doc.Text[l.Dest.Start:l.Dest.End])
	if turned, _, _ := strings.Cut(strings.ReplaceAll(written, `\`, "/"), "#"); turned != "" && strings.Contains(written, `\`) {
		turned = unescape(turned)
		if again := rd.asPath(l, turned); again.State == Found {
			return again.with(Backslashes, again.To)
		} else if to := rd.fromOtherStart(turned); to != nil {
			return again.with(WrongStart, to)
		}
	}
	if to := ignoringCase(rd.snapshot, l.Path); to != nil {
		return l.with(WrongCase, to)
	}
	if !hasExtension(target) && rd.snapshot.Lookup(l.Path+".md") != nil {
		l.Note = "GitHub needs the .md at its end"
		return l
	}
	if _, rest, ok := ExpandVariable(rd.snapshot, rd.from, target); ok {
		target = rest
	}
	if rd.isExample(l, target) {
		return l.unchecked(reasonPlaceholder)
	}
	if rd.isLookedUp(l, target) {
		return l.unchecked(reasonLookedUp)
	}
	if repoPath := rd.snapshot.RepoPath(l.Path); strings.HasPrefix(repoPath+"/", "../") {
		return rd.aboveRoot(l, repoPath, target)
	}
	// A tree that is ignored but committed all the same answers for its own links.
	if rd.meansIgnored(l, target) && !rd.snapshot.Ignored(rd.from.Path) {
		return l.unchecked(reasonIgnored)
	}
	if to := rd.fromOtherStart(target); to != nil {
		return l.with(WrongStart, to)
	}
	switch first := firstName(target); {
	case first == ".." && strings.HasPrefix(rd.from.RepoPath(), ".github/") && IsGitHubPage(firstName(strings.TrimLeft(target, "./"))) && rd.snapshot.Lookup(path.Dir(l.Path)) == nil:
		return l.unchecked(reasonGitHubPage) // text for an issue or a comment, whose own address it starts from
	case (first == "vendor" || first == "node_modules") && rd.snapshot.Root().Child(first) == nil && rd.from.Parent.Child(first) == nil:
		return l.unchecked("links into packages that are not installed")
	case strings.Contains(target, "/paths/~1"):
		return l.unchecked("links to an operation inside an OpenAPI file")
	case first == "~":
		return l.unchecked("links into the reader's home folder")
	case target[0] == '/' && !hasExtension(target) && rd.snapshot.Root().Child(first) == nil && !rd.linksFromRoot(),
		strings.HasSuffix(target, "/") && rd.isServedByProgram(),
		target[0] == '/' && rd.isServedElsewhere(target), gitLabUpload.MatchString(target),
		path.Ext(target) == ".html" && !hostName.MatchString(first) && rd.snapshot.Lookup(path.Dir(l.Path)) == nil: // a build makes the whole folder
		return l.unchecked(reasonRoute)
	case target[0] != '/' && hostName.MatchString(first):
		l.Path, l.Note = "", NeedsHTTPS
	case mangledAddress.MatchString(target):
		l.Path, l.Note = "", "a web address must start with https://"
	case mailAddress.MatchString(target):
		l.Path, l.Note = "", NeedsMailto
	case !hasExtension(target) && first != target && first[0] != '.' && rd.from.Parent.Child(first) == nil && inventory.Of(rd.snapshot).IsForAgents(rd.from):
		return l.unchecked(reasonPlaceholder) // such as wiki/runbook, in a sample document
	}
	return l
}

// The notes of an address without its scheme.
const (
	NeedsHTTPS  = "a web address needs https:// in front"
	NeedsMailto = "a mail address needs mailto: in front"
)

// meansIgnored also takes an agent's path from the root, as the agent does.
func (rd reader) meansIgnored(l Ref, target string) bool {
	s := rd.snapshot
	return s.Ignored(l.Path) || target[0] != '/' && firstName(target) != ".." && s.Lookup(target) == nil && inventory.Of(s).IsForAgents(rd.from) && s.Ignored(path.Clean(target))
}

var (
	hostName       = regexp.MustCompile(`^(?:www\.[\w.-]+|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|edu|gov)|\d+(?:\.\d+){3}(?::\d+)?)$`)
	mangledAddress = regexp.MustCompile(`^[("'\[]+https?://|^h?ttps?;?//?\w[\w-]*\.\w+[./]`)
	gitLabUpload   = regexp.MustCompile(`^/uploads/[\da-f]{32}/`)
	mailAddress    = regexp.MustCompile(`^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|edu|gov|[a-z]{2})$`)
)

func hasLinkFromRoot(f *workspace.File) bool {
	for l := range extracted(f) {
		if name := l.Name(); len(name) > 1 && name[0] == '/' && f.Snapshot().Root().Lookup(name) != nil {
			return true
		}
	}
	return false
}

// hasExtension does not count the end of a version number, as in /docs/v1.2.
func hasExtension(target string) bool {
	return strings.ContainsFunc(path.Ext(target), func(r rune) bool { return r > '9' })
}

// fromOtherStart tries the folders that an author may have had in mind instead of the file's own.
func (rd reader) fromOtherStart(target string) *workspace.File {
	if strings.HasPrefix(target, "../") || path.Clean(target) == "." {
		return nil
	}
	starts := []*workspace.File{inventory.SkillFolder(rd.from), inventory.PluginFolder(rd.from), rd.snapshot.Dir(), rd.snapshot.Root()}
	// A packaged copy of a tree has its own root.
	if first, _, _ := strings.Cut(target, "/"); first == ".github" || first == ".claude" {
		for dir := rd.from.Parent; dir != nil; dir = dir.Parent {
			starts = append(starts, dir)
		}
	}
	for _, start := range starts {
		if to := start.Lookup(target); to != nil && (to != rd.from || strings.Contains(path.Clean(target), "/")) {
			return to
		}
	}
	return nil
}

// ignoringCase finds the one file that differs from a path only in letter case.
func ignoringCase(s *workspace.Snapshot, name string) *workspace.File {
	f, rest := s.Walk(name)
	for part := range strings.SplitSeq(rest, "/") {
		next := f.Child(part)
		if next == nil {
			same := func(c *workspace.File) bool { return strings.EqualFold(c.Name, part) }
			i := slices.IndexFunc(f.Children(), same)
			if i < 0 || slices.ContainsFunc(f.Children()[i+1:], same) {
				return nil
			}
			next = f.Children()[i]
		}
		f = next
	}
	return f
}

func firstName(target string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(target, "/"), "/")
	return first
}
