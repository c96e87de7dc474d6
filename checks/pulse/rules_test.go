package pulse

import (
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/report"
)

func TestStatusRules(t *testing.T) {
	now := time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)
	age := func(days float64) *time.Time { return new(now.Add(-time.Duration(days * 24 * float64(time.Hour)))) }
	for name, c := range map[string]struct {
		change func(*report.Pulse)
		want   report.PulseStatus
	}{
		"nothing wrong":           {func(*report.Pulse) {}, report.PulseHealthy},
		"connections 90":          {func(p *report.Pulse) { p.ConnectionHealth = 90 }, report.PulseHealthy},
		"connections 89":          {func(p *report.Pulse) { p.ConnectionHealth = 89 }, report.PulseCritical},
		"stale sync, dream 3.9":   {func(p *report.Pulse) { p.SyncStale, p.LastDreamDate = true, age(3.9) }, report.PulseAttention},
		"stale sync, dream 4":     {func(p *report.Pulse) { p.SyncStale, p.LastDreamDate = true, age(4) }, report.PulseCritical},
		"dream needed, 14.9":      {func(p *report.Pulse) { p.DreamNeeded, p.LastDreamDate = true, age(14.9) }, report.PulseAttention},
		"dream needed, 15":        {func(p *report.Pulse) { p.DreamNeeded, p.LastDreamDate = true, age(15) }, report.PulseCritical},
		"dream needed, fresh":     {func(p *report.Pulse) { p.DreamNeeded = true }, report.PulseAttention},
		"no report":               {func(p *report.Pulse) { p.DreamNeeded, p.LastDreamDate = true, nil }, report.PulseCritical},
		"dream 7.9":               {func(p *report.Pulse) { p.LastDreamDate = age(7.9) }, report.PulseHealthy},
		"dream 8":                 {func(p *report.Pulse) { p.LastDreamDate = age(8) }, report.PulseAttention},
		"dream 8 in the future":   {func(p *report.Pulse) { p.LastDreamDate = age(-8) }, report.PulseAttention},
		"memory warning":          {func(p *report.Pulse) { p.ChatMemoryWarning = true }, report.PulseAttention},
		"meditation 7.9":          {func(p *report.Pulse) { p.LastMeditationDate = age(7.9) }, report.PulseHealthy},
		"meditation 8":            {func(p *report.Pulse) { p.LastMeditationDate = age(8) }, report.PulseAttention},
		"no meditation":           {func(p *report.Pulse) { p.LastMeditationDate = nil }, report.PulseAttention},
		"trifectas 80":            {func(p *report.Pulse) { p.TrifectaCompleteness = 80 }, report.PulseHealthy},
		"trifectas 79":            {func(p *report.Pulse) { p.TrifectaCompleteness = 79 }, report.PulseAttention},
		"neither without rituals": {func(p *report.Pulse) { p.Rituals, p.TrifectaCompleteness, p.LastMeditationDate = false, 0, nil }, report.PulseHealthy},
	} {
		p := report.Pulse{ConnectionHealth: 100, TrifectaCompleteness: 100, Rituals: true, LastDreamDate: age(0), LastMeditationDate: age(0)}
		c.change(&p)
		if got, why := judge(&p, now); got != c.want {
			t.Errorf("%s: got %s (%s), want %s", name, got, why, c.want)
		}
	}
}

// The expected values are what JavaScript gives for the specification's functions.
func TestRounding(t *testing.T) {
	for _, c := range [][3]int{{173 + 133 + 81, 3, 99}, {0, 5, 100}, {3, 1, 67}, {8, 1, 88}, {200, 21, 90}, {2, 9, 0}} {
		if got := connectionHealth(c[0], c[1]); got != c[2] {
			t.Errorf("connectionHealth(%d, %d) = %d, want %d", c[0], c[1], got, c[2])
		}
	}
	for lines, want := range map[int]int{0: 100, 150: 100, 151: 99, 175: 85, 200: 70, 201: 69, 205: 67, 215: 60, 300: 0, 999: 0} {
		if got := memoryEfficiency(lines); got != want {
			t.Errorf("memoryEfficiency(%d) = %d, want %d", lines, got, want)
		}
	}
}
