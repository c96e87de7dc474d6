package design

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

func figma() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/figma", Severity: checks.Warn, Summary: "A Figma account that cannot read variables",
		Advice: "Run the Figma plugin sync", Minutes: 5,
	}, judgeFigma)
}

func judgeFigma(in checks.Input) verdict {
	if !in.Workspace.Outside().HasFigmaToken {
		return verdict{skipped: "no Figma token is set", label: "figma extract: token missing"}
	}
	v := verdict{subjects: []string{""}, label: "figma extract: ready (token set)"}
	for _, dir := range in.Workspace.Local().Lookup(".figma-extract-cache/raw").Children() {
		meta, _ := dir.Lookup("_meta.json").JSON() // a cache that cannot be read shows nothing
		for _, total := range meta.Get("totals").Items() {
			if total.Get("name").Text() == "variables" && total.Get("skipped").IsBool(true) && strings.Contains(total.Get("reason").Text(), "403") {
				v.label = "figma extract: plugin sync needed for variables (Free tier detected)"
				v.addPlain(checks.Warn, "", 0, "", v.label)
				return v
			}
		}
	}
	return v
}
