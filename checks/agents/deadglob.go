package agents

import (
	"errors"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/glob"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxGlobs bounds the globs of one file, as the hosts bound what braces expand to.
const maxGlobs = glob.MaxExpansion

func deadGlob() *checks.Check {
	return &checks.Check{
		ID:       "agents/dead-glob",
		Severity: checks.Info,
		Summary:  "applyTo, paths and globs patterns that match no file",
		Manual:   checks.ReadManual(docs, "dead-glob"),
		Advice:   "Correct the patterns that match nothing",
		Minutes:  2,
		Run:      runDeadGlob,
	}
}

// triggers returns the key whose globs make a host load the file, and those globs.
func triggers(it *inventory.Item) (string, yamldoc.Value, []string) {
	key := it.Host.Context.GlobKey
	if key == "" || it.Kind != hosts.Instruction && it.Kind != hosts.Skill || !it.File.Front().Mentions(key) {
		return key, yamldoc.Value{}, nil
	}
	value := it.File.Front().Get(key)
	var globs []string
	for _, list := range value.Texts() {
		globs = append(globs, glob.Split(list)...)
	}
	return key, value, globs
}

func runDeadGlob(p *checks.Pass) {
	// The patterns of a file that is offered to others are meant for their projects.
	parallel.Each(items(p, func(it *inventory.Item) bool {
		if !it.InProject() {
			return false
		}
		_, _, globs := triggers(it)
		return globs != nil && !it.File.Front().Get("alwaysApply").IsTrue()
	}), func(it *inventory.Item) {
		key, value, globs := triggers(it)
		f := checks.Finding{Path: it.File.Path, Line: value.Line()}
		var dead []string
		for _, pattern := range globs[:min(len(globs), maxGlobs)] {
			found, err := matchesAny(p.Workspace, pattern)
			if errors.Is(err, glob.ErrTooMany) {
				f.Severity, f.Key, f.Message = checks.Warn, it.File.LimitKey(), "has a pattern in "+key+" that was not checked: "+err.Error()
				p.Report(f)
				return
			}
			if !found {
				dead = append(dead, pattern)
			}
		}
		if len(dead) == len(globs) {
			f.Message, f.Group = "is never loaded by "+key+": no file matches ", "files are never loaded by "+key+", which matches no file"
		} else {
			// Beside a pattern that works, one such as **/*.tsx is only foresight. One that names a folder has rotted.
			dead = slices.DeleteFunc(dead, func(pattern string) bool { return !strings.Contains(pattern, "/") || pattern[0] == '*' })
			f.Message = "has patterns in " + key + " that match no file: "
		}
		const named = 5
		if f.Message += strings.Join(dead[:min(len(dead), named)], ", "); len(dead) > named {
			f.Message += " and more"
		}
		if len(dead) > 0 {
			p.Report(f)
		}
	})
	p.Skip("no file of this project is loaded by a pattern")
}

// matchesAny is as generous as the most generous host: any depth for a bare name, and a folder for its files.
func matchesAny(s *workspace.Snapshot, pattern string) (bool, error) {
	literal := pattern[:strings.IndexAny(pattern+"*", "*?[{")]
	if pattern[0] == '!' || literal != "" && s.Ignored(strings.TrimPrefix(literal, "/")+strings.Repeat("x", min(len(pattern)-len(literal), 1))) {
		return true, nil
	}
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	g, err := glob.Compile(pattern)
	if err != nil {
		return false, err
	}
	matches := func(f *workspace.File) bool { return g.Match(f.Path) }
	return slices.ContainsFunc(s.Files(), matches) || slices.ContainsFunc(s.Dirs()[1:], matches), nil
}
