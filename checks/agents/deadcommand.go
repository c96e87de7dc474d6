package agents

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	// invocation starts a command line or follows a separator, so that prose such as "make sure" is no match.
	invocation = regexp.MustCompile(`(?:^\s*(?:\$ )?|&& *|; *)(?:[A-Z_]+=\S* +)*((npm|pnpm|yarn|make|just) +((?:run|run-script) +)?(?:(?:-j\d*|-s|--silent) +)*([a-z][\w:./-]*))(?:$|[\s;&)])`)
	disclaimer = regexp.MustCompile(`(?i)\b(?:not|never|no|do(?:es)?n['’]t|avoid|instead of|rather than|e\.g|example|such as|if|or equivalent|removed|formerly|(?:sibling|separate|other|another) (?:\w+ )?repo(?:sitory)?)\b|❌|没有|不要`)
	// aftermath follows a command of the past.
	aftermath = regexp.MustCompile(`(?i)^\x60* (?:(?:script|target|command|recipe) )?(?:(?:was|has been|is) (?:removed|deleted|retired|dropped|gone)|no longer exists|does(?: not|n['’]t) exist|is not (?:configured|defined|available|set up)|\W*(?:it )?has no replacement)\b`)
	// afterthought takes back the command before it.
	afterthought = regexp.MustCompile(`(?i)^\x60*[\s(|:,#—-]*(?:(?:if|when|once) (?:available|present|configured|defined|it exists)|not (?:yet )?(?:configured|defined|available|set up))`)
	// forbidding is a line that leads into the commands not to run.
	forbidding    = regexp.MustCompile(`(?i)(?:\b(?:do not|don['’]t|never) (?:run|use)\W*|\bthere is no|❌.*)\s*$`)
	changesFolder = regexp.MustCompile(`^\s*(?:\$ )?cd +([\w./~-]+)\s*$`)
	otherFolder   = regexp.MustCompile(`(?:^|\s)(cd|-C|--prefix|--dir|--cwd)[ =]+([\w./-]+)`)
	// newProject starts another project, in which the commands after it run.
	newProject = regexp.MustCompile(`\b(?:npx create-|(?:npm|pnpm|yarn|bun) create )`)
)

func deadCommand() *checks.Check {
	return &checks.Check{
		ID:          "agents/dead-command",
		Severity:    checks.Error,
		LoweredFrom: role.Plan,
		Summary:     "npm, pnpm, yarn, make and just targets that the project's instructions name and it does not define",
		Manual:      checks.ReadManual(docs, "dead-command"),
		Advice:      "Update the commands that agents are told to run",
		Minutes:     2,
		Run:         runDeadCommand,
	}
}

// command is one call of a target.
type command struct {
	text, target string
	// folder is where its line says to run it, if it does.
	folder string
	tool   tool
	span   textfile.Span
}

func runDeadCommand(p *checks.Pass) {
	if !slices.ContainsFunc(inventory.Of(p.Workspace).Items, (*inventory.Item).InProject) {
		p.Skip("no agent file instructs this project itself")
		return
	}
	defined := targetsOf(p.Workspace)
	if len(defined) == 0 {
		p.Skip("there is no package.json, Makefile or justfile")
		return
	}
	for _, known := range defined {
		for f, cause := range known.unread {
			p.ReportPastLimit(f, checks.Warn, cause)
		}
	}
	// In a skill, AGENTS.md is its text for hosts without skills.
	instructs := func(it *inventory.Item) bool {
		return it.InProject() && role.IsCurrent(it.File) && (it.Kind != inventory.Memory || inventory.SkillFolder(it.File) == nil)
	}
	parallel.Each(items(p, instructs), func(it *inventory.Item) {
		reportUnreadBody(p, it.File)
		var dead []command
		working := 0
		for _, c := range commandsIn(it.File) {
			switch known := defined[c.tool]; {
			case known == nil:
			case known.has(c.target):
				working++
			case definesItself(it.File, c), runsInAbsentFolder(p.Workspace, c), c.target != "test" && !isUsualScript(c.target) && !strings.HasPrefix(c.text, "npm") && slices.Contains(known.programs, c.target):
			case len(known.unread) > 0:
			case known.open:
				p.Unchecked("targets of build files that compute them, or include absent files", it.File.Path)
			default:
				dead = append(dead, c)
			}
		}
		// Skills, agents and plugins are often written for any project. One that is about this project gets most commands right.
		portable := it.Kind == inventory.Skill || it.Kind == inventory.Agent || it.Kind == inventory.Prompt && len(dead) > 1 && working == 0 ||
			it.File.Parent.Path != "." && inventory.PluginFolder(it.File) == it.File.Parent
		if portable && working <= len(dead) || len(dead) > 0 && isAlsoOffered(p.Workspace, it) {
			return
		}
		for _, c := range dead {
			f := checks.Finding{Path: it.File.Path, Span: c.span, Key: c.text, Message: fmt.Sprintf("says to run %s, but no %s defines %s", c.text, c.tool, c.target)}
			if near := suggest.Close(c.target, slices.Sorted(maps.Keys(defined[c.tool].names))); near != "" && near[0] != '@' {
				f.Message += "; did you mean " + near + "?"
			}
			if !wasDefined(p.Workspace, c) {
				f.Lower(checks.Warn, checks.Unproven)
			}
			p.Report(f)
		}
	})
}

// wasDefined reports whether the base has a command's target.
func wasDefined(s *workspace.Snapshot, c command) bool {
	if s.ComparedWith() == nil {
		return false
	}
	known := targetsOf(s.ComparedWith())[c.tool]
	return known != nil && known.has(c.target)
}

// definesItself reports whether a file shows the package.json that it has the agent write.
func definesItself(f *workspace.File, c command) bool {
	return c.tool == packageJSON && bytes.Contains(f.Text(), []byte(`"`+c.target+`": "`))
}

// runsInAbsentFolder reports whether a command is for a checkout that the repository does not hold, nor did in the base.
func runsInAbsentFolder(s *workspace.Snapshot, c command) bool {
	name := path.Base(c.folder)
	has := func(s *workspace.Snapshot) bool { return s != nil && folderNamesOf(s)[name] }
	return name != "." && name != ".." && name != path.Base(s.Prefix()) && !has(s) && !has(s.ComparedWith())
}

var folderNamesOf = workspace.Fact(func(s *workspace.Snapshot) map[string]bool {
	names := map[string]bool{}
	for _, dir := range s.Dirs() {
		names[dir.Name] = true
	}
	return names
})

// isAlsoOffered reports whether the repository ships a file of the same kind and name to other projects.
func isAlsoOffered(s *workspace.Snapshot, it *inventory.Item) bool {
	if it.Kind == inventory.Memory {
		return false
	}
	// A symlink leads from the host's folder to what is shipped.
	return !it.Home.Holds(it.File) || slices.ContainsFunc(inventory.Of(s).Items, func(other *inventory.Item) bool {
		return other.Kind == it.Kind && other.Name == it.Name && !other.InProject()
	})
}

func commandsIn(f *workspace.File) []command {
	doc, _ := f.Document()
	if !slices.ContainsFunc([]string{"npm ", "yarn ", "make ", "just "}, func(word string) bool { return bytes.Contains(doc.Text, []byte(word)) }) {
		return nil
	}
	var found []command
	for _, span := range doc.CodeSpans() {
		rest := doc.Text[span.End:min(len(doc.Text), span.End+longestLead)]
		if calls := callsIn(doc.Text, span); calls != nil && !disclaimer.Match(connections.Lead(doc, span.Start)) && !isInLongStory(doc, span) && !isForbidden(doc, span.Start) &&
			!afterthought.Match(rest) && !aftermath.Match(rest) {
			found = append(found, calls...)
		}
	}
	for _, block := range doc.CodeBlocks() {
		offset, folder := block.Start, ""
		for line := range bytes.Lines(doc.Text[block.Start:block.End]) {
			if !block.IsShell() || newProject.Match(line) {
				break
			}
			for _, c := range callsIn(doc.Text, textfile.Span{Start: offset, End: offset + len(line)}) {
				if c.folder = cmp.Or(c.folder, folder); !afterthought.Match(line[c.span.End-offset:]) && !isForbidden(doc, offset) {
					found = append(found, c)
				}
			}
			if m := changesFolder.FindSubmatch(line); m != nil {
				folder = string(m[1])
			}
			offset += len(line)
		}
	}
	return found
}

func isForbidden(doc *markdown.Document, offset int) bool {
	n := doc.Lines().Number(offset)
	if n == 1 {
		return false
	}
	above := doc.Lines().Text(n - 1)
	return len(above) <= longestLead && forbidding.Match(above) && !bytes.ContainsRune(above, '`')
}

// isInLongStory reports whether a command stands in one very long line, where it is narrated rather than ordered.
func isInLongStory(doc *markdown.Document, span textfile.Span) bool {
	const story = 1000
	return len(doc.Lines().Text(doc.Lines().Number(span.Start))) > story
}

func callsIn(text []byte, at textfile.Span) []command {
	line := string(text[at.Start:at.End])
	// These run elsewhere, or forgive a missing target.
	if slices.ContainsFunc([]string{"--if-present", "cd /", "cd ~", "cd ..", "cd $", "cd <", " -f "}, func(part string) bool { return strings.Contains(line, part) }) {
		return nil
	}
	var found []command
	folder := otherFolder.FindStringSubmatchIndex(line)
	for offset := 0; ; {
		m := invocation.FindStringSubmatchIndex(line[offset:])
		if m == nil {
			return found
		}
		part := func(n int) string { return line[offset+m[2*n] : offset+m[2*n+1]] }
		c := command{text: part(1), target: part(4), span: textfile.Span{Start: at.Start + offset + m[2], End: at.Start + offset + m[3]}}
		if folder != nil && (folder[2] < c.span.Start-at.Start || line[folder[2]] == '-') { // a later cd is for other commands
			c.folder = line[folder[4]:folder[5]]
		}
		program, explicit := part(2), m[6] >= 0
		offset += m[3]
		switch {
		case program == "make" && !explicit:
			c.tool = makefile
		case program == "just" && !explicit:
			c.tool = justfile
		case program == "make" || program == "just":
			continue
		// Without run, the word may be one of the tool's own commands or an installed program.
		case explicit, c.target == "test", program != "npm" && isUsualScript(c.target):
			c.tool = packageJSON
		default:
			continue
		}
		if !strings.HasSuffix(c.target, ":") && !strings.Contains(c.target, "::") && !strings.ContainsAny(c.target, "./") && !isProse(c.target) {
			found = append(found, c)
		}
	}
}

func isUsualScript(name string) bool {
	return strings.Contains(name, ":") || slices.Contains([]string{"build", "dev", "lint", "format", "typecheck", "type-check", "e2e", "preview", "clean", "coverage"}, name)
}

// isProse knows the words that follow make and just in a sentence, and those that stand for any target.
func isProse(word string) bool {
	return slices.Contains([]string{"a", "an", "the", "it", "sure", "this", "that", "to", "use", "changes", "target", "script", "recipe", "command", "name", "foo", "xxx"}, strings.TrimSuffix(word, "-name"))
}
