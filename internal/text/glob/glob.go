// Package glob matches paths against the patterns that repositories contain, at a bounded cost.
package glob

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// MaxExpansion is how many patterns the braces of one glob may stand for. It is also Claude Code's limit.
const MaxExpansion = 1000

// ErrTooMany is returned for a glob past MaxExpansion.
var ErrTooMany = fmt.Errorf("its braces expand to more than the limit of %d patterns", MaxExpansion)

// Glob is a pattern with *, **, ?, [classes] and {alternatives}.
type Glob struct{ patterns []plain }

// plain is a pattern without braces. Most paths lack its literal ending, or its longest literal part, which is far
// cheaper to test.
type plain struct{ pattern, ending, part string }

func newPlain(pattern string) plain {
	p := plain{pattern: pattern, ending: pattern[strings.LastIndexAny(pattern, `*?]\/`)+1:]}
	beforeClass := pattern[:strings.IndexAny(pattern+"[", `[\`)]
	for part := range strings.FieldsFuncSeq(beforeClass, func(r rune) bool { return r == '*' || r == '?' || r == '/' }) {
		if len(part) > len(p.part) {
			p.part = part
		}
	}
	return p
}

// Compile checks a pattern. A leading "./" or "/" means nothing.
func Compile(pattern string) (Glob, error) {
	pattern = strings.TrimPrefix(strings.TrimPrefix(norm.NFC.String(pattern), "./"), "/")
	if pattern == "" || !doublestar.ValidatePattern(pattern) {
		return Glob{}, errors.New("it is not a valid glob")
	}
	var g Glob
	for pending := []string{pattern}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		open, end := outerBraces(next)
		if open < 0 {
			g.patterns = append(g.patterns, newPlain(next))
			continue
		}
		for _, choice := range splitOutsideBraces(next[open+1 : end]) {
			pending = append(pending, next[:open]+choice+next[end+1:])
		}
		if len(pending)+len(g.patterns) > MaxExpansion {
			return Glob{}, ErrTooMany
		}
	}
	return g, nil
}

// Len returns how many patterns the glob stands for.
func (g Glob) Len() int { return len(g.patterns) }

// Match reports whether the whole path matches.
func (g Glob) Match(path string) bool {
	path = norm.NFC.String(path)
	for _, p := range g.patterns {
		if strings.HasSuffix(path, p.ending) && strings.Contains(path, p.part) && doublestar.MatchUnvalidated(p.pattern, path) {
			return true
		}
	}
	return false
}

// Covers reports whether the path or a folder above it matches.
func (g Glob) Covers(path string) bool {
	for !g.Match(path) {
		end := strings.LastIndexByte(path, '/')
		if end < 0 {
			return false
		}
		path = path[:end]
	}
	return true
}

// Split separates a list of globs at the commas outside braces, and trims each.
func Split(list string) []string {
	var globs []string
	for _, part := range splitOutsideBraces(list) {
		if part = strings.Trim(part, ` "'`); part != "" {
			globs = append(globs, part)
		}
	}
	return globs
}

func splitOutsideBraces(text string) []string {
	var parts []string
	depth, start := 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth = max(depth-1, 0)
		case ',':
			if depth == 0 {
				parts, start = append(parts, text[start:i]), i+1
			}
		}
	}
	return append(parts, text[start:])
}

func outerBraces(pattern string) (open, end int) {
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '{':
			if depth++; depth == 1 {
				open = i
			}
		case '}':
			if depth == 1 {
				return open, i
			}
			depth = max(depth-1, 0)
		}
	}
	return -1, -1
}
