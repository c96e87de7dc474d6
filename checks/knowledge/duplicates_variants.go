package knowledge

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/age"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/overlap"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// minOwnUses is how much more often than its twin a document must use a word of its own path for that word to be
// its subject. A copy under another name has it once, in the title.
const minOwnUses = 2

// pointerLength is the size in bytes below which a resource can be a mere pointer.
const pointerLength = 1200

// versioned matches the version in a name such as api-v1beta1 or model-4.5.
var versioned = regexp.MustCompile(`[-_]v?\d(?:[-_.]\d+)+$|[-_]v\d+(?:alpha|beta)\d*$`)

// areAccidental reports whether two alike documents were not meant to be two.
func areAccidental(p *checks.Pass, a, b *workspace.File, percent int) bool {
	s := p.Workspace
	if isWorkingNote(s, b) {
		return false
	}
	isOnePage := isSamePage(s, a, b) && !areSiblingEditions(a, b, percent)
	isPlain := isOnePage && (a.Parent == b.Parent || inventory.Of(s).Item(a) != nil)
	return (isPlain || (isOnePage || isNotes(s)) && !areLivedWith(p, a, b)) && !areVariants(s, a, b)
}

// areVariants reports whether two alike documents were written from one pattern on purpose, for different things.
func areVariants(s *workspace.Snapshot, a, b *workspace.File) bool {
	if isNamedAsCopy(a, b) {
		return false
	}
	if it := inventory.Of(s).Item(a); it != nil && a.Parent == b.Parent && (it.Kind == inventory.Prompt && areModes(a, b) || it.Kind == inventory.Agent && (areModes(a, b) || runDifferently(a, b))) {
		return true
	}
	// A skill's short resources on different subjects often only point to the same place.
	if inventory.SkillFolder(a) != nil && a.Name != "SKILL.md" && len(a.Text()) < pointerLength && titleOf(a) != titleOf(b) {
		return true
	}
	onlyA, onlyB := ownWords(a, b), ownWords(b, a)
	if slices.ContainsFunc(slices.Concat(onlyA, onlyB), namesHost) || areOfTwoKinds(s, a, b) {
		return true
	}
	// One document for each version of something.
	if versioned.MatchString(a.Stem()) && versioned.ReplaceAllString(a.Stem(), "") == versioned.ReplaceAllString(b.Stem(), "") && a.Stem() != b.Stem() {
		return true
	}
	textA, textB := bytes.ToLower(a.Text()), bytes.ToLower(b.Text())
	aboutA, aboutB := isAbout(onlyA, textA, textB), isAbout(onlyB, textB, textA)
	return aboutA && aboutB || (aboutA || aboutB) && a.Name != b.Name // a folder's name is weaker evidence
}

// areOfTwoKinds recognises one task that is offered both as an agent and as a command or a skill.
func areOfTwoKinds(s *workspace.Snapshot, a, b *workspace.File) bool {
	first, second := inventory.Of(s).Item(a), inventory.Of(s).Item(b)
	return first != nil && second != nil && (isAgentAndTask(first, second) || isAgentAndTask(second, first))
}

func isAgentAndTask(agent, task *inventory.Item) bool {
	return agent.Kind == inventory.Agent && (task.Kind == inventory.Prompt || task.Kind == inventory.Skill)
}

// isSamePage reports whether two alike documents are two of a project's own agent files, or full pages of one manual
// that bear one title. Anywhere else, most copies are there for a package, an experiment or a program.
func isSamePage(s *workspace.Snapshot, a, b *workspace.File) bool {
	inv := inventory.Of(s)
	if first, second := inv.Item(a), inv.Item(b); first != nil && second != nil {
		if first.Kind == inventory.Instruction && a.Front().Get("applyTo").Text() != b.Front().Get("applyTo").Text() {
			return false // one rule for two sets of files
		}
		return first.Kind != inventory.Prompt || a.Parent != b.Parent // a command has no other way to get an alias
	}
	inParallelTrees := a.Name == b.Name && strings.Count(a.Path, "/") == strings.Count(b.Path, "/")
	if inParallelTrees || isEntryPage(a) || isEntryPage(b) || a.Parent != b.Parent && (inventory.SkillFolder(a) != nil || role.InSeries(a)) || inv.IsManifest(a) != inv.IsManifest(b) || isToolInput(s, b) {
		return false
	}
	return isInManual(s, a) && isInManual(s, b) && path.Ext(a.Name) == path.Ext(b.Name) && len(a.Text()) >= pointerLength && titleOf(a) != "" && titleOf(a) == titleOf(b) && hasOwnTitle(a)
}

// editionPercent is the overlap up to which two pages of one folder, of which people see both, differ on purpose.
const editionPercent = 94

func areSiblingEditions(a, b *workspace.File, percent int) bool {
	return a.Parent == b.Parent && percent <= editionPercent && !age.IsNew(a) && !age.IsNew(b) && !isNamedAsCopy(a, b)
}

// areLivedWith reports whether two alike documents have been so for a while, so that they may be forms, editions or exports.
func areLivedWith(p *checks.Pass, a, b *workspace.File) bool {
	wasA, wasB := age.SettledVersion(p.Workspace, a), age.SettledVersion(p.Workspace, b)
	return wasA.IsDocument() && wasB.IsDocument() && overlap.Percent(prepared(wasA), prepared(wasB)) >= p.Threshold(duplicatePercent) && !isNamedAsCopy(a, b)
}

func isNamedAsCopy(a, b *workspace.File) bool {
	return slices.ContainsFunc(slices.Concat(ownWords(a, b), ownWords(b, a)), marksCopy)
}

// hasOwnTitle is false for a part of a page, and for a manual page, which starts with NAME like all others.
func hasOwnTitle(f *workspace.File) bool {
	doc, _ := f.Document()
	return doc.Front.Get("title").Exists() || doc.TopLevel() == 1 && titleOf(f) != "NAME"
}

func isInManual(s *workspace.Snapshot, f *workspace.File) bool {
	top, _, nested := strings.Cut(f.Path, "/")
	return !nested || strings.HasPrefix(top, "doc") || refs.SiteOf(s, f) != nil
}

func titleOf(f *workspace.File) string {
	if title := f.Front().Get("title").Text(); title != "" {
		return title
	}
	if doc, _ := f.Document(); len(doc.Headings()) > 0 {
		return doc.Headings()[0].Text
	}
	return ""
}

// areModes is for prompts and agents, which cannot include each other: a mode of one, such as plan-quick beside plan, repeats it.
func areModes(a, b *workspace.File) bool {
	docA, _ := a.Document()
	docB, _ := b.Document()
	return !bytes.Equal(docA.Body(), docB.Body()) && (strings.HasPrefix(a.Stem(), b.Stem()) || strings.HasPrefix(b.Stem(), a.Stem()) ||
		a.Front().Get("description").Text() != b.Front().Get("description").Text())
}

// runDifferently reports whether two agents with one text are set up for different models or tools.
func runDifferently(a, b *workspace.File) bool {
	return slices.ContainsFunc([]string{"model", "tools", "mode"}, func(key string) bool {
		return !slices.Equal(a.Front().Get(key).Texts(), b.Front().Get(key).Texts())
	})
}

// ownWords returns the words of f's path that other's path lacks. A version number is one word.
func ownWords(f, other *workspace.File) []string {
	words := func(f *workspace.File) []string {
		return strings.FieldsFunc(strings.ToLower(f.Parent.Path+"/"+f.Stem()), func(r rune) bool { return strings.ContainsRune("/-_ ()", r) })
	}
	theirs := words(other)
	return slices.DeleteFunc(words(f), func(word string) bool { return word == "." || slices.Contains(theirs, word) })
}

func marksCopy(word string) bool {
	return slices.Contains([]string{"copy", "old", "new", "final", "draft", "backup", "bak", "orig", "dup", "duplicate", "tmp"}, word)
}

func namesHost(word string) bool {
	return slices.Contains([]string{"claude", "codex", "copilot", "cursor", "windsurf", "gemini", "opencode", "cline"}, word)
}

func isAbout(words []string, own, other []byte) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		if len(word) > 1 && word[0] == 'v' && word[1] <= '9' {
			word = word[1:]
		}
		return len(word) > 2 && bytes.Count(own, []byte(word)) >= bytes.Count(other, []byte(word))+minOwnUses
	})
}

// isDraftOrRedirect recognises the pages of a site that nobody reads.
func isDraftOrRedirect(f *workspace.File) bool {
	return f.Front().Get("draft").IsTrue() || bytes.Contains(f.Text(), []byte(`http-equiv="refresh"`))
}
