package agents

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
)

// anyKey has the keys that some host reads, in any kind of file. Files are often written for several.
var anyKey = hosts.Union(func(h *hosts.Host) (keys hosts.Words) {
	for _, place := range h.Places {
		keys += " " + place.Required + " " + place.Keys
	}
	return keys
})

var (
	unknown = level{checks.Warn, checks.Unproven}
	// toolName leaves out the rule in brackets after it.
	toolName = regexp.MustCompile(`([\w:./-]+)(?:\([^)]*\))?`)
)

// typos warns of a key or tool only where it nearly matches a known one, since hosts add names every month.
func (m *manifestOf) typos() {
	front, place := m.File.Front(), m.Host.Place(m.Kind)
	keys := (place.Required + " " + place.Keys).List()
	for key := range front.Keys().Fields() {
		if meant := suggest.Typo(key, keys); meant != "" && !anyKey.Has(key) && !front.Get(meant).Exists() {
			m.report(unknown, key, "unknown", "has the key %s, which %s does not know; did you mean %s?", key, m.Host.Name, meant)
		}
	}
	for _, key := range []string{"tools", "disallowedTools", "allowed-tools", "disallowed-tools"} {
		if !place.Keys.Has(key) {
			continue
		}
		for _, tool := range toolName.FindAllStringSubmatch(strings.Join(front.Get(key).Texts(), " "), -1) {
			if meant := suggest.Typo(tool[1], m.Host.Tools.List()); meant != "" && (!m.Plugin || len(inventory.ManifestsOf(m.Home)) == 1 || !strings.EqualFold(tool[1], meant)) {
				m.report(unknown, key, tool[1], "names the tool %s, which %s does not know; did you mean %s?", tool[1], m.Host.Name, meant)
			}
		}
	}
}
