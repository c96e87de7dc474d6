// Package config reads .dreamcheck.yml. A pull request can edit that file, so nothing in it
// names a path outside the checked folder, and nothing in it moves the gate.
package config

import (
	"regexp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/text/glob"
)

// FileNames are where the configuration is looked for, in the checked folder.
func FileNames() []string { return []string{".dreamcheck.yml", ".dreamcheck.yaml"} }

// Level is a check's setting: a severity's name, or Off. The empty level leaves the check as it is.
type Level string

// Off turns a check off.
const Off Level = "off"

// Config is a repository's settings. The zero value is the defaults.
type Config struct {
	// Thresholds holds the values that were set, by name.
	Thresholds map[string]int
	Required   []RequiredKeys
	CrossRefs  []CrossRef
	Indexes    []Index
	// Rituals overrides whether the workspace counts as keeping rituals.
	Rituals *bool
	// Repository is spelled host/owner/name, and Site is an address. They and DefaultBranch may be empty.
	Repository, DefaultBranch, Site string

	exclude   Paths
	levels    map[string]Level // by check id
	overrides []override
	roles     []declaredRole
}

// Paths is a list of globs. One that names a folder covers all below it.
type Paths []glob.Glob

// Covers reports whether any glob covers the path.
func (p Paths) Covers(path string) bool {
	return slices.ContainsFunc(p, func(g glob.Glob) bool { return g.Covers(path) })
}

type override struct {
	paths  Paths
	levels map[string]Level
}

type declaredRole struct {
	name  string
	paths Paths
}

// RequiredKeys names the frontmatter keys of a kind of file, or of the files at Paths.
type RequiredKeys struct {
	Kind  string
	Paths Paths
	// Keys may have dots for nesting, and alternatives joined by "|".
	Keys []string
}

// CrossRef demands that each document whose text matches is referred to from a file or folder.
type CrossRef struct {
	Match *regexp.Regexp
	// Paths limits the rule. Empty means every document.
	Paths Paths
	From  string
}

// Index is a Markdown file that must list the documents at Covers, or in its own folder if that is empty.
type Index struct {
	File   string
	Covers Paths
}

// Level returns a check's setting for a path. An empty path stands for the workspace itself.
func (c *Config) Level(check, path string) Level {
	if path == "" {
		return c.levels[check]
	}
	if c.exclude.Covers(path) {
		return Off
	}
	for _, o := range slices.Backward(c.overrides) {
		if level := o.levels[check]; level != "" && o.paths.Covers(path) {
			return level
		}
	}
	return c.levels[check]
}

// IsOff reports whether a check is off for every path.
func (c *Config) IsOff(check string) bool {
	return c.levels[check] == Off && !slices.ContainsFunc(c.overrides, func(o override) bool {
		return o.levels[check] != "" && o.levels[check] != Off
	})
}

// Roles returns what gives a path's declared role, where a later entry wins. It is nil if none is declared.
func (c *Config) Roles() func(path string) string {
	if c.roles == nil {
		return nil
	}
	return func(path string) string {
		for _, r := range slices.Backward(c.roles) {
			if r.paths.Covers(path) {
				return r.name
			}
		}
		return ""
	}
}
