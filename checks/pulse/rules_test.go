package pulse

import (
	"testing"
	"time"
)

func TestStatusRules(t *testing.T) {
	now := time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)
	age := func(days float64) *time.Time { return new(now.Add(-time.Duration(days * 24 * float64(time.Hour)))) }
	for name, c := range map[string]struct {
		change func(*Pulse)
		want   Status
	}{
		"nothing wrong":           {func(*Pulse) {}, Healthy},
		"connections 90":          {func(p *Pulse) { p.ConnectionHealth = 90 }, Healthy},
		"connections 89":          {func(p *Pulse) { p.ConnectionHealth = 89 }, Critical},
		"stale sync, dream 3.9":   {func(p *Pulse) { p.SyncStale, p.LastDreamDate = true, age(3.9) }, Attention},
		"stale sync, dream 4":     {func(p *Pulse) { p.SyncStale, p.LastDreamDate = true, age(4) }, Critical},
		"dream needed, 14.9":      {func(p *Pulse) { p.DreamNeeded, p.LastDreamDate = true, age(14.9) }, Attention},
		"dream needed, 15":        {func(p *Pulse) { p.DreamNeeded, p.LastDreamDate = true, age(15) }, Critical},
		"dream needed, fresh":     {func(p *Pulse) { p.DreamNeeded = true }, Attention},
		"no report":               {func(p *Pulse) { p.DreamNeeded, p.LastDreamDate = true, nil }, Critical},
		"dream 7.9":               {func(p *Pulse) { p.LastDreamDate = age(7.9) }, Healthy},
		"dream 8":                 {func(p *Pulse) { p.LastDreamDate = age(8) }, Attention},
		"dream 8 in the future":   {func(p *Pulse) { p.LastDreamDate = age(-8) }, Attention},
		"memory warning":          {func(p *Pulse) { p.ChatMemoryWarning = true }, Attention},
		"meditation 7.9":          {func(p *Pulse) { p.LastMeditationDate = age(7.9) }, Healthy},
		"meditation 8":            {func(p *Pulse) { p.LastMeditationDate = age(8) }, Attention},
		"no meditation":           {func(p *Pulse) { p.LastMeditationDate = nil }, Attention},
		"trifectas 80":            {func(p *Pulse) { p.TrifectaCompleteness = 80 }, Healthy},
		"trifectas 79":            {func(p *Pulse) { p.TrifectaCompleteness = 79 }, Attention},
		"neither without rituals": {func(p *Pulse) { p.Rituals, p.TrifectaCompleteness, p.LastMeditationDate = false, 0, nil }, Healthy},
	} {
		p := Pulse{ConnectionHealth: 100, TrifectaCompleteness: 100, Rituals: true, LastDreamDate: age(0), LastMeditationDate: age(0)}
		c.change(&p)
		if got, why := p.judge(now); got != c.want {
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
