// Package design checks the .design/ workspace of the get-design-done pipeline, and that plugin's own tree.
package design

import (
	"embed"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

//go:embed docs
var docs embed.FS

// Suite returns the design checks.
func Suite() *checks.Suite {
	return &checks.Suite{
		Name:         "design",
		About:        checks.ReadManual(docs, "suite").Text,
		Unquoted:     true,
		ReadsIgnored: ReadsIgnored,
		Checks: []*checks.Check{
			missingArtifacts(), stateTransitions(), tokenDrift(), agedDebt(), wrapUps(), stateFile(),
			figma(), skillDiscipline(), harnessFreshness(), skillLength(), composition(), seeds(),
		},
		Absent: func(in checks.Input) string {
			if isPlugin(in.Workspace) {
				return ""
			}
			return pipelineOf(in.Workspace).absent
		},
	}
}

// verdict is one check's view of the workspace. The check and the card are both made from it.
type verdict struct {
	// skipped is why there is nothing to judge, if so.
	skipped  string
	subjects []string
	findings []checks.Finding
	// unchecked is the reason that a part could not be judged, if so.
	unchecked string
	// label is what the card shows for it, where that is more than its name.
	label string
}

// addPlain is add for a message that quotes none of the pipeline's files.
func (v *verdict) addPlain(severity checks.Severity, path string, line int, key, message string) {
	v.add(severity, path, line, key, message)
	v.findings[len(v.findings)-1].Public.Message = message
}

func (v *verdict) add(severity checks.Severity, path string, line int, key, message string) {
	v.findings = append(v.findings, checks.Finding{Severity: severity, Reason: checks.Unproven, Path: path, Line: line, Key: key, Message: message})
}

// newCheck completes a check that reports a verdict.
func newCheck(c checks.Check, judge func(checks.Input) verdict, thresholds ...config.Threshold) *checks.Check {
	c.Manual, c.Thresholds = checks.ReadManual(docs, c.ID), thresholds
	c.Run = func(p *checks.Pass) {
		v := judge(p.Input)
		p.Skip(v.skipped)
		for _, subject := range v.subjects {
			p.Examine(subject)
		}
		if v.unchecked != "" {
			p.Unchecked(v.unchecked, v.subjects[0])
		}
		for _, f := range v.findings {
			p.Report(f)
		}
	}
	return &c
}

// isPlugin reports whether the folder is the plugin's own source tree, under either of its names.
func isPlugin(s *workspace.Snapshot) bool {
	manifest, _ := s.Lookup(".claude-plugin/plugin.json").JSON() // agents/manifest reports a malformed one
	return slices.Contains([]string{"get-design-done", "hone"}, manifest.Get("name").Text())
}

// pipeline is the .design folder.
type pipeline struct {
	// absent is why there is no pipeline, if so.
	absent string
	root   *workspace.File // the checked folder, with its ignored files
	dir    *workspace.File
	state
}

var pipelineOf = workspace.Fact(func(s *workspace.Snapshot) *pipeline {
	p := &pipeline{root: s.Local().Dir(), dir: s.Local().Lookup(".design")}
	p.state = readState(p.dir.Child("STATE.md"))
	hasArtifact := slices.ContainsFunc(p.dir.Children(), func(f *workspace.File) bool {
		return strings.HasPrefix(f.Name, "DESIGN-") && slices.ContainsFunc(stages(), func(st stage) bool { return slices.Contains(st.files, f.Name) })
	})
	switch {
	case !p.dir.IsDir():
		p.absent = "there is no .design folder"
	case p.exists && !p.recognised, !p.exists && !hasArtifact:
		p.absent = ".design belongs to another tool, not to the get-design-done pipeline"
	}
	return p
})

// start returns the verdict to build on: skipped without a pipeline, else with one subject.
func (p *pipeline) start(subject string) verdict {
	if p.absent != "" {
		return verdict{skipped: p.absent}
	}
	return verdict{subjects: []string{subject}}
}

// has also accepts DESIGN.md at the root, where the scan stage writes it.
func (p *pipeline) has(name string) bool { return p.file(name) != nil }

func (p *pipeline) file(name string) *workspace.File {
	if f := p.dir.Lookup(name); f.IsRegular() {
		return f
	}
	if f := p.root.Lookup(name); name == "DESIGN.md" && f.IsRegular() {
		return f
	}
	return nil
}
