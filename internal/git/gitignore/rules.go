// Package gitignore decides what git ignores. go-git's matcher is not used because it differs from git
// on negated classes, re-included folders and "**".
package gitignore

import "strings"

// Rules are the patterns in force in one folder. A nil *Rules ignores nothing.
type Rules struct {
	outer    *Rules
	prefix   string // the ignore file's folder with a final slash; empty at the root
	patterns []pattern
}

// With adds the ignore file of dir, a folder relative to the repository root. Its patterns win over r's.
func (r *Rules) With(dir string, text []byte) *Rules {
	patterns := parse(text)
	if len(patterns) == 0 {
		return r
	}
	prefix := dir + "/"
	if dir == "." {
		prefix = ""
	}
	return &Rules{outer: r, prefix: prefix, patterns: patterns}
}

// Under adds the rules of one file, which were made from nil, below r.
func (r *Rules) Under(own *Rules) *Rules {
	if own == nil {
		return r
	}
	return &Rules{outer: r, prefix: own.prefix, patterns: own.patterns}
}

// Ignores tests one entry of the folder, given by its path from the repository root.
// Whether the folder itself is ignored is for the caller to know.
func (r *Rules) Ignores(path string, isDir bool) bool {
	name := path[strings.LastIndexByte(path, '/')+1:]
	for ; r != nil; r = r.outer {
		rel := strings.TrimPrefix(path, r.prefix)
		for i := len(r.patterns) - 1; i >= 0; i-- {
			if r.patterns[i].matches(rel, name, isDir) {
				return !r.patterns[i].negated
			}
		}
	}
	return false
}
