package dream

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

var recentDays = config.Threshold{Name: "recent-days", Default: 7, Min: 1, Max: 36500, Meaning: "how many days back the scope recent reaches"}

// selection splits lists of check ids and suite names. It returns nil for all.
func selection(lists []string, known config.Vocabulary) ([]string, error) {
	names := strings.Fields(strings.ReplaceAll(strings.Join(lists, ","), ",", " "))
	for _, name := range names {
		if err := known.CheckName(name); err != nil && name != "all" {
			return nil, err
		}
	}
	if len(names) == 0 || slices.Contains(names, "all") {
		return nil, nil
	}
	return names, nil
}

// skip lets a check that is asked for by its id run even in a quick run.
func (d *Dream) skip(suite *checks.Suite, c *checks.Check) string {
	switch asked := d.options.Checks; {
	case slices.Contains(asked, c.ID):
	case asked != nil && !slices.Contains(asked, suite.Name):
		return report.NotSelected
	case c.Slow && d.options.Quick:
		return "left out of a quick run"
	}
	return ""
}

// isNarrowed reports whether the run leaves out checks or files on request.
func (d *Dream) isNarrowed(inScope func(string) bool) bool {
	return inScope != nil || d.options.Quick || d.options.Checks != nil
}

// scope returns the test for a path being in scope, or nil when all are.
func (d *Dream) scope() (func(string) bool, error) {
	inScope, err := d.namedScope()
	if err != nil || d.options.Files == nil {
		return inScope, err
	}
	named := map[string]bool{}
	for _, name := range d.options.Files {
		f, err := d.Find(name)
		if err != nil {
			return nil, err
		}
		named[f.Path], named[path.Clean(filepath.ToSlash(name))] = true, true // a symlink may have findings of its own
	}
	return func(name string) bool {
		dir := name
		for !named[dir] && strings.Contains(dir, "/") {
			dir = path.Dir(dir)
		}
		return (named[dir] || named["."]) && (inScope == nil || inScope(name))
	}, nil
}

// Find returns a file or folder of the checked folder, by its path from there or its absolute one.
func (d *Dream) Find(name string) (*workspace.File, error) {
	rel := name
	if filepath.IsAbs(name) {
		rel, _ = filepath.Rel(d.Dir, name) // an empty one is not local
	}
	f := d.Snapshot.Lookup(filepath.ToSlash(rel))
	if f == nil {
		f = d.Snapshot.Local().Lookup(filepath.ToSlash(rel))
	}
	if f == nil || !filepath.IsLocal(rel) || !filepath.IsLocal(f.Path) {
		return nil, fmt.Errorf("%s is no file or folder in the checked folder", name)
	}
	return f, nil
}

func (d *Dream) namedScope() (func(string) bool, error) {
	s, scope := d.Snapshot, d.options.Scope
	if name, ok := strings.CutPrefix(scope, "node:"); ok {
		node, err := nodes.Of(s).Find(name)
		if err != nil {
			return nil, err
		}
		return below(node.Dir.Path), nil
	}
	if scope == "recent" {
		return d.recent()
	}
	if rel, err := filepath.Rel(d.Dir, scope); err == nil && filepath.IsAbs(scope) {
		scope = rel
	}
	name := path.Clean(filepath.ToSlash(scope))
	if scope == "all" || name == "." {
		return nil, nil
	}
	f := s.Local().Lookup(name)
	if f == nil || !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the scope %q is not all, recent, node:NAME or a path in the checked folder", scope)
	}
	return below(f.Path), nil
}

func below(dir string) func(string) bool {
	return func(name string) bool { return name == dir || strings.HasPrefix(name, dir+"/") }
}

func (d *Dream) recent() (func(string) bool, error) {
	s := d.Snapshot
	since := d.options.Now.AddDate(0, 0, -d.input(s).Threshold(recentDays))
	recent := map[string]bool{}
	for i, date := range s.Dates(s.Files(), since) {
		if date.Unknown != nil {
			return nil, fmt.Errorf("the scope recent needs dates, but %w", date.Unknown)
		}
		recent[s.Files()[i].Path] = !date.Before(since)
	}
	return func(name string) bool { return recent[name] }, nil
}

// wants reports whether any of a suite's checks is selected and on.
func (d *Dream) wants(suite *checks.Suite) bool {
	return slices.ContainsFunc(suite.Checks, func(c *checks.Check) bool { return d.skip(suite, c) == "" && !d.config.IsOff(c.ID) })
}
