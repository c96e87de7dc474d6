package agents

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isInstalledThere reports whether the path is where a copy will be put: the citing skill, or a folder of templates,
// now holds the file that stood there.
func isInstalledThere(s *workspace.Snapshot, a absence, removal workspace.Removal) bool {
	if skill := inventory.SkillFolder(a.from); skill != nil && removal.Now != nil && removal.Now.Parent == skill && !isBundled(a.rest) && a.rest[0] != '.' {
		return true
	}
	return removal.Now == nil && strings.HasPrefix(a.rest, ".") && !strings.HasPrefix(a.rest, "./") && slices.ContainsFunc(refs.EndingWith(s, path.Base(a.rest)), func(f *workspace.File) bool { return role.Of(f.Parent) == role.Template })
}

// isUsersOwn reports whether a file that is installed in other projects names a host's settings, which are then the user's.
func isUsersOwn(s *workspace.Snapshot, a absence) bool {
	dir, _ := path.Split(a.written)
	isSettings := dir[0] == '.' && dir[1] != '.' && dir[1] != '/' && (strings.Count(dir, "/") == 1 || dir == ".github/workflows/")
	it := itemOf(s, a.from)
	return isSettings && it != nil && !it.InProject()
}

var forInstance = regexp.MustCompile(`(?i)\b(?:e\.g\.|for example|such as|falls? back to|there is no),? (?:\x60[^\x60]+\x60(?:,|,? or|,? and) )*(?:\x60\x60 )?\x60$|\bexample\W*: .{0,40}$|^\s*/[\w:-]+ `)

func isForInstance(a absence) bool {
	doc, _ := a.from.Document()
	return forInstance.Match(connections.Lead(doc, a.span.Start))
}

var exampleLabel = regexp.MustCompile(`(?i)^[\W_]*(?:example|sample) (?:output|usage|format|commit|session|report|response|interaction|trace)`)

// isInExample reports whether the file's name, or a label shortly above the path, says that what follows is made up.
func isInExample(a absence) bool {
	const reach = 15
	if strings.EqualFold(a.from.Stem(), "examples") {
		return true
	}
	doc, _ := a.from.Document()
	own := doc.Lines().Number(a.span.Start)
	for n := own; n >= max(own-reach, 1); n-- {
		line := doc.Lines().Text(n)
		if exampleLabel.Match(line[:min(len(line), longestLead)]) {
			return true
		}
		if _, isHeading := markdown.CutMarker(string(line[:min(len(line), longestLead)]), "##"); isHeading {
			break
		}
	}
	return false
}

// pastEvent starts a line or a heading with a date, or names a pull request.
var pastEvent = regexp.MustCompile(`^\W*20\d\d-\d\d-\d\d\b|\b(?:PR|[Pp]ull request) #\d+`)

var stillHolds = regexp.MustCompile(`(?i)\b(?:since|after|as of|always|now)\b`)

var (
	datedHeading = regexp.MustCompile(`\b20\d\d-\d\d-\d\d\b`)
	currentWord  = regexp.MustCompile(`(?i)\b(?:since|as of|updated|current|mandatory|required)\b`)
)

// isInAccount reports whether the words before the path, or its heading, tell of one event, when the path was right.
func isInAccount(a absence) bool {
	doc, _ := a.from.Document()
	start := doc.Lines().Start(doc.Lines().Number(a.span.Start))
	lead := doc.Text[start:min(a.span.Start, start+longestLead)]
	heading := doc.HeadingAbove(a.span.Start)
	return pastEvent.Match(lead) && !stillHolds.Match(lead) || datedHeading.MatchString(heading) && !currentWord.MatchString(heading)
}

// notExpected leads to a file that need not be there, or must not be committed.
var notExpected = regexp.MustCompile(`(?i)\b(?:never|not|don't) (?:stage|commit)\b[^.]*(?:\.\S[^.]*)*$|^[\W\d]*if \x60$`)

// mayBeAbsent follows such a file.
var mayBeAbsent = regexp.MustCompile(`(?i)^\x60?[^\x60]{0,40}\b(?:(?:if|when|where) (?:it |they |one )?(?:exists?|(?:is |are )?(?:present|available))|(?:is|as|as an?|is an?|[(,:—–-]) ?(?:optional|fallback))\b|^\x60?\W*(?:optional|fallback)\b`)

func isOptional(a absence) bool {
	doc, _ := a.from.Document()
	return notExpected.Match(connections.Lead(doc, a.span.Start)) || mayBeAbsent.Match(restOfSentence(a))
}

var pastWord = regexp.MustCompile(`(?i)\b(?:was|were|deleted|removed|replaced|renamed|moved|former(?:ly)?|no longer|used to|legacy|old|retired|gone|previous(?:ly)?)\b|删除|刪除|移除|削除|廃止|삭제|제거`)

// goneWord speaks of the past even in a line that is older than the removal.
var goneWord = regexp.MustCompile(`deleted|\bis (?:obsolete|superseded)\b`)

// tellsOfRemoval reports whether the citing sentence was rewritten, with the removal or since, to speak of the past.
func tellsOfRemoval(a absence, before []byte) bool {
	line := lineOf(a)
	words := bytes.ReplaceAll(line, []byte(a.written), nil)
	rest := restOfSentence(a)
	return pastWord.Match(words) && !bytes.Contains(before, line) || goneWord.Match(words) || isSaidToBeGone(a) || pastWord.Match(rest) && !bytes.Contains(before, rest)
}

// isSaidToBeGone reports whether the words that soon follow say so, or a command tests for the path.
func isSaidToBeGone(a absence) bool {
	doc, _ := a.from.Document()
	after, _, _ := bytes.Cut(doc.Text[a.span.End:min(len(doc.Text), a.span.End+longestLead)], []byte("\n\n"))
	after, _, _ = bytes.Cut(after, []byte("\n\r\n"))
	return bytes.Contains(after, []byte("no longer exists")) || bytes.Contains(doc.Text, []byte("[ -f "+a.written+" ]")) || bytes.Contains(doc.Text, []byte(`[ -f "`+a.written+`" ]`))
}

var sentenceEnd = regexp.MustCompile(`[.!?]\s|\n\s*(?:\n|[-*+|#>]|\d+\.|\x60\x60\x60)`)

// restOfSentence returns what follows the path, across wrapped lines.
func restOfSentence(a absence) []byte {
	doc, _ := a.from.Document()
	rest := doc.Text[a.span.End:min(len(doc.Text), a.span.End+longestLead)]
	if end := sentenceEnd.FindIndex(rest); end != nil {
		return rest[:end[0]]
	}
	return rest
}

var otherProject = regexp.MustCompile(`(?i)\brepo(?:sitory)?\b`)

// mayMeanAnotherProject is for a path that was deleted here, and may still be right elsewhere: its line speaks of a
// repository and was written with the deletion or since, or its file is installed in other projects and the path
// lies outside what is installed.
func mayMeanAnotherProject(s *workspace.Snapshot, a absence, start *workspace.File, removal workspace.Removal, before []byte) bool {
	if removal.Now != nil {
		return false
	}
	if line := lineOf(a); otherProject.Match(line) && !bytes.Contains(before, line) {
		return true
	}
	it := itemOf(s, a.from)
	if it == nil || it.InProject() && !isAlsoOffered(s, it) || start != s.Dir() {
		return false
	}
	top, _, _ := strings.Cut(it.File.Path, "/")
	return !strings.HasPrefix(a.rest, top+"/") && (it.Home != s.Dir() || !it.Plugin)
}

// itemOf returns the agent file that f is, or is a resource of.
func itemOf(s *workspace.Snapshot, f *workspace.File) *inventory.Item {
	return inventory.Of(s).Item(cmp.Or(inventory.SkillFolder(f).Child("SKILL.md"), f))
}

// lineOf returns the citing line, or the part of a long one that is near the path.
func lineOf(a absence) []byte {
	doc, _ := a.from.Document()
	after, _, _ := bytes.Cut(doc.Text[a.span.Start:min(len(doc.Text), a.span.End+longestLead)], []byte("\n"))
	return bytes.TrimSpace(doc.Text[a.span.Start-len(connections.Lead(doc, a.span.Start)) : a.span.Start+len(after)])
}

// isAsInstalled recognises skills/NAME/FILE in a collection that has since put its skills into groups. An installer
// takes them out again.
func isAsInstalled(s *workspace.Snapshot, a absence, removal workspace.Removal) bool {
	if removal.Now == nil || inventory.SkillFolder(a.from) == nil {
		return false
	}
	skill := inventory.SkillFolder(removal.Now)
	it := itemOf(s, a.from)
	return skill != nil && it != nil && !it.InProject() && a.rest == path.Join("skills", skill.Name, workspace.Relative(skill.RepoPath(), removal.Now.RepoPath()))
}
