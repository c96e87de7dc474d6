package agents

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// reportTwins finds two files of one name in one tree, of which the host loads only one.
func reportTwins(p *checks.Pass) {
	type slot struct {
		home *workspace.File
		kind hosts.Kind
		name string
	}
	taken := map[slot]*inventory.Item{}
	for _, it := range inventory.Of(p.Workspace).Items {
		at := slot{it.Home, it.Kind, it.Name}
		declared := it.File.Front().Get("name").Text()
		switch {
		case it.Kind == hosts.Skill && !it.Counted:
			continue
		case it.Kind == hosts.Prompt && it.Host == hosts.Claude && it.File.Parent.Name == "commands":
			at.kind = hosts.Skill // they share the slash, and the skill wins
		case it.Kind == hosts.Skill && it.Host == hosts.Claude && !it.Plugin:
		case it.Kind == hosts.Agent && it.Host == hosts.Claude && it.Plugin: // its subfolder is a part of its name
			at.home, at.name = it.File.Parent, cmp.Or(declared, it.Name)
		case it.Kind == hosts.Skill, it.Kind == hosts.Agent && it.Host == hosts.Claude:
			at.name = cmp.Or(declared, it.Name)
		default:
			continue
		}
		first := taken[at]
		if first == nil {
			taken[at] = it
			continue
		}
		finding := checks.Finding{
			Path: it.File.Path, Line: max(it.File.Front().Get("name").Line(), 1), Key: "twin", Target: first.File.Path, Related: []string{first.File.Path},
			Message: fmt.Sprintf("has the name %s, as %s does; the host loads only one of them", at.name, first.File.Path),
		}
		finding.Lower(twinSeverity(first, it), checks.LenientHost)
		p.Report(finding)
	}
}

// twinSeverity asks what is lost when the host loads only one of two files.
func twinSeverity(first, second *inventory.Item) checks.Severity {
	switch {
	case second.Kind == hosts.Prompt && first.Kind == hosts.Skill && (areOneFeature(first, second) || role.Of(second.File) == role.Copy),
		second.Kind == hosts.Skill && second.File.Parent.Parent != first.File.Parent.Parent, // such groups are installed apart
		first.File.Parent != second.File.Parent && second.Kind == hosts.Agent && bytes.Equal(first.File.Text(), second.File.Text()):
		return checks.Info
	case second.Kind == hosts.Prompt:
		return checks.Warn
	}
	return checks.Error
}

// areOneFeature reports whether a command and a skill do the same: one sends the agent to the other, or they say so alike.
func areOneFeature(skill, command *inventory.Item) bool {
	names := func(it *inventory.Item, phrases ...string) bool {
		text := bytes.ToLower(bytes.Map(func(r rune) rune {
			if strings.ContainsRune("`*\"'", r) {
				return -1
			}
			return r
		}, it.File.Text()))
		return slices.ContainsFunc(phrases, func(phrase string) bool { return bytes.Contains(text, []byte(phrase)) })
	}
	name, description := command.Name, command.File.Front().Get("description").Text()
	return names(command, name+"/skill.md", name+" skill", "skill "+name, "skill: "+name, "skills/"+name, ":"+name+")") || names(skill, "commands/"+name+".md") ||
		description != "" && strings.HasPrefix(skill.File.Front().Get("description").Text(), strings.TrimRight(description, "."))
}
