package mentions

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Target is a call of what a build file defines. Its text runs from the program to the target, or is a further target alone.
type Target struct {
	Mention
	Call Call
	Kind filetype.Build
	Name Mention
	// Dir is where the line sends the tool, by cd or by a flag.
	Dir string
	// Filter is the one workspace package that it selects, or AnyPackage.
	Filter string
	// IsImplicit is set where the word may also be one of the tool's own commands, as in yarn build.
	IsImplicit bool
	// MayBeProgram is set where the tool falls back on a program that a dependency installs.
	MayBeProgram bool
}

// AnyPackage is the Filter of a command for several packages.
const AnyPackage = "*"

// tool is the command line of one task runner, as its manual gives it. Each field but the first lists flags.
type tool struct {
	kind filetype.Build
	// dir, filter and other take a value. all selects every package, and excuses make a missing target no fault.
	dir, filter, other, all, excuses string
}

var tools = map[string]tool{
	"npm":  {filetype.PackageJSON, "--prefix -C", "-w --workspace", "", "--workspaces -ws --ws", "--if-present -g --global"},
	"pnpm": {filetype.PackageJSON, "--dir -C --prefix", "--filter -F", "", "-r --recursive -w --workspace-root", "--if-present -g --global"},
	"yarn": {filetype.PackageJSON, "--cwd", "workspace", "", "-T --top-level", ""},
	"bun":  {filetype.PackageJSON, "--cwd", "--filter -F", "", "--workspaces", "--if-present"},
	"make": {filetype.Makefile, "-C --directory", "", "-I -o -W", "", "-f --file --makefile"},
	"just": {filetype.Justfile, "", "", "", "", "-f --justfile -g -d --set -s --show"},
	"task": {filetype.Taskfile, "-d --dir", "", "-o --output", "", "-t --taskfile -g --global"},
}

// builtIn are the commands of pnpm, yarn and bun that win over a script of their name.
const builtIn = "add audit bin cache config create dedupe deploy dlx doctor env exec fetch global help i import info init install link list login ls outdated pack patch " +
	"pm prune publish rebuild remove set setup store unlink up update upgrade version why workspaces x"

var targetName = regexp.MustCompile(`^[a-z][\w:.-]*\w$`)

// Targets returns what a call asks a task runner for. The text is the document's.
func (c Call) Targets(text []byte) []Target {
	program := c.Words[0].Text
	tl, known := tools[program]
	if !known {
		return nil
	}
	t := Target{Call: c, Kind: tl.kind, Dir: c.Dir}
	operands, ok := tl.readFlags(&t, c.Words[1:])
	if ok && tl.kind == filetype.PackageJSON {
		operands = scriptOf(&t, program, operands)
	} else if tl.kind == filetype.Justfile { // the rest are its arguments
		operands = operands[:min(len(operands), 1)]
	}
	var found []Target
	for i, w := range operands {
		if w.Text == "or" || w.Text == "and" { // the line is a sentence
			break
		}
		if ok && targetName.MatchString(w.Text) && !strings.Contains(w.Text, "::") {
			t.Name, t.Mention = Mention(w), mentionAt(text, textfile.Span{Start: c.Words[0].Span.Start, End: w.Span.End})
			if i > 0 {
				t.Mention = t.Name
			}
			found = append(found, t)
		}
	}
	return found
}

// readFlags returns the words that are no flags. It is false if a flag excuses the command.
func (tl tool) readFlags(t *Target, words []shell.Word) (operands []shell.Word, ok bool) {
	for i := 0; i < len(words) && words[i].Text != "--"; i++ {
		flag, value, hasValue := strings.Cut(words[i].Text, "=")
		// After a script's name, only npm still reads flags.
		if tl.kind == filetype.PackageJSON && t.Call.Words[0].Text != "npm" && len(operands) > 0 && operands[len(operands)-1].Text != "run" {
			break
		}
		if !hasValue && i+1 < len(words) && textfile.IsAmong(flag, tl.dir+" "+tl.filter+" "+tl.other) {
			i++
			value = words[i].Text
		}
		switch {
		case textfile.IsAmong(flag, tl.excuses):
			return nil, false
		case textfile.IsAmong(flag, tl.dir):
			t.Dir = shell.Join(t.Dir, value)
		case textfile.IsAmong(flag, tl.all), textfile.IsAmong(flag, tl.filter) && (t.Filter != "" || strings.ContainsAny(value, "*!{[$") || strings.Contains(value, "...")):
			t.Filter = AnyPackage
		case textfile.IsAmong(flag, tl.filter):
			t.Filter = value
		case !hasValue && flag[0] != '-':
			operands = append(operands, words[i])
		}
	}
	return operands, true
}

// scriptOf returns the one operand of a package manager that names a script, if any does.
func scriptOf(t *Target, program string, operands []shell.Word) []shell.Word {
	if len(operands) == 0 {
		return nil
	}
	t.MayBeProgram = program != "npm"
	switch first := operands[0].Text; {
	case first == "run" || first == "run-script":
		t.MayBeProgram = program == "yarn" || program == "bun"
		return operands[1:min(len(operands), 2)]
	case program == "bun" && (first == "test" || first == "build"), textfile.IsAmong(first, builtIn), program == "npm" && first != "test" && first != "start":
		return nil
	default:
		t.IsImplicit = first != "test"
		return operands[:1]
	}
}
