package gitignore

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line of an ignore file.
type pattern struct {
	segments []segment
	negated  bool
	dirOnly  bool
	anchored bool // matches the path below the ignore file's folder, not only the last name
}

func parse(text []byte) []pattern {
	var patterns []pattern
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		line = trimSpaces(strings.TrimRight(line, "\r\n"))
		if line == "" || line[0] == '#' {
			continue
		}
		var p pattern
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.dirOnly = strings.CutSuffix(line, "/")
		p.anchored = strings.Contains(line, "/")
		for glob := range strings.SplitSeq(strings.TrimPrefix(line, "/"), "/") {
			p.segments = append(p.segments, newSegment(translator.Replace(glob)))
		}
		patterns = append(patterns, p)
	}
	return patterns
}

// trimSpaces drops trailing spaces, except one that a backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if len(trimmed) < len(line) && strings.HasSuffix(trimmed, `\`) {
		return trimmed + " "
	}
	return trimmed
}

// translator rewrites what git and doublestar read differently: braces and POSIX classes.
var translator = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
	"[:digit:]", "0-9", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9", "[:upper:]", "A-Z",
	"[:lower:]", "a-z", "[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t", "[:blank:]", " \t")

// matches tests a path relative to the ignore file's folder, whose last name is name.
func (p pattern) matches(rel, name string, isDir bool) bool {
	if p.dirOnly && !isDir {
		return false
	}
	if !p.anchored {
		return p.segments[0].matches(name)
	}
	if first, _, _ := strings.Cut(rel, "/"); !p.segments[0].matches(first) {
		return false
	}
	return matchPath(p.segments, strings.Split(rel, "/"))
}

// matchPath backtracks only to the latest "**", which keeps it quadratic at worst.
func matchPath(segments []segment, names []string) bool {
	s, n, starS, starN := 0, 0, -1, 0
	for n < len(names) {
		switch {
		case s < len(segments) && segments[s].glob == "**":
			if s == len(segments)-1 {
				return true
			}
			starS, starN = s, n
			s++
		case s < len(segments) && segments[s].matches(names[n]):
			s++
			n++
		case starS >= 0:
			starN++
			s, n = starS+1, starN
		default:
			return false
		}
	}
	return s == len(segments)
}

// segment is the part of a pattern for one name. Most names fail on its literal start or ending.
type segment struct{ glob, start, ending string }

func newSegment(glob string) segment {
	return segment{glob, glob[:strings.IndexAny(glob+"*", `*?[\`)], glob[strings.LastIndexAny(glob, `*?]\`)+1:]}
}

func (s segment) matches(name string) bool {
	if len(s.ending) == len(s.glob) {
		return s.glob == name
	}
	return strings.HasSuffix(name, s.ending) && strings.HasPrefix(name, s.start) && doublestar.MatchUnvalidated(s.glob, name)
}
