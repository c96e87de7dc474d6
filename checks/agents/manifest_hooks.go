package agents

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

// hooks returns the map of events in a file, or in a manifest.
func (settings settingsFile) hooks() yamldoc.Value {
	if settings.HasHooks || settings.Format == hosts.Manifest {
		return settings.value.Get("hooks")
	}
	return yamldoc.Value{}
}

var anyEvent = hosts.Union(func(h *hosts.Host) hosts.Words { return h.Events })

// hookFaults finds the hooks that never fire.
func (settings settingsFile) hookFaults() (faults []checks.Finding) {
	host := settings.host
	for event, groups := range settings.hooks().Fields() {
		if meant := suggest.Typo(event, host.Events.List()); meant != "" && (!settings.isShared || !anyEvent.Has(event)) {
			f := settings.finding(groups, "event "+event, "has hooks for the event %s, which %s does not know; did you mean %s?", event, host.Name, meant)
			f.Lower(checks.Warn, checks.Unproven)
			faults = append(faults, f)
		}
		for _, group := range groups.Items() {
			switch {
			case !host.NestsHooks || !host.Events.Has(event) || !settings.isClaudes():
			case group.Get("command").Exists() && !group.Get("hooks").Exists():
				faults = append(faults, settings.finding(group, "bare "+event, `has a handler directly under %s; %s runs only those in a group's "hooks" list`, event, host.Name))
			case group.Get("matcher").IsList():
				faults = append(faults, settings.finding(group.Get("matcher"), "matcher "+event, "has a list as the matcher of %s; %s needs one string, such as Edit|Write", event, host.Name))
			}
		}
	}
	return faults
}
