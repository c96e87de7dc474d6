package knowledge

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// manyOwnLinks is more links than people write by hand into the reference of an API.
const manyOwnLinks = 100

// seemsGenerated leaves out front pages, whose generator mostly adds a table to what people write.
func seemsGenerated(f *workspace.File) bool {
	doc, _ := f.Document()
	refs, _ := doc.Refs()
	return strings.Contains(f.Name, "llms-full") || f.Parent.Path != "." && !isEntryPage(f) &&
		(role.IsGenerated(f) || strings.Contains(f.Stem(), "generated") || strings.Contains(strings.ToLower(f.Path), "api") && len(refs) > manyOwnLinks)
}

// headOf returns the start of a page's text, up to its first section.
func headOf(f *workspace.File) []byte {
	const reach = 400
	doc, _ := f.Document()
	head, _, _ := bytes.Cut(doc.Body()[:min(len(doc.Body()), reach)], []byte("\n## "))
	return head
}

// sourceNotice is a label with the address that a page was taken from, or what documentation hosts put before a page
// that they serve as Markdown.
var sourceNotice = regexp.MustCompile(`(?im)^[\W_]*(?:source|(?:copied|vendored|synced|mirrored) from)[*_]*:.{0,80}https://|^>.*https://\S+/llms\.txt`)

func isClipped(f *workspace.File) bool {
	return sourceNotice.Match(headOf(f)) ||
		f.Front().Mentions("http") && slices.ContainsFunc([]string{"source", "source_url", "original_url"}, func(key string) bool { return strings.HasPrefix(f.Front().Get(key).Text(), "http") })
}

// isSavedPage recognises a whole page with its scripts, saved in place of the Markdown that it showed.
func isSavedPage(f *workspace.File) bool {
	return bool(workspace.MemoFile(f, func(f *workspace.File) savedPage {
		text := bytes.TrimSpace(f.Text())
		const start = "<!doctype html"
		return savedPage(bytes.EqualFold(text[:min(len(text), len(start))], []byte(start)) && bytes.Contains(text, []byte("<script")))
	}))
}

type savedPage bool

var workflowBadge = regexp.MustCompile(`github\.com/([\w.-]+/[\w.-]+)/(?:actions/)?workflows/`)

// isOthersReadme recognises a README that links no other file of this repository: one that a skill keeps as a model, or
// a folder's that shows the build of a repository which the README at the root does not name.
func isOthersReadme(s *workspace.Snapshot, f *workspace.File) bool {
	isModel := inventory.SkillFolder(f) != nil && !isEntryPage(f) && strings.Contains(strings.ToLower(f.Name), "readme")
	return (isModel || showsOthersBuild(s, f)) && !workingLinksOf(s, f).toOthers
}

func showsOthersBuild(s *workspace.Snapshot, f *workspace.File) bool {
	if f.Parent.Parent == nil || f.Parent.Path == ".github" || f.Parent.Path == "docs" || refs.Readme(f.Parent) != f {
		return false
	}
	badge := workflowBadge.FindSubmatch(f.Text())
	return badge != nil && !bytes.Contains(bytes.ToLower(refs.Readme(s.Root()).Text()), bytes.ToLower(badge[1]))
}

func leavesSkillForCode(s *workspace.Snapshot, l refs.Link) bool {
	skill := inventory.SkillFolder(l.From)
	return l.State == refs.Missing && skill != nil && isCode(l.Path) && strings.HasPrefix(l.Target, "../") && !strings.HasPrefix(l.Path, skill.Parent.Path+"/") && refs.EndingWith(s, path.Base(l.Path)) == nil
}

// isMachinePath leaves out home folders, since a path into one is its author's slip.
func isMachinePath(s *workspace.Snapshot, l refs.Link) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(l.Target, "/"), "/")
	return l.State == refs.Missing && strings.HasPrefix(l.Target, "/") && inventory.Of(s).IsForAgents(l.From) && s.Root().Child(top) == nil &&
		slices.Contains([]string{"workspace", "workspaces", "mnt", "opt", "usr", "etc", "var", "tmp"}, top)
}

// isInLargerVault reports whether a link starts one folder above the vault, as when only that folder is published.
func isInLargerVault(s *workspace.Snapshot, l refs.Link) bool {
	top, rest, _ := strings.Cut(l.Name(), "/")
	if l.State != refs.Missing || rest == "" || strings.Trim(top, ".") == "" {
		return false
	}
	vault := refs.VaultRoot(s, l.From)
	return vault.Child(top) == nil && vault.Lookup(rest) != nil
}

// namesItsPage reports whether a missing section is called as its file is, as a title that has since changed was.
func namesItsPage(_ *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.NoSection && l.To != l.From && strings.HasSuffix("-"+strings.ToLower(l.To.Stem()), "-"+strings.ToLower(l.Fragment))
}

func isInCopyOfReadme(s *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.WrongStart && l.From.Name == "README.md" && bytes.Equal(l.From.Text(), s.Root().Child("README.md").Text())
}

func leadsToOuterInstructions(s *workspace.Snapshot, l refs.Link) bool {
	name := refs.AboveRoot(l)
	return l.From.Parent == s.Root() && (name == "CLAUDE.md" || name == "AGENTS.md")
}
