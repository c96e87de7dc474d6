package manual

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
)

// Hosts is the part of the hosts page that the data defines.
func Hosts() string {
	var out strings.Builder
	for _, h := range hosts.All() {
		fmt.Fprintf(&out, "\n## %s\n\n| File | Holds | Required keys |\n|---|---|---|\n", h.Name)
		row := func(name, holds string, required hosts.Words) {
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", name, holds, strings.Join(required.List(), ", "))
		}
		for _, name := range h.Memory.List() {
			row(name, "memory", "")
		}
		for _, place := range h.Places {
			name := path.Join(cmp.Or(h.Folder, "PLUGIN"), place.Folder, place.Pattern)
			if place.IsNested {
				name = "**/" + name
			}
			row(name, place.Kind.String()+"s", place.Required)
		}
		for _, name := range h.Manifests.List() {
			row("PLUGIN/"+name, "a plugin's manifest", "")
		}
		for _, settings := range h.Settings {
			name := settings.Path
			if settings.InPlugin {
				name = "PLUGIN/" + name
			}
			row(name, contents(settings), "")
		}
		for _, name := range h.NotRead.List() {
			row(name, "nothing that it reads", "")
		}
		fmt.Fprintf(&out, "\nAs of %s, from %s\n", h.Date, strings.Join(h.Sources.List(), ", "))
	}
	return out.String()
}

func contents(settings hosts.Settings) string {
	var parts []string
	switch settings.Format {
	case hosts.Marketplace:
		return "a marketplace"
	case hosts.LanguageServers:
		return "language servers"
	}
	if settings.HasHooks {
		parts = append(parts, "hooks")
	}
	if settings.Servers != "" {
		parts = append(parts, "MCP servers under `"+settings.Servers+"`")
	}
	return strings.Join(parts, ", and ")
}
