package design

import (
	"maps"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/report"
)

const skillsPath = "scripts/lib/manifest/skills.json"

func composition() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/composition", Severity: checks.Warn, Summary: "Cycles among the plugin's skills",
		Advice: "Break the cycles between skills", Minutes: 10,
	}, func(in checks.Input) verdict {
		_, v := compose(in)
		return v
	})
}

// compose returns nil without a manifest that can be read.
func compose(in checks.Input) (*report.Composition, verdict) {
	manifest, fault := in.Workspace.Lookup(skillsPath).JSON()
	v := verdict{subjects: []string{skillsPath}}
	if fault != nil {
		v.addPlain(checks.Warn, skillsPath, fault.Line, "json", fault.AsJSON())
		return nil, v
	}
	if !manifest.Exists() {
		return nil, verdict{skipped: reasonNotPlugin}
	}
	c, graph, lines := &report.Composition{}, map[string][]string{}, map[string]int{}
	for _, skill := range manifest.Get("skills").Items() {
		if c.Skills++; strings.Contains(strings.ToLower(skill.Get("description").Text()), "activates for requests involving") {
			c.V3Descriptions++
		}
		extra := yamldoc.ParseFlat([]byte(strings.Join(skill.Get("extra_frontmatter").Texts(), "\n")))
		targets := slices.Concat(skill.Get("composes_with").Texts(), skill.Get("next_skills").Texts(), extra.Get("composes_with").Texts(), extra.Get("next_skills").Texts())
		slices.Sort(targets)
		name := skill.Get("name").Text()
		graph[name], lines[name] = slices.Compact(targets), skill.Line()
		c.Edges += len(graph[name])
	}
	eachCycle(graph, func(cycle []string) {
		const shown = 8
		c.Cycles++
		loop := strings.Join(cycle[:min(len(cycle), shown)], " → ")
		if len(cycle) > shown {
			loop += " → …"
		}
		v.addPlain(checks.Warn, skillsPath, lines[cycle[0]], loop, "has a cycle of skills: "+loop+" → "+cycle[0])
	})
	return c, v
}

// eachCycle searches depth first, in name order. Each edge back to a skill on the current path closes one cycle.
func eachCycle(graph map[string][]string, visit func(cycle []string)) {
	const finished = -1
	var path []string
	depth := map[string]int{}
	var search func(name string)
	search = func(name string) {
		depth[name], path = len(path), append(path, name)
		for _, target := range graph[name] {
			_, known := graph[target]
			if at, seen := depth[target]; !seen && known {
				search(target)
			} else if seen && at != finished {
				visit(path[at:])
			}
		}
		depth[name], path = finished, path[:len(path)-1]
	}
	for _, name := range slices.Sorted(maps.Keys(graph)) {
		if _, seen := depth[name]; !seen {
			search(name)
		}
	}
}
