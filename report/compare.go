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
	// Score is the base's and HeadScore this run's, both over the checks that ran on both.
	Score     *int      `json:"score"`
	HeadScore *int      `json:"headScore"`
	New       int       `json:"new"`
	Fixed     []Finding `json:"fixed"`
	// ConfigChanged is set when the change edits the configuration, which both sides were checked with.
	ConfigChanged bool `json:"configChanged,omitempty"`
	// Context is the base's.
	Context []Context `json:"context,omitempty"`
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

// IsRaised reports whether a finding is new only in that its severity rose. A stored report does not keep it.
func (f Finding) IsRaised() bool { return f.raised }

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

// identity is what two findings must share to be one. An empty identity matches nothing.
type identity [4]string

// Compare labels the findings against a base's. renamed returns the present path for any path of the base.
func (r *Report) Compare(base *Report, renamed func(path string) string) {
	earlier := slices.Clone(base.Findings)
	for i, f := range earlier {
		earlier[i].Path, earlier[i].Target, earlier[i].Related = renamed(f.Path), renamed(f.Target), nil
		for _, other := range f.Related {
			earlier[i].Related = append(earlier[i].Related, renamed(other))
		}
	}
	m := newMatching(r.Findings, earlier)
	m.matchClusters()
	for _, identify := range []func(Finding) identity{
		// Of several findings with one key, the new one is that on a line which the base did not have.
		func(f Finding) identity { return identity{f.Check, f.Path, f.key, f.Excerpt} },
		func(f Finding) identity { return identity{f.Check, f.Path, f.key} },
		// A file moved, and a link that was already broken was respelled with it.
		func(f Finding) identity {
			_, fragment, _ := strings.Cut(f.key, "#")
			return when(f.Target != "", identity{f.Check, f.Path, f.Target, fragment})
		},
		// A line moved to another file.
		func(f Finding) identity {
			return when(f.key != "" && f.Excerpt != "", identity{f.Check, f.key, f.Target, f.Excerpt})
		},
	} {
		m.match(identify)
	}
	r.label(base, m)
}

// CompareDream labels the findings against an earlier stored report.
func (r *Report) CompareDream(earlier *Report) {
	m := newMatching(r.Findings, earlier.Findings)
	m.match(func(f Finding) identity { return identity{f.Fingerprint} })
	r.label(earlier, m)
	r.Comparison.Dream = &earlier.Timestamp
}

func when(condition bool, id identity) identity {
	if !condition {
		return identity{}
	}
	return id
}

// matching pairs the findings of two runs.
type matching struct {
	now, earlier []Finding
	// partner holds for each finding of now its index in earlier, or -1.
	partner []int
	taken   []bool
	// decided marks the findings of now that no identity may match.
	decided []bool
}

func newMatching(now, earlier []Finding) *matching {
	return &matching{now, earlier, slices.Repeat([]int{-1}, len(now)), make([]bool, len(earlier)), make([]bool, len(now))}
}

func (m *matching) match(identify func(Finding) identity) {
	waiting := map[identity][]int{}
	for i, f := range m.earlier {
		if id := identify(f); !m.taken[i] && id != (identity{}) {
			waiting[id] = append(waiting[id], i)
		}
	}
	for i, f := range m.now {
		if id := identify(f); !m.decided[i] && len(waiting[id]) > 0 {
			m.partner[i], m.taken[waiting[id][0]], m.decided[i] = waiting[id][0], true, true
			waiting[id] = waiting[id][1:]
		}
	}
}

// matchClusters takes a finding about several files to be old when one earlier finding covered them all.
// So a cluster that loses a member, or is reported at another, is not new; one that gains a member is.
func (m *matching) matchClusters() {
	cluster := map[[2]string]int{}
	for i, f := range m.earlier {
		for _, member := range append(slices.Clip(f.Related), f.Path) {
			if f.Related != nil {
				cluster[[2]string{f.Check, member}] = i
			}
		}
	}
	for i, f := range m.now {
		if f.Related == nil {
			continue
		}
		first, whole := cluster[[2]string{f.Check, f.Path}]
		for _, member := range append(slices.Clip(f.Related), f.Path) {
			other, known := cluster[[2]string{f.Check, member}]
			if whole = whole && known && other == first; known {
				m.taken[other] = true
			}
		}
		if m.decided[i] = true; whole {
			m.partner[i] = first
		}
	}
}

func (r *Report) label(base *Report, m *matching) {
	ranOn := func(report *Report, id string) bool {
		return slices.ContainsFunc(report.Checks, func(c Check) bool { return c.ID == id && c.State != Skipped })
	}
	common := func(own, other *Report) *int {
		return runScore(slices.DeleteFunc(slices.Clone(own.Checks), func(c Check) bool { return !ranOn(other, c.ID) }))
	}
	c := &Comparison{Base: base.Commit, Score: common(base, r), HeadScore: common(r, base), Fixed: []Finding{}, Context: base.Context}
	for i, f := range r.Findings {
		r.Findings[i].raised = m.partner[i] >= 0 && f.Severity > m.earlier[m.partner[i]].Severity
		isNew := m.partner[i] < 0 || r.Findings[i].raised
		if r.Findings[i].New = &isNew; isNew {
			c.New++
		}
	}
	for i, f := range base.Findings {
		// A check that was skipped has fixed nothing.
		if !m.taken[i] && ranOn(r, f.Check) {
			f.New, f.Cause, f.LineHash = nil, "", ""
			c.Fixed = append(c.Fixed, f)
		}
	}
	slices.SortStableFunc(c.Fixed, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	r.Comparison = c
}

// Excuse makes the findings for which old is true count as not new.
func (r *Report) Excuse(old func(Finding) bool) {
	for i, f := range r.Findings {
		if f.IsNew() && old(f) {
			r.Findings[i].New = new(false)
			r.Comparison.New--
		}
	}
}
