package pulse

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var entryLines = config.Threshold{Name: "memory-entry-lines", Default: 5, Min: 1, Max: 10_000, Meaning: "the most lines that one memory entry should have"}

func memory() *checks.Check {
	return &checks.Check{
		ID:         "pulse/memory",
		Severity:   checks.Warn,
		Summary:    "Chat memory that is too long, or has duplicated, outdated or wordy entries",
		Manual:     checks.ReadManual(docs, "memory"),
		Advice:     "Consolidate the chat memory",
		Minutes:    2,
		Thresholds: []config.Threshold{entryLines},
		Run:        runMemory,
	}
}

// memories is the chat memory folder.
type memories struct {
	found bool
	dir   *workspace.File
	// outside is set for a folder that a flag names. Its files have no path in the report.
	outside bool
	files   []*workspace.File
	lines   int
}

var memoriesOf = workspace.Fact(func(s *workspace.Snapshot) *memories {
	m := &memories{dir: s.Local().Lookup(workspace.MemoryFolder)}
	if given := s.Outside().Memories; given != nil {
		m.dir, m.outside, m.found = given.Local().Dir(), true, true
	}
	for f := range m.dir.Descendants() {
		isText := markdown.IsMarkdown(f.Name) || path.Ext(f.Name) == ".txt"
		m.found = m.found || isText // a program's package may be called memories too
		if m.dir.Child("session").Holds(f) || m.dir.Child("repo").Holds(f) || f.Name[0] == '.' || !isText && !m.outside {
			continue
		}
		if doc, err := f.Document(); err == nil {
			m.files, m.lines = append(m.files, f), m.lines+doc.Lines().Count()
		}
	}
	return m
})

// name is a memory's path as the chat shows it.
func (m *memories) name(f *workspace.File) string {
	return path.Join("memories", workspace.Relative(m.dir.RepoPath(), f.RepoPath()))
}

func runMemory(p *checks.Pass) {
	m := memoriesOf(p.Workspace)
	if !m.found {
		p.Skip("not measured, as there is no memory folder")
		return
	}
	p.Examine("")
	if m.lines > fineMemoryLines {
		severity, limit := checks.Info, fineMemoryLines
		if m.lines > maxMemoryLines {
			severity, limit = checks.Warn, maxMemoryLines
		}
		p.Report(checks.Finding{Severity: severity, Reason: checks.Advice, Key: "size", Message: fmt.Sprintf(
			"chat memory has %d lines, over %d (efficiency %d); merge related entries and remove stale facts", m.lines, limit, memoryEfficiency(m.lines))})
	}
	var all []entry
	for _, f := range m.files {
		if !m.outside {
			p.Examine(f.Path)
		}
		all = slices.Concat(all, entriesOf(f))
	}
	outdated, first := outdatedEntries(p.Workspace, all), map[string]entry{}
	for i, e := range all {
		// Only the detail may quote an entry.
		report := func(severity checks.Severity, kind, fault, detail, advice string) {
			f := checks.Finding{Severity: severity, Reason: checks.Advice, Path: e.file.Path, Line: e.line, Key: kind + " " + e.key(), IsPrivate: true}
			if m.outside {
				f.Path, f.Line, fault = "", 0, fmt.Sprintf("%s:%d %s", m.name(e.file), e.line, fault)
			}
			f.Message, f.Public.Message = fault+detail+"; "+advice, fault+"; "+advice
			p.Report(f)
		}
		if earlier, seen := first[e.key()]; !seen {
			first[e.key()] = e
		} else if len(strings.Fields(e.text)) >= minFactWords {
			report(checks.Warn, "duplicate", fmt.Sprintf("has a duplicate of the entry at %s:%d", m.name(earlier.file), earlier.line), "", "keep one of them")
		}
		if outdated[i] != "" {
			report(checks.Warn, "outdated", "has an outdated entry", ": "+outdated[i], "update or remove it")
		}
		if e.lines > p.Threshold(entryLines) {
			report(checks.Info, "verbose", fmt.Sprintf("has an entry of %d lines", e.lines), "", "shorten it to one fact, or move it into a skill")
		}
	}
}
