package shell

import (
	"path"
	"slices"
	"strings"
)

// Program returns the file that a call runs, directly or through an interpreter. It is false for a program on the PATH.
func (c Call) Program() (Word, bool) {
	runner := "" // the last interpreter, whose flags follow
	for i, w := range c.Words {
		switch word := w.Text; {
		case takesCode(runner, word), word[0] == '@', i == 0 && word[0] == '-', isElsewhere(runner, word):
			return Word{}, false
		case isInterpreter(word):
			runner = path.Base(word)
		case word[0] == '-', strings.Contains(word, "="), i > 0 && takesValue(runner, c.Words[i-1].Text):
		case runner == "npx" && !isScript(word) && !strings.ContainsAny(word[:1], ".$"): // a package, or owner/repository
			return Word{}, false
		default:
			return w, strings.Contains(word, "/") || isScript(word) && i > 0
		}
	}
	return Word{}, false
}

func isShell(name string) bool { return name == "bash" || name == "sh" || name == "zsh" }

// takesCode reports whether a flag makes an interpreter run the code or module that follows.
func takesCode(runner, flag string) bool {
	if isShell(runner) {
		return flag[0] == '-' && !strings.HasPrefix(flag, "--") && strings.Contains(flag, "c")
	}
	return slices.Contains([]string{"-c", "-e", "-m", "-p", "--eval", "--print", "-command"}, strings.ToLower(flag))
}

// isElsewhere reports whether a flag makes an interpreter start in another folder.
func isElsewhere(runner, flag string) bool {
	name, _, _ := strings.Cut(flag, "=")
	return name == "--directory" || name == "--cwd" || name == "-C" && runner == "env"
}

func takesValue(runner, flag string) bool {
	return !isShell(runner) && slices.Contains([]string{"-r", "--require", "--import", "--loader", "--with", "--project", "--tsconfig", "--config", "--env-file"}, flag)
}

func isInterpreter(word string) bool {
	return slices.Contains([]string{
		"bash", "sh", "zsh", "node", "bun", "deno", "python", "python3", "ruby", "perl", "pwsh", "powershell", "tsx", "npx", "uv", "run", "env", "exec", "source", ".", "sudo",
	}, path.Base(word))
}

func isScript(name string) bool {
	return slices.Contains([]string{".sh", ".js", ".cjs", ".mjs", ".ts", ".py", ".rb", ".ps1"}, path.Ext(name))
}
