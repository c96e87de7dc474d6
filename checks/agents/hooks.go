package agents

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// commandKeys hold a command: for any system, or for one. Those of windowsKeys run nothing by its mode.
const (
	commandKeys hosts.Words = "command bash linux osx " + windowsKeys
	windowsKeys hosts.Words = "powershell windows"
)

// program is a file that a hook, a status line or a server runs.
type program struct {
	settings settingsFile
	// owner is the hook or server, and command its field.
	owner, command yamldoc.Value
	call           shell.Call
	written        string
	// isDirect is set where no interpreter runs it.
	isDirect, isServer bool
}

// programs walks the settings for commands, past the fields that may hold secrets.
func (settings settingsFile) programs(v yamldoc.Value, isServer bool) (found []program) {
	if v.IsList() {
		for _, item := range v.Items() {
			found = append(found, settings.programs(item, isServer)...)
		}
	}
	for key, field := range v.Fields() {
		switch {
		case key == "env" || key == "headers" || v.Get("disabled").IsTrue() || v.Get("enabled").Text() == "false":
		case commandKeys.Has(key) && field.Text() != "":
			found = append(found, settings.programsOf(key, field, v, isServer)...)
		default:
			found = append(found, settings.programs(field, isServer || serverKeys.Has(key) || key == "lspServers")...)
		}
	}
	return found
}

// programsOf reads one command. Its args, if it has any, are words already.
func (settings settingsFile) programsOf(key string, command, owner yamldoc.Value, isServer bool) (found []program) {
	script := shell.Parse(command.Text())
	for i, call := range script.Calls {
		for _, arg := range owner.Get("args").Texts() {
			if i == len(script.Calls)-1 {
				call.Words = append(call.Words, shell.Word{Text: strings.ReplaceAll(arg, `\`, "/")})
			}
		}
		word, isFile := call.Program()
		written := word.Text
		if !isFile || slices.Contains(script.Tested, written) || slices.Contains(script.Tested, path.Dir(written)) || strings.Contains(command.Text(), "Test-Path") {
			continue
		}
		// A server's other arguments may be secrets, and those may have a slash.
		if isFirst := word == call.Words[0]; !isServer || isFirst || filetype.IsCode(written) {
			found = append(found, program{settings, owner, command, call, written, isFirst && !windowsKeys.Has(key), isServer})
		}
	}
	return found
}

var (
	leadingVariable  = regexp.MustCompile(`^\$(?:\{?(\w+)(?::-[^}]*)?\}?|\(git rev-parse --show-toplevel[^)]*\))(?:/|$)`)
	projectVariables = hosts.Union(func(h *hosts.Host) hosts.Words { return h.ProjectVariables })
	pluginVariables  = hosts.Union(func(h *hosts.Host) hosts.Words { return h.PluginVariables })
)

// fromRoot returns the program's path from the settings' root, and whether a variable says that it starts there.
// The path is empty if it cannot be told, or is one of the user's project.
func (p program) fromRoot() (name string, isAnchored bool) {
	settings := p.settings
	name = p.written
	for _, dir := range []string{p.call.Dir, p.owner.Get("cwd").Text()} {
		if dir != "" && dir != "." && shell.IsRelative(name) {
			name = dir + "/" + name
		}
	}
	if m := leadingVariable.FindStringSubmatch(name); m != nil {
		isAlsoProject := !settings.InPlugin || settings.file.Name == ".mcp.json" && settings.root.Path == "."
		name, isAnchored = name[len(m[0]):], true
		isRoot := settings.InPlugin && pluginVariables.Has(m[1]) || isAlsoProject && (projectVariables.Has(m[1]) || m[1] == "" && settings.root.Parent == nil)
		if !isRoot {
			return "", false
		}
	}
	if strings.ContainsAny(name, "$%~*{<>:`(") || path.IsAbs(name) {
		return "", false
	}
	return name, isAnchored
}

// judgePrograms returns those that are missing, and reports those that are there and cannot run.
func judgePrograms(pass *checks.Pass, settings settingsFile) (dead []deadRef) {
	if settings.Format == hosts.Marketplace {
		return nil
	}
	s := pass.Workspace
	for _, p := range settings.programs(settings.value, settings.IsOnlyServers || settings.Format == hosts.LanguageServers || settings.InPlugin && settings.Servers != "") {
		name, isAnchored := p.fromRoot()
		if name == "" {
			continue
		}
		l := settings.pathIn(append([]yamldoc.Value{p.command}, p.owner.Get("args").Items()...), p.written, settings.root, name)
		d := newDeadRef(l, p.written, "runs "+p.written)
		d.finding.Line = p.command.Line()
		switch {
		case settings.InPlugin && !isAnchored && !settings.host.RunsInPlugin:
			if l.State == refs.Found && !p.isServer && settings.host == hosts.Claude && settings.isClaudes() {
				d.finding.Message += ", but a plugin's hook starts in its user's project; write ${CLAUDE_PLUGIN_ROOT}/" + path.Clean(name)
				pass.Report(d.finding)
			}
		case l.State == refs.Found && p.isDirect && s.InGit() && l.To.IsRegular() && !l.To.IsExecutable() && !isForWindows(name):
			d.finding.Message += ", which git does not mark as executable; run git update-index --chmod=+x on it"
			pass.Report(d.finding)
		case l.State != refs.Missing, isInstalledByUser(l.Path), lacksOnlyExtension(s, p.call, l.Path):
		case !isAnchored && settings.file.Parent.Lookup(name) != nil: // some hosts also start from the file's own folder
		default:
			if p.call.IsForgiven {
				d.finding.Lower(checks.Warn, checks.Unproven)
				d.ifUnproven = "; the command hides that"
			}
			dead = append(dead, d)
		}
	}
	return dead
}

// isClaudes reports whether a file's hooks have the form that only Claude Code and its like read.
func (settings settingsFile) isClaudes() bool {
	return !settings.isShared || !settings.value.Get("version").Exists()
}

func isForWindows(name string) bool { return hosts.Words(".ps1 .bat .exe").Has(path.Ext(name)) }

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
