package dream

import (
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// change tells a comparison whose fault a finding is.
type change struct {
	workspace.Change
	hider
	head    *workspace.Snapshot
	renames map[string]string
}

func (c *change) PathNow(name string) string {
	if _, known := c.renames[name]; !known {
		c.renames[name] = c.Change.PathNow(name)
	}
	return c.renames[name]
}

func (c *change) Brought(now report.Finding, earlier *report.Finding) bool {
	file := c.head.Lookup(now.Path)
	touched := func(name string) bool { return name != "" && c.Edited(name) }
	switch old, had := refs.InBase(file, now.Key()); {
	case now.Path == "":
		return true
	case file == nil && c.head.Ignored(now.Path): // no commit holds it
		return false
	case earlier != nil: // an old fault that only looks graver, through what surrounds its file, is not the change's doing
		return touched(now.Path) || touched(now.Target) || touched(earlier.Target)
	default: // nor is a link that only a guess had let pass, unless what it reached has changed
		return !had || !old.IsGuess() || old.To != nil && (c.Removed(old.To.Path) || old.To.Path == now.Target || c.PathBefore(now.Path) != now.Path)
	}
}

// causeOf names what the change did elsewhere to bring a finding about, or nothing if it is in the file itself.
func (c *change) causeOf(f report.Finding) string {
	target := f.Target
	// A wikilink or a route names no path, but the base knows what it reached.
	if f.Check == "broken-refs" {
		if old, _ := refs.InBase(c.head.Lookup(f.Path), f.Key()); old.To != nil {
			target = old.To.Path
		}
	}
	switch {
	case target == "" || target == f.Path:
	case c.PathNow(target) == f.Path:
	case c.PathNow(target) != target:
		return "renamed " + target + " to " + c.PathNow(target)
	case c.Removed(target):
		return "deleted " + target
	case c.Edited(target):
		return "edited " + target
	}
	if before := c.PathBefore(f.Path); before != f.Path {
		return "moved this file from " + before
	}
	return ""
}
