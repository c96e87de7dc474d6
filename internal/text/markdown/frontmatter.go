package markdown

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

const maxFrontmatter = yamldoc.MaxSize

// keyLine is how a block of keys starts. Any other text after an opening --- follows a horizontal rule.
var keyLine = regexp.MustCompile(`^\s*(?:["']?[\pL\pN_$][^\s:,]*(?: [^\s:,]+){0,2}["']?\s*:(?:\s|$)|[\w-]+:[^/\s]|\{\s*(?:"|$))`)

// Frontmatter is the block of keys that opens a file.
type Frontmatter struct {
	// End is the offset after the closing line. It is 0 for a block that is never closed.
	End int
	// Close is the offset of the closing line.
	Close int

	text   []byte // from the opening line, so that line numbers are the file's
	toml   bool
	result lazy[parsedKeys]
}

type parsedKeys struct {
	keys  yamldoc.Value
	fault *yamldoc.SyntaxError
}

func findFrontmatter(text []byte) *Frontmatter {
	if len(text) == 0 || text[0] != '-' && text[0] != '+' {
		return nil
	}
	first, rest := cutLine(text)
	fence := string(bytes.TrimRight(first, " \t"))
	if fence != "---" && fence != "+++" {
		return nil
	}
	f := &Frontmatter{toml: fence == "+++"}
	hasKeys := f.toml
	for len(rest) > 0 && f.End == 0 {
		start := len(text) - len(rest)
		var line []byte
		line, rest = cutLine(rest)
		switch line = bytes.TrimRight(line, " \t"); {
		case string(line) == fence, string(line) == "..." && fence == "---" && hasKeys:
			f.Close, f.End, f.text = start, len(text)-len(rest), text[:start]
		case hasKeys, len(line) == 0, bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")):
		case startsWithPlainKey(line), keyLine.Match(line):
			hasKeys = true
		default:
			return nil
		}
	}
	if f.End == 0 {
		// Without a closing line, only a key right below the opening one shows that a block was meant.
		_, rest = cutLine(text)
		if second, _ := cutLine(rest); fence == "+++" || !keyLine.Match(second) {
			return nil
		}
		f.text = text[:min(len(text), maxFrontmatter)]
	}
	return f
}

// startsWithPlainKey spares keyLine the usual case.
func startsWithPlainKey(line []byte) bool {
	key, _, ok := bytes.Cut(line, []byte(": "))
	return ok && len(key) > 0 && !slices.ContainsFunc(key, func(c byte) bool { return !isLetter(c) })
}

func (f *Frontmatter) parsed() parsedKeys {
	return f.result.get(func() parsedKeys {
		if f.toml {
			return parsedKeys{keys: yamldoc.ParseFlat(f.text[:min(len(f.text), maxFrontmatter)])}
		}
		keys, fault := f.parse(f.text)
		return parsedKeys{keys, fault}
	})
}

func (f *Frontmatter) parse(text []byte) (yamldoc.Value, *yamldoc.SyntaxError) {
	fault := &yamldoc.SyntaxError{Line: 1, Column: 1}
	switch {
	case f.End == 0:
		fault.Cause = "no --- line closes it"
	case len(text) > maxFrontmatter:
		fault.Cause, fault.PastLimit, text = "it is larger than the limit of 1 MiB", true, text[:maxFrontmatter]
	default:
		value, err := yamldoc.Parse(text)
		switch {
		case err != nil:
			fault = err
		case value.IsMap() || value.IsEmpty():
			return value, nil
		default:
			fault.Line, fault.Cause = value.Line(), "it is not a map of keys; a colon needs a space after it"
		}
	}
	return yamldoc.ParseFlat(text), fault
}

// Keys returns the block's map. Those of a malformed block are read line by line. A nil block has none.
func (f *Frontmatter) Keys() yamldoc.Value {
	if f == nil {
		return yamldoc.Value{}
	}
	return f.parsed().keys
}

// Get returns the value at a path of keys.
func (f *Frontmatter) Get(keys ...string) yamldoc.Value { return f.Keys().Get(keys...) }

// Mentions reports whether a word occurs in the block. It lets a caller avoid parsing.
func (f *Frontmatter) Mentions(word string) bool {
	return f != nil && bytes.Contains(f.text, []byte(word))
}

// Fault returns why the block is not valid YAML, or nil. The lines of the lenient keys may hold anything.
func (f *Frontmatter) Fault(lenient ...string) *yamldoc.SyntaxError {
	if f == nil {
		return nil
	}
	fault := f.parsed().fault
	if fault == nil || len(lenient) == 0 {
		return fault
	}
	var text []byte
	inList := false // of lenient globs
	for line := range bytes.Lines(f.text) {
		if item := bytes.TrimLeft(line, " "); inList && bytes.HasPrefix(item, []byte("- ")) {
			text = append(append(text, line[:len(line)-len(item)]...), "- x\n"...)
			continue
		}
		key, value, _ := bytes.Cut(line, []byte(":"))
		inList = string(key) == "globs" && slices.Contains(lenient, "globs") && len(bytes.TrimSpace(value)) == 0
		if value = bytes.TrimSpace(value); slices.Contains(lenient, string(key)) && len(bytes.Trim(value, "|>+-")) > 0 {
			line = []byte(string(key) + ": x\n")
		}
		text = append(text, line...)
	}
	_, fault = f.parse(text)
	return fault
}

// cutLine splits off the first line, without its line end.
func cutLine(text []byte) (line, rest []byte) {
	const window = 4096 // keeps the search for LF linear in a file that has only CR
	head := text[:min(len(text), window)]
	end := bytes.IndexByte(head, '\n')
	if end < 0 || bytes.IndexByte(head[:end], '\r') >= 0 {
		end = bytes.IndexAny(text, "\r\n")
	}
	if end < 0 {
		return text, nil
	}
	if bytes.HasPrefix(text[end:], []byte("\r\n")) {
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}
