package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// sift records a paragraph, and empties it when inline parsing could find nothing in it. Most paragraphs
// and tables are of that kind.
func (r *reading) sift(p *ast.Paragraph, reader text.Reader) {
	at := extent(p.Source())
	r.prose = append(r.prose, r.shift(at))
	source := r.source[at.Start:at.End]
	next, _ := reader.PeekLine()
	next = bytes.TrimSpace(next)
	mayBeHeading := len(next) > 0 && len(bytes.Trim(next, "=-")) == 0
	if !mayBeHeading && (r.goal == layout || r.goal == references && r.hasNothing(source)) {
		p.SetSource(nil)
		return
	}
	r.limitCells(p.Source())
}

// hasNothing reports whether inline parsing would find no reference, anchor or comment in some text.
func (r *reading) hasNothing(source []byte) bool {
	return !mayHoldRef(source) && !mayHoldHTML(source) && (!r.definesRefs || bytes.IndexByte(source, '[') < 0)
}

// mayHoldRef is false only for text that certainly has no reference, apart from uses of definitions.
func mayHoldRef(source []byte) bool {
	for rest := source; ; {
		i := bytes.IndexByte(rest, ']')
		if i < 0 || i+1 == len(rest) {
			break
		}
		rest = rest[i+1:]
		if rest[0] == ']' || rest[0] == '(' && !startsExternal(rest[1:]) {
			return true
		}
	}
	if bytes.Contains(source, []byte("{{")) && (bytes.Contains(source, []byte("cite:")) || bytes.Contains(source, []byte("include:"))) {
		return true
	}
	return hasTag(source, linkAttributes)
}

// mayDefineRef is false only for text that certainly has no definition with a local destination.
func mayDefineRef(source []byte) bool {
	for rest := source; ; {
		i := bytes.IndexByte(rest, ']')
		if i < 0 || i+1 == len(rest) {
			return false
		}
		if rest = rest[i+1:]; rest[0] == ':' && !startsExternal(rest[1:]) {
			return true
		}
	}
}

// mayHoldHTML is false only for text that certainly has no comment, heading tag, id or name.
func mayHoldHTML(source []byte) bool {
	if bytes.IndexByte(source, '<') < 0 {
		return false
	}
	lastEquals := bytes.LastIndexByte(source, '=')
	for rest := source; ; {
		i := bytes.IndexByte(rest, '<')
		if i < 0 || i+1 == len(rest) {
			return false
		}
		if rest = rest[i+1:]; rest[0] == '!' || opensHeading(rest) || isLetter(rest[0]) && lastEquals >= len(source)-len(rest) {
			return true
		}
	}
}

// hasTag reports whether an opening tag occurs for which attributes names something.
func hasTag(source []byte, attributes func(tag string) []string) bool {
	const longestTag = len("source")
	for rest := source; ; {
		i := bytes.IndexByte(rest, '<')
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
		n := 0
		for n < len(rest) && n <= longestTag && isLetter(rest[n]) {
			n++
		}
		if n > 0 && attributes(strings.ToLower(string(rest[:n]))) != nil {
			return true
		}
	}
}

func startsExternal(destination []byte) bool {
	const longestScheme = 32
	destination = bytes.TrimLeft(destination[:min(len(destination), longestScheme)], " \t<")
	return isExternal(destination)
}

// isExternal reports whether a destination has a scheme or a host. A drive letter and file: name no other place.
func isExternal[T string | []byte](target T) bool {
	if len(target) > 1 && target[0] == '/' && target[1] == '/' {
		return true
	}
	for i := range len(target) {
		c := target[i]
		if c == ':' {
			return i > 0 && !IsOnMachine(string(target[:min(len(target), len("file:///"))]))
		}
		if !isLetter(c) && (i == 0 || !isDigit(c) && c != '+' && c != '-' && c != '.') {
			break
		}
	}
	return false
}

// IsOnMachine reports whether a path starts as file:/// or C:\ does, or as an editor writes the latter in a link.
func IsOnMachine(name string) bool {
	drive := strings.TrimPrefix(name, "/")
	return strings.HasPrefix(name, "file:///") || len(drive) > 2 && isLetter(drive[0]) && drive[1] == ':' && (drive[2] == '/' || drive[2] == '\\') && !strings.HasPrefix(drive[2:], "//")
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// mayDefine is false only for text that certainly has no definition of a link or a footnote.
func mayDefine(source []byte) bool {
	for offset := 0; ; {
		i := bytes.Index(source[offset:], []byte("]:"))
		if i < 0 {
			return false
		}
		// A label has no bracket of its own, unless it is escaped.
		if before := source[:offset+i]; !bytes.HasSuffix(before, []byte("]")) || bytes.HasSuffix(before, []byte(`\]`)) {
			return true
		}
		offset += i + len("]:")
	}
}
