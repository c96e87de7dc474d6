package pulse

import (
	"bytes"
	"regexp"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

const snapshotName = "meditation-snapshot.json"

var chronicleName = regexp.MustCompile(`^meditation-(\d{4}-\d\d-\d\d)(?:-.*)?\.md$`)

func meditation() *checks.Check {
	return &checks.Check{
		ID:       "pulse/meditation",
		Severity: checks.Warn,
		Summary:  "No meditation in the last seven days",
		Manual:   checks.ReadManual(docs, "meditation"),
		Advice:   "Meditate, to consolidate what was learned",
		Minutes:  15,
		Run:      runMeditation,
	}
}

func runMeditation(p *checks.Pass) {
	if !keepsRituals(p.Input) {
		p.Skip(reasonNoRituals)
		return
	}
	m := meditationsOf(p.Input)
	if m.unknown != "" {
		p.Hindered(m.unknown)
	} else if days := report.DaysSince(m.last, p.Now); p.Examine("") && days > dueDays {
		p.Report(checks.Finding{Message: lastMeditation(days)})
	}
}

// meditations is the history of a ritual that keeps no log, pieced together from its traces.
type meditations struct {
	last                  *time.Time
	source, unknown       string
	thisMonth, chronicles int

	now  time.Time
	days map[int]bool // of this month, with a trace
}

// note ignores what is later than the clock, and reports whether the trace is of this month.
func (m *meditations) note(t time.Time, source string) bool {
	if t = t.UTC(); t.IsZero() || t.After(m.now) {
		return false
	}
	if m.last == nil || t.After(*m.last) {
		m.last, m.source = &t, source
	}
	if t.Year() != m.now.Year() || t.Month() != m.now.Month() {
		return false
	}
	m.days[t.Day()] = true
	return true
}

var meditationsOf = checks.Shared(func(in checks.Input) *meditations {
	s := in.Workspace
	m := &meditations{now: in.Now, days: map[int]bool{}}
	m.readChronicles(s.Local().Lookup(".github/episodic"))
	hidden := m.readLog(s)
	quality := s.Local().Lookup(".github/quality")
	for f := range quality.Descendants() {
		if f.IsRegular() && f.Name != snapshotName && f.Name[0] != '.' && !isOwnOutput(f) {
			m.note(f.Date().Time, "a report in .github/quality")
		}
	}
	for f := range memoriesOf(s).dir.Child("repo").Descendants() {
		if f.IsRegular() {
			m.note(f.Date().Time, "a repository memory")
		}
	}
	if m.last == nil {
		cached, _ := quality.Child(snapshotName).JSON() // a cache that cannot be read is no cache
		t, _ := textfile.ParseTime(cached.Get("lastMeditation").Text(), time.UTC)
		m.note(t, "the cached snapshot")
	}
	if m.last == nil && hidden != nil {
		m.unknown = hidden.Error()
	}
	// One meditation leaves several traces, so without chronicles it is the days that are counted.
	if m.chronicles == 0 {
		m.thisMonth = len(m.days)
	}
	return m
})

func (m *meditations) readChronicles(dir *workspace.File) {
	for _, f := range dir.Children() {
		if name := chronicleName.FindStringSubmatch(f.Name); name != nil {
			day, _ := time.Parse(time.DateOnly, name[1]) // an impossible date stays zero, and is not noted
			if m.chronicles++; m.note(day, "a chronicle") {
				m.thisMonth++
			}
		}
	}
}

// readLog goes back only until older commits can change neither the last date nor this month's count.
func (m *meditations) readLog(s *workspace.Snapshot) error {
	monthStart := time.Date(m.now.Year(), m.now.Month(), 1, 0, 0, 0, 0, time.UTC)
	err := s.Log(func(c *history.Commit) bool {
		if message := strings.ToLower(c.Message); strings.Contains(message, "meditat") || strings.Contains(message, "consolidat") {
			m.note(c.Time, "commit "+history.Short(c.ID))
		}
		return m.last == nil || c.Time.After(*m.last) || !c.Time.Before(monthStart)
	})
	if !s.HasCommits() {
		return nil
	}
	return err
}

// isOwnOutput recognises dreamcheck's reports under any name, and the dream reports of other tools.
func isOwnOutput(f *workspace.File) bool {
	const head = 1000
	text := f.Text()
	text = text[:min(len(text), head)]
	return strings.HasPrefix(f.Name, "dream") || bytes.Contains(text, []byte("dreamcheck")) ||
		bytes.Contains(text, []byte(`"trifectaIssues"`)) || bytes.Contains(text, []byte("WORKSPACE HEALTH"))
}
