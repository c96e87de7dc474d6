package agents

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var rootVariable = regexp.MustCompile(`^\$\{?(CLAUDE_PLUGIN_ROOT|CLAUDE_PROJECT_DIR)(?::-[^}]*)?\}?/`)

// deadHooks walks the settings for commands: hooks, a status line, or a plugin's servers.
func deadHooks(s *workspace.Snapshot, settings settingsFile, v yamldoc.Value) (dead []deadRef) {
	if v.IsList() {
		for _, item := range v.Items() {
			dead = append(dead, deadHooks(s, settings, item)...)
		}
	}
	for key, field := range v.Fields() {
		if key != "command" && key != "bash" && key != "powershell" || field.Text() == "" {
			dead = append(dead, deadHooks(s, settings, field)...)
			continue
		}
		dead = append(dead, deadPrograms(s, settings, field, v)...)
	}
	return dead
}

// deadPrograms reads the command of a hook or server. Its args, if it has any, are words already.
func deadPrograms(s *workspace.Snapshot, settings settingsFile, command, hook yamldoc.Value) (dead []deadRef) {
	script := shell.Parse(command.Text())
	for i, call := range script.Calls {
		for _, arg := range hook.Get("args").Texts() {
			if i == len(script.Calls)-1 && arg != "" {
				call.Words = append(call.Words, shell.Word{Text: strings.ReplaceAll(arg, `\`, "/")})
			}
		}
		program, isFile := call.Program()
		written := program.Text
		if !isFile || slices.Contains(script.Tested, written) || slices.Contains(script.Tested, path.Dir(written)) || strings.Contains(command.Text(), "Test-Path") {
			continue
		}
		rest, ok := settings.fromRoot(written, shell.Join(hook.Get("cwd").Text(), settings.folderOf(call)))
		l := settings.pathIn(append([]yamldoc.Value{command}, hook.Get("args").Items()...), written, settings.root, rest)
		if !ok || l.State != refs.Missing || isInstalledByUser(l.Path) || lacksOnlyExtension(s, call, l.Path) {
			continue
		}
		d := newDeadRef(l, written, "runs "+written)
		if d.finding.Line = command.Line(); call.IsForgiven {
			d.finding.Lower(checks.Warn, checks.Unproven)
			d.ifUnproven = "; the command hides that"
		}
		dead = append(dead, d)
	}
	return dead
}

// folderOf spells a call's folder from the project's root, where that is known.
func (settings settingsFile) folderOf(call shell.Call) string {
	dir := call.Dir + "/"
	if rest, ok := strings.CutPrefix(dir, "$(git rev-parse --show-toplevel)/"); ok && settings.root.Parent == nil {
		return path.Clean(rest)
	}
	if m := rootVariable.FindStringSubmatch(dir); m != nil && m[1] == "CLAUDE_PROJECT_DIR" {
		return path.Clean(dir[len(m[0]):])
	}
	return call.Dir
}

// lacksOnlyExtension reports whether the interpreter would add the one that the file has.
func lacksOnlyExtension(s *workspace.Snapshot, call shell.Call, name string) bool {
	return slices.ContainsFunc(call.Words, func(w shell.Word) bool {
		return w.Text == "node" && s.Lookup(name+".js") != nil || (w.Text == "bun" || w.Text == "tsx") && s.Lookup(name+".ts") != nil
	})
}

func isInstalledByUser(name string) bool {
	return strings.Contains(name, "vendor/bin/") || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == ".git" || part == "node_modules" || part == ".venv" || part == "venv"
	})
}

// fromRoot returns a program's path from the settings' root. It knows a plugin's paths only
// through its variable: its commands run in the user's project.
func (settings settingsFile) fromRoot(written, cwd string) (string, bool) {
	rest := rootVariable.ReplaceAllString(written, "")
	switch {
	case strings.ContainsAny(rest+cwd, "$%~*{<>:`(") || path.IsAbs(rest) || path.IsAbs(cwd) || settings.file.Name == "marketplace.json":
		return "", false
	case rest != written:
		return rest, strings.Contains(written, "PLUGIN") == settings.plugin
	}
	// Some hosts also start from the file's own folder.
	isBeside := settings.file.Parent.Lookup(rest) != nil
	if cwd != "." {
		rest = path.Join(cwd, rest)
	}
	return rest, !settings.plugin && !isBeside
}
