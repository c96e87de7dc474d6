package drift

import (
	"bytes"
	"regexp"
	"strings"
)

// A name that the source only used may be a dependency's, and still right. These forms of a line, with § for the name,
// are how most languages bring in one of their own.
var (
	declaration = regexp.MustCompile(strings.Join([]string{
		`\b(?:func(?: \([^)]*\))?|def|defp|fn|fun|function\*?|class|type|interface|struct|enum|trait|record|module|message|rpc|macro_rules!|#define) +(?:self\.)?§`,
		`^(?:(?:export )?(?:const|let|var)|\s*(?:export|pub\S*|public|protected|private|static) [^=(.{:]*?) ?§`,
		`^\s*(?:(?:async|get|readonly) )*§(?:<.*>)?\(.*\)(?::.*)? *\{$`, // a method
		`^§(?:\(\)| *[:=])`,                       // a function of the shell, or a module's variable
		`^\s+§\??: [A-Za-z][^,]*(?:;| = .*[^,])$`, // a field with a type
		`^\t§ +(?:[\w.]+ +)?= |^\t§ +[*\[A-Za-z]\S*(?: +[\x60/].*)?$|^\t§\(.*\) \S`, // in Go: a constant, a field, an interface's method
		`\b(?:json|yaml|toml|mapstructure):"§[",]|\brename = "§"`,
		`^\s*(?:(?:export |pub )?const )?[A-Z]\w*(?:[ :]+[\w&]+)? *= "§"`, // the value of a constant
	}, "|"))
	flagDeclaration = regexp.MustCompile(`(?i)(?:flag|option|argument|long|\b(?:bool|string|int|duration)\w*\().*["'](?:-\w, )?(?:--)?§["' ]|^\s*["']--§["'](?:, ["']-\w["'])?,$|^\s*(?:-\w ?\| ?)?--§[)|=]|\bcase ["']--§`)
	// variableUse is enough for the environment, which is read and not declared.
	variableUse = regexp.MustCompile(`(?i)env\w*\W{1,3}(?:(?:get|var|fetch)\w*\W{1,3})?§|\$\{§:?-|\benv\w* ?[:=] ?["']§`)
)

// declares reports whether the word at an offset is declared on its line.
func declares(text []byte, offset int, word string) bool {
	lead := leadOf(text, offset)
	rest, _, _ := bytes.Cut(text[offset+len(word):min(len(text), offset+len(word)+lineReach)], []byte("\n"))
	line := string(lead) + "§" + string(bytes.TrimRight(rest, " \r"))
	switch {
	case isComment(lead):
		return false
	case strings.Contains(word, "-"):
		return flagDeclaration.MatchString(line) || declaration.MatchString(line)
	}
	return declaration.MatchString(line) || word == strings.ToUpper(word) && variableUse.MatchString(line)
}

func declaresAnywhere(text []byte, word string) bool {
	for offset := 0; ; offset += len(word) {
		i := bytes.Index(text[offset:], []byte(word))
		if i < 0 {
			return false
		}
		if offset += i; declares(text, offset, word) {
			return true
		}
	}
}

// lineReach is how much of a line is read on each side of a word.
const lineReach = 160

func leadOf(text []byte, offset int) []byte {
	lead := text[max(offset-lineReach, 0):offset]
	return lead[bytes.LastIndexByte(lead, '\n')+1:]
}

func isComment(lead []byte) bool {
	lead = bytes.TrimLeft(lead, " \t")
	return bytes.HasPrefix(lead, []byte("//")) || bytes.HasPrefix(lead, []byte("# ")) || bytes.HasPrefix(lead, []byte("* "))
}
