package mentions

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Call is a command that a document shows. Its words have the document's offsets.
type Call struct {
	shell.Call
	// Entered is where the cd commands of earlier lines may have left the reader, the latest first. People also list
	// commands that each start afresh, so any of these may hold, or none.
	Entered []string
	// IsAfterCd is set if the latest of those commands is in the same block.
	IsAfterCd bool
	// InNewProject is set after a command that starts another project.
	InNewProject bool
}

// maxEntered bounds the folders that a command is tried in.
const maxEntered = 8

var (
	scriptName = regexp.MustCompile(`\.(?:sh|py|[cm]?[jt]s|rb|ps1)\b`)
	newProject = regexp.MustCompile(`\b(?:npx create-|(?:npm|pnpm|yarn|bun) (?:create|init) )`)
	// A shell would take these two for commands and redirections.
	prompt      = regexp.MustCompile(`^[\s>]*[$%>❯] `)
	placeholder = regexp.MustCompile(`<[\w][\w .|/:-]*>`)
)

// Calls returns the commands of a document's code spans and shell blocks, in order.
func Calls(doc *markdown.Document) []Call {
	lines := slices.Clone(doc.CodeSpans())
	for _, block := range doc.CodeBlocks() {
		if block.IsShell() {
			lines = appendLogicalLines(lines, doc.Text, block.Span)
		}
	}
	slices.SortFunc(lines, func(a, b textfile.Span) int { return a.Start - b.Start })
	var found []Call
	var state Call
	lastCd := -1
	for _, at := range lines {
		line := doc.Text[at.Start:at.End]
		if bytes.IndexByte(line, ' ') < 0 && !bytes.HasPrefix(line, []byte("./")) && doc.InCodeSpan(at.Start) || !mayCall(line) {
			continue
		}
		line = prompt.ReplaceAllFunc(line, func(m []byte) []byte { return bytes.Repeat([]byte(" "), len(m)) })
		line = placeholder.ReplaceAllFunc(line, func(m []byte) []byte { return append([]byte("$"), bytes.Repeat([]byte("_"), len(m)-1)...) })
		script := shell.Parse(string(line))
		block, inBlock := doc.CodeBlockAt(at.Start)
		state.IsAfterCd = inBlock && block.Contains(lastCd)
		state.InNewProject = state.InNewProject || textfile.HasAny(line, " create", " init") && newProject.Match(line) && !doc.InCodeSpan(at.Start)
		for _, call := range script.Calls {
			for i := range call.Words {
				call.Words[i].Span.Start += at.Start
				call.Words[i].Span.End += at.Start
			}
			state.Call = call
			found = append(found, state)
		}
		if script.Dir != "." {
			state.Entered, lastCd = entered(state.Entered, script.Dir), at.Start
		}
	}
	return found
}

// mayCall spares the shell's parser the lines that have no task runner, folder or script.
func mayCall(line []byte) bool {
	return textfile.HasAny(line, "/", "npm ", "npx ", "yarn ", "bun ", "make ", "just ", "task ", "cd ", "pushd ") || scriptName.Match(line)
}

func entered(before []string, dir string) []string {
	now := []string{dir}
	if len(before) > 0 {
		now = append(now, shell.Join(before[0], dir))
	}
	now = append(now, before...)
	return now[:min(len(now), maxEntered)]
}

// appendLogicalLines joins the lines that a backslash continues.
func appendLogicalLines(lines []textfile.Span, text []byte, block textfile.Span) []textfile.Span {
	at := textfile.Span{Start: block.Start, End: block.Start}
	for line := range bytes.Lines(text[block.Start:block.End]) {
		if at.End += len(line); !bytes.HasSuffix(bytes.TrimRight(line, "\r\n"), []byte(`\`)) {
			lines, at.Start = append(lines, at), at.End
		}
	}
	return lines
}

var slashCommand = regexp.MustCompile(`^(?:[\s>$]*)(/(?:[a-z][\w-]*:)*[a-z][\w-]+)(?:\s|$)`)

// SlashCommands returns the commands, such as /review or /plugin:review, that start a code span or a line of a block.
func SlashCommands(doc *markdown.Document) []Mention {
	lines := slices.Clone(doc.CodeSpans())
	for _, block := range doc.CodeBlocks() {
		lines = appendLogicalLines(lines, doc.Text, block.Span)
	}
	var found []Mention
	for _, at := range lines {
		if line := doc.Text[at.Start:at.End]; bytes.HasPrefix(bytes.TrimLeft(line, " \t>$"), []byte("/")) {
			if m := slashCommand.FindSubmatchIndex(line); m != nil {
				found = append(found, mentionAt(doc.Text, textfile.Span{Start: at.Start + m[2], End: at.Start + m[3]}))
			}
		}
	}
	return found
}
