package report

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Comparison sorts a report's findings against those of a base commit, or of the last dream.
type Comparison struct {
	// Base is the commit that was compared with.
	Base string `json:"base"`
	// Dream is set when that was the last dream, and is its time. A dream only labels findings; the gate sees them all.
	Dream *time.Time `json:"dream,omitempty"`
	// Score is the base's and HeadScore this run's, both over the checks that ran on both. They are nil across two formulas.
	Score     *int      `json:"score"`
	HeadScore *int      `json:"headScore"`
	New       int       `json:"new"`
	Fixed     []Finding `json:"fixed"`
	// Silenced counts the findings that the change hid or lowered, and did not mend.
	Silenced []Silenced `json:"silenced,omitempty"`
	// ConfigChanged is set when the change edits the configuration, which both sides were checked with.
	ConfigChanged bool `json:"configChanged,omitempty"`
	// Context is the base's.
	Context []Context `json:"context,omitempty"`
}

// Silenced is how many findings one means took out of sight.
type Silenced struct {
	// By ends the phrase "silenced by".
	By       string `json:"by"`
	Findings int    `json:"findings"`
}

// Silence adds to the count of one means.
func (c *Comparison) Silence(by string, findings int) {
	i, known := slices.BinarySearchFunc(c.Silenced, by, func(s Silenced, by string) int { return strings.Compare(s.By, by) })
	if known {
		c.Silenced[i].Findings += findings
	} else if findings > 0 {
		c.Silenced = slices.Insert(c.Silenced, i, Silenced{by, findings})
	}
}

// Change is how far the score moved. It is 0 where that cannot be said.
func (c *Comparison) Change() int {
	if c == nil || c.Score == nil || c.HeadScore == nil {
		return 0
	}
	return *c.HeadScore - *c.Score
}

// HasBase reports whether the gate answers only for what is new.
func (r *Report) HasBase() bool { return r.Comparison != nil && r.Comparison.Dream == nil }

// IsNew reports whether a comparison found the finding to be new.
func (f Finding) IsNew() bool { return f.New != nil && *f.New }

// Key is what the finding's check supplied to tell it from others. A stored report does not keep it.
func (f Finding) Key() string { return f.key }

// NewFirst returns the findings with the new ones in front.
func (r *Report) NewFirst() []Finding {
	fresh, old := r.Split()
	return append(fresh, old...)
}

// Split returns the findings that are new, and the rest.
func (r *Report) Split() (fresh, old []Finding) {
	old = make([]Finding, 0, len(r.Findings))
	for _, f := range r.Findings {
		if f.IsNew() {
			fresh = append(fresh, f)
		} else {
			old = append(old, f)
		}
	}
	return fresh, old
}

// Change is what a comparison needs to know of the way from a base to the head. Its findings have the head's paths.
type Change interface {
	// PathNow returns the present path for any path of the base.
	PathNow(path string) string
	// Brought reports whether the change answers for a finding that the base has at a lower severity, or as nil, not at all.
	Brought(now Finding, earlier *Finding) bool
	// Hides names what keeps an earlier finding from being reported while its fault may stand. It is empty if the fault is gone.
	Hides(earlier Finding) string
}

const byComment = "an ignore comment"

// Compare labels the findings against a base's.
func (r *Report) Compare(base *Report, change Change) {
	earlier := renamed(base.Findings, change)
	r.label(base, earlier, matchMoved, change.Brought, change.Hides)
	for _, partner := range matchMoved(r.suppressed, renamed(base.suppressed, change)).partner {
		if partner < 0 {
			r.Comparison.Silence(byComment, 1)
		}
	}
}

func renamed(findings []Finding, change Change) []Finding {
	moved := slices.Clone(findings)
	for i, f := range moved {
		moved[i].Path, moved[i].Target, moved[i].Related = change.PathNow(f.Path), change.PathNow(f.Target), nil
		for _, other := range f.Related {
			moved[i].Related = append(moved[i].Related, change.PathNow(other))
		}
	}
	return moved
}

// CompareDream labels the findings against an earlier stored report. hides is as in Change.
func (r *Report) CompareDream(earlier *Report, hides func(Finding) string) {
	// The release that changed the formula changed levels too, which made no fault worse.
	isNew := func(_ Finding, was *Finding) bool { return was == nil || earlier.ScoreVersion == r.ScoreVersion }
	r.label(earlier, earlier.Findings, matchFingerprints, isNew, hides)
	r.Comparison.Dream = &earlier.Timestamp
}

func (r *Report) label(base *Report, earlier []Finding, match func(now, earlier []Finding) *matching, brought func(Finding, *Finding) bool, hides func(Finding) string) {
	c := &Comparison{Base: base.Commit, Fixed: []Finding{}, Context: base.Context}
	if base.ScoreVersion == r.ScoreVersion {
		c.Score, c.HeadScore = base.runScore(r.ran), r.runScore(base.ran)
	}
	m := match(slices.Concat(r.Findings, r.suppressed), earlier)
	for i, f := range r.Findings {
		var was *Finding
		if m.partner[i] >= 0 {
			was = &earlier[m.partner[i]]
		}
		isNew := (was == nil || f.Severity > was.Severity) && brought(f, was)
		if r.Findings[i].New = &isNew; isNew {
			c.New++
		}
	}
	for i, f := range base.Findings {
		if m.taken[i] || !r.ran(f.Check) { // a check that was skipped has fixed nothing
			continue
		}
		if by := hides(earlier[i]); by != "" {
			c.Silence(by, 1)
			continue
		}
		f.New, f.Cause, f.LineHash = nil, "", ""
		c.Fixed = append(c.Fixed, f)
	}
	slices.SortStableFunc(c.Fixed, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	r.Comparison = c
}
