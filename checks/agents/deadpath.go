package agents

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/connections"
	"github.com/dreamcheck/dreamcheck/internal/inventory"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func deadPath() *checks.Check {
	return &checks.Check{
		ID:       "agents/dead-path",
		Severity: checks.Warn,
		Summary:  "Paths that history proves have rotted, and files that a skill promises and does not ship",
		Manual:   checks.ReadManual(docs, "dead-path"),
		Advice:   "Update the paths that agents are sent to",
		Minutes:  3,
		Run:      runDeadPath,
	}
}

// absence is a cited path that no file answers to, from any folder that it could start at.
type absence struct {
	citation
	from   *workspace.File
	starts []*workspace.File
	rest   string // the path without a leading variable
}

func runDeadPath(p *checks.Pass) {
	s := p.Workspace
	inv := inventory.Of(s)
	files := p.Documents(func(f *workspace.File) bool {
		skill := inventory.SkillFolder(f)
		return role.Of(s, f) == role.Living && (inv.Item(f) != nil || skill != nil && inv.Item(skill.Child("SKILL.md")) != nil && !isAuthorsNote(f, skill))
	})
	absences := slices.Concat(parallel.Map(files, func(f *workspace.File) []absence { return absencesIn(s, f) })...)
	var paths []string
	for _, a := range absences {
		for _, start := range a.starts {
			paths = append(paths, path.Join(start.Path, a.rest))
		}
	}
	removals, _ := s.Moves(paths, nil)
	gap := s.HistoryGap()
	parallel.Each(absences, func(a absence) {
		f, found := rotted(s, a, removals)
		if !found {
			f, found = unshipped(s, a)
		}
		if found {
			f.Path, f.Span, f.Key = a.from.Path, a.span, a.written
			p.Report(f)
		} else if gap != nil && a.inCode {
			p.Unchecked("missing paths that only history could judge ("+gap.Error()+")", a.from.Path)
		}
	})
}

// isAuthorsNote recognises the logs that a skill's authors keep beside SKILL.md.
func isAuthorsNote(f, skill *workspace.File) bool {
	return f.Parent == skill && slices.Contains([]string{"IMPROVEMENTS", "NOTES", "TODO", "LEARNINGS", "LESSONS", "CREATION-LOG"}, f.Stem())
}

func absencesIn(s *workspace.Snapshot, f *workspace.File) []absence {
	var fragments []connections.Fragment // those are missing-target's findings
	if it := inventory.Of(s).Item(f); it != nil {
		fragments = connections.DeadFragments(s, it)
	}
	var usual []*workspace.File
	for _, start := range []*workspace.File{s.Dir(), inventory.SkillFolder(f), inventory.PluginFolder(f), f.Parent, s.Root()} {
		if start != nil && !slices.Contains(usual, start) {
			usual = append(usual, start)
		}
	}
	var found []absence
	for _, c := range workspace.MemoFile(f, citationsIn) {
		a := absence{c, f, usual, c.written}
		if start, rest, ok := links.ExpandVariable(s, f, c.written); ok {
			a.starts, a.rest = []*workspace.File{start}, rest
		}
		present := func(start *workspace.File) bool { return !isMissing(s, path.Join(start.Path, a.rest)) }
		isFragment := func(fragment connections.Fragment) bool { return c.span.Contains(fragment.Span.Start) }
		if !strings.ContainsAny(a.rest, "${}") && !slices.ContainsFunc(a.starts, present) && !slices.ContainsFunc(fragments, isFragment) {
			found = append(found, a)
		}
	}
	return found
}

// rotted asks that the file already cited the path when it was removed. That it once existed is not enough:
// most such citations are examples, or speak of the removal.
func rotted(s *workspace.Snapshot, a absence, removals map[string]workspace.Removal) (checks.Finding, bool) {
	for _, start := range a.starts {
		name := path.Join(start.Path, a.rest)
		removal, removed := removals[name]
		if !removed || !a.inCode || isUsersOwn(s, a) || isForInstance(a) {
			continue
		}
		if before := removal.TextBefore(a.from); !bytes.Contains(before, []byte(a.written)) || tellsOfRemoval(a, before) {
			continue
		}
		f := checks.Finding{Span: a.span, Target: name}
		f.Message = "cites " + a.written + ", which " + fate(&f, removal, start, a.written)
		f.Group = "citations name " + name + ", which is gone"
		if isInstalledThere(s, a, removal) {
			return f, false
		}
		// An agent that searches for the path would still find that file.
		if others := links.EndingWith(s, path.Clean(a.rest)); len(others) > 0 {
			if f.Severity = checks.Info; removal.Now == nil {
				f.Message += "; did you mean " + others[0].Path + "?"
			}
		}
		return f, true
	}
	return checks.Finding{}, false
}

// isInstalledThere reports whether the path is where a copy will be put: the citing skill, or a folder of templates,
// now holds the file that stood there.
func isInstalledThere(s *workspace.Snapshot, a absence, removal workspace.Removal) bool {
	if skill := inventory.SkillFolder(a.from); skill != nil && skill.Holds(removal.Now) && !isBundled(a.rest) && a.rest[0] != '.' && removal.Now.Parent == skill {
		return true
	}
	return removal.Now == nil && strings.HasPrefix(a.rest, ".") && !strings.HasPrefix(a.rest, "./") && slices.ContainsFunc(links.EndingWith(s, path.Base(a.rest)), func(f *workspace.File) bool { return role.Of(s, f.Parent) == role.Template })
}

// isUsersOwn reports whether a file that is installed in other projects names a host's settings, which are then the user's.
func isUsersOwn(s *workspace.Snapshot, a absence) bool {
	dir, _ := path.Split(a.written)
	isSettings := dir[0] == '.' && dir[1] != '.' && dir[1] != '/' && strings.Count(dir, "/") == 1
	it := inventory.Of(s).Item(cmp.Or(inventory.SkillFolder(a.from).Child("SKILL.md"), a.from))
	return isSettings && it != nil && !it.InProject()
}

var forInstance = regexp.MustCompile(`(?i)\b(?:e\.g\.|for example|such as|falls? back to),? \x60$`)

func isForInstance(a absence) bool {
	doc, _ := a.from.Document()
	return forInstance.Match(connections.Lead(doc, a.span.Start))
}

var pastWord = regexp.MustCompile(`(?i)\b(?:was|were|deleted|removed|replaced|renamed|moved|former(?:ly)?|no longer|used to|legacy|old|retired|gone)\b`)

// tellsOfRemoval reports whether the citing line was rewritten, with the removal or since, to speak of the past.
func tellsOfRemoval(a absence, before []byte) bool {
	doc, _ := a.from.Document()
	line := bytes.TrimSpace(doc.Lines().Text(doc.Lines().Number(a.span.Start)))
	words := bytes.ReplaceAll(line, []byte(a.written), nil)
	return pastWord.Match(words) && !bytes.Contains(before, line) || bytes.Contains(words, []byte("deleted"))
}

// citation is a path with a folder part and an extension, outside links.
type citation struct {
	written string
	span    markdown.Range
	// inCode is set in backticks and in a shell block. Plain text counts only for a skill's own files.
	inCode bool
}

type citations []citation

func citationsIn(f *workspace.File) citations {
	doc, err := f.Document()
	if err != nil {
		return nil
	}
	var found citations
	text := doc.Text
	for offset := doc.BodyStart(); ; {
		slash := bytes.IndexByte(text[offset:], '/')
		if slash < 0 {
			return found
		}
		at := wordAround(text, offset, offset+slash)
		offset = max(at.End, offset+slash+1)
		written := string(text[at.Start:at.End])
		if !namesFile(written) || at.Start > 0 && strings.IndexByte(`:>*\~%]`, text[at.Start-1]) >= 0 || at.End < len(text) && strings.IndexByte("*<", text[at.End]) >= 0 {
			continue
		}
		block, inBlock := doc.CodeBlockAt(at.Start)
		switch inSpan := doc.InCodeSpan(at.Start); {
		case isLinkPart(text, at):
		case inSpan || inBlock && block.IsShell() && (block.Language != "" || !isListed(text, at)):
			found = append(found, citation{written, at, true})
		case isBundled(written) && doc.InProse(at.Start):
			found = append(found, citation{written, at, false})
		}
	}
}

// wordAround returns the run of path characters around an offset, without a full stop at its end.
func wordAround(text []byte, floor, offset int) markdown.Range {
	inPath := func(c byte) bool {
		return c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || '-' <= c && c <= '9' || strings.IndexByte("_@${}", c) >= 0
	}
	at := markdown.Range{Start: offset, End: offset}
	for at.Start > floor && inPath(text[at.Start-1]) {
		at.Start--
	}
	for at.End < len(text) && inPath(text[at.End]) {
		at.End++
	}
	for at.End > offset+1 && text[at.End-1] == '.' {
		at.End--
	}
	return at
}

func namesFile(written string) bool {
	const longestExtension, longestPath = len(".markdown"), 300
	ext := path.Ext(written)
	return len(ext) > 1 && len(ext) <= longestExtension && ext[1] > '9' && len(written) <= longestPath &&
		written[0] != '/' && written[0] != '@' && strings.Contains(strings.TrimPrefix(written, "./"), "/")
}

// isListed reports whether a path in a block without a language stands as output does: first on its line, or after a
// label. In a command it follows the program.
func isListed(text []byte, at markdown.Range) bool {
	lead := text[max(at.Start-longestLead, 0):at.Start]
	lead = bytes.TrimSpace(lead[bytes.LastIndexByte(lead, '\n')+1:])
	return len(lead) == 0 && text[at.Start] != '.' || bytes.HasSuffix(lead, []byte(":"))
}

const longestLead = 200

// isLinkPart reports whether the path is a link's text or destination. broken-refs judges the link.
func isLinkPart(text []byte, at markdown.Range) bool {
	after := bytes.TrimLeft(text[at.End:min(len(text), at.End+8)], "`*")
	return bytes.HasPrefix(after, []byte("](")) || bytes.HasPrefix(after, []byte("][")) ||
		bytes.HasSuffix(text[:at.Start], []byte("](")) || bytes.HasSuffix(text[:at.Start], []byte("]: "))
}
