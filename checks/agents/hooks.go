package agents

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	rootVariable = regexp.MustCompile(`^\$\{?(CLAUDE_PLUGIN_ROOT|CLAUDE_PROJECT_DIR)(?::-[^}]*)?\}?/`)
	// toProjectRoot starts a command by going where its paths start anyway.
	toProjectRoot = regexp.MustCompile(`^cd +"?\$\{?CLAUDE_PROJECT_DIR(?::-\.)?\}?"? *(?:&&|;)`)
	toGitRoot     = regexp.MustCompile(`^cd +"?\$\(git rev-parse --show-toplevel\)"? *(?:&&|;)`)
	// guardedCommand looks before it runs, or runs somewhere else.
	guardedCommand = regexp.MustCompile(`\[ +!? *-[efxrs] |\btest +-[efxrs] |Test-Path|(?:^|[;&(\n]|\bthen|\bdo|\belse) *(?:cd|pushd|env -C) |\b(?:uv|bun|run) --(?:directory|cwd)[ =]`)
	// notCommands starts a here-document, or the patterns of a case.
	notCommands = regexp.MustCompile(`\s<<[^<]|(?:^|[;&\n]) *case `)
	// shellSyntax is in a word that is no plain path.
	shellSyntax = regexp.MustCompile("[()<>`]|^[@#]| [-/]")
	// simpleCommand runs up to a separator that stands outside quotes.
	simpleCommand = regexp.MustCompile(`(?:"(?:\\"|[^"])*"|'[^']*'|\\[|;&\n]|[^;|&\n])+`)
)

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
		command := strings.Join(append([]string{field.Text()}, v.Get("args").Texts()...), " ")
		inRoot := toProjectRoot.ReplaceAllString(command, "")
		if settings.root == s.Root() {
			inRoot = toGitRoot.ReplaceAllString(inRoot, "")
		}
		for _, written := range programsIn(inRoot) {
			rest, ok := settings.fromRoot(written, v.Get("cwd").Text())
			l := settings.pathIn(append([]yamldoc.Value{field}, v.Get("args").Items()...), written, settings.root, rest)
			if !ok || l.State != refs.Missing || isInstalledByUser(l.Path) || needsNoFile(s, command, written, l.Path) {
				continue
			}
			d := newDeadRef(l, written, "runs "+written)
			d.finding.Line = field.Line()
			if _, after, _ := strings.Cut(command, path.Base(written)); failureIgnored.MatchString(after) {
				d.finding.Lower(checks.Warn, checks.Unproven)
				d.ifUnproven = "; the command hides that"
			}
			dead = append(dead, d)
		}
	}
	return dead
}

// failureIgnored follows a program whose failure is of no account.
var failureIgnored = regexp.MustCompile(`^[^;\n]*(?:\|\||;) *(?:true\b|exit 0\b|:(?:$|[\s;)]))`)

func isInstalledByUser(name string) bool {
	return strings.Contains(name, "vendor/bin/") || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part == ".git" || part == "node_modules" || part == ".venv" || part == "venv"
	})
}

// needsNoFile reports whether the command tests for the program or its folder, or leaves its extension to the interpreter.
func needsNoFile(s *workspace.Snapshot, command, written, name string) bool {
	return strings.Contains(command, "-d "+path.Dir(written)+" ") || strings.Contains(command, "command -v "+written) ||
		strings.Contains(command, "node "+written) && s.Lookup(name+".js") != nil ||
		(strings.Contains(command, "bun ") || strings.Contains(command, "tsx ")) && s.Lookup(name+".ts") != nil
}

// programsIn returns the files that a shell command runs, directly or through an interpreter.
func programsIn(command string) []string {
	if guardedCommand.MatchString(command) {
		return nil
	}
	if at := notCommands.FindStringIndex(command); at != nil {
		command = command[:at[0]]
	}
	var programs []string
	for _, simple := range simpleCommand.FindAllString(command, -1) {
		if program := programOf(shellWords(simple)); program != "" {
			programs = append(programs, program)
		}
	}
	return programs
}

func programOf(words []string) string {
	runner := "" // the last interpreter, whose flags follow
	for i, word := range words {
		switch {
		case takesCode(runner, word), shellSyntax.MatchString(word):
			return ""
		case isInterpreter(word):
			runner = path.Base(word)
		case word[0] == '-', strings.Contains(word, "="):
		case !isShell(runner) && i > 0 && slices.Contains([]string{"-r", "--require", "--import", "--loader", "--with", "--project", "--tsconfig", "--config", "--env-file"}, words[i-1]):
		case runner == "npx" && !isScript(word) && !strings.ContainsAny(word[:1], ".$"): // a package, or owner/repository
			return ""
		case strings.Contains(word, "/"), isScript(word) && i > 0:
			return word
		default:
			return ""
		}
	}
	return ""
}

func isShell(name string) bool { return name == "bash" || name == "sh" || name == "zsh" }

// takesCode reports whether a flag makes an interpreter run the code or module that follows.
func takesCode(runner, flag string) bool {
	if isShell(runner) {
		return flag[0] == '-' && !strings.HasPrefix(flag, "--") && strings.Contains(flag, "c")
	}
	return slices.Contains([]string{"-c", "-e", "-m", "-p", "--eval", "--print", "-command"}, strings.ToLower(flag))
}

var shellWord = regexp.MustCompile(`(?:"(?:\\"|[^"])*"|'[^']*'|[^\s"'])+`)

func shellWords(command string) []string {
	var words []string
	for _, word := range shellWord.FindAllString(command, -1) {
		if word = strings.NewReplacer(`"`, "", "'", "", `\`, "/").Replace(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}

func isInterpreter(word string) bool {
	return slices.Contains([]string{
		"bash", "sh", "zsh", "node", "bun", "deno", "python", "python3", "ruby", "perl", "pwsh", "powershell", "tsx", "npx", "uv", "run", "env", "exec", "source",
	}, path.Base(word))
}

func isScript(name string) bool {
	return slices.Contains([]string{".sh", ".js", ".cjs", ".mjs", ".ts", ".py", ".rb", ".ps1"}, path.Ext(name))
}

// fromRoot returns a program's path from the settings' root. It knows a plugin's paths only
// through its variable: its commands run in the user's project.
func (settings settingsFile) fromRoot(written, cwd string) (string, bool) {
	rest := rootVariable.ReplaceAllString(written, "")
	switch {
	case strings.ContainsAny(rest+cwd, "$%~*{<>:") || path.IsAbs(rest) || path.IsAbs(cwd) || settings.file.Name == "marketplace.json":
		return "", false
	case rest != written:
		return rest, strings.Contains(written, "PLUGIN") == settings.plugin
	}
	// Some hosts also start from the file's own folder.
	isBeside := settings.file.Parent.Lookup(rest) != nil
	if cwd != "" {
		rest = path.Join(cwd, rest)
	}
	return rest, !settings.plugin && !isBeside
}
