package report

import (
	"slices"
	"strings"
)

// identity is what two findings must share to be one. An empty identity matches nothing.
type identity [4]string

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

// matchMoved pairs findings with earlier ones whose paths are those of today.
func matchMoved(now, earlier []Finding) *matching {
	m := newMatching(now, earlier)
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
	return m
}

func matchFingerprints(now, earlier []Finding) *matching {
	m := newMatching(now, earlier)
	m.match(func(f Finding) identity { return identity{f.Fingerprint} })
	return m
}
