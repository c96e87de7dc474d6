package hermit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/report"
)

const (
	// A theme is a tag, or a word of at least minThemeWord letters, that minRecurrence records share.
	minThemeWord  = 4
	minRecurrence = 2
)

// setback is a task or proposal that did not go through.
type setback struct {
	outcome string
	tags    []string
	text    string
}

func (t task) themeTags() []string {
	return slices.DeleteFunc(tagsOf(t.front), func(tag string) bool { return tag == "task" || tag == t.text("requester") })
}

// findFragileZones stands in for the language model that Hermit asks.
func (st *state) findFragileZones(recent []task, proposals []proposal) {
	var setbacks []setback
	for _, t := range recent {
		st.examine(idFragile, ".")
		outcome := t.outcome()
		if t.text("status") == "open" && t.text("waiting_on") != "" {
			outcome = strings.TrimPrefix(outcome+" and waiting", "open and ")
		} else if outcome != "cancelled" || t.text("kind") == "proposal" {
			continue
		}
		setbacks = append(setbacks, setback{outcome, t.themeTags(), t.text("title") + " " + t.text("closed_reason") + " " + t.text("stall_status")})
	}
	for _, p := range proposals {
		if st.examine(idFragile, "."); p.status == "dismissed" || p.status == "blocked" {
			setbacks = append(setbacks, setback{p.status, p.tags, p.title})
		}
	}
	records := map[string][]int{}
	for i, s := range setbacks {
		for _, theme := range st.themesOf(s) {
			records[theme] = append(records[theme], i)
		}
	}
	themes := slices.SortedFunc(maps.Keys(records), func(a, b string) int { return cmp.Or(len(records[b])-len(records[a]), strings.Compare(a, b)) })
	st.FragileZones = []report.FragileZone{}
	for len(themes) > 0 && len(records[themes[0]]) >= minRecurrence && len(st.FragileZones) < topCount {
		covered := records[themes[0]]
		var names []string
		themes = slices.DeleteFunc(themes, func(theme string) bool {
			same := slices.Equal(records[theme], covered)
			if same {
				names = append(names, theme)
			}
			return same
		})
		zone := report.FragileZone{Theme: strings.Join(names[:min(len(names), topCount)], ", "), Reason: outcomes(setbacks, covered)}
		st.FragileZones = append(st.FragileZones, zone)
		st.reportBriefly(idFragile, ".", 0, names[0], "has a fragile zone, "+zone.Theme+": "+zone.Reason, "has a fragile zone: "+zone.Reason)
	}
}

func (st *state) themesOf(s setback) []string {
	themes := strings.FieldsFunc(strings.ToLower(st.clean(s.text)), func(r rune) bool { return !unicode.IsLetter(r) })
	themes = slices.DeleteFunc(themes, func(word string) bool { return utf8.RuneCountInString(word) < minThemeWord || isFiller(word) })
	for _, tag := range s.tags {
		if tag = st.clean(tag); !strings.Contains(tag, hidden) {
			themes = append(themes, strings.ToLower(tag))
		}
	}
	slices.Sort(themes)
	return slices.Compact(themes)
}

func isFiller(word string) bool {
	return textfile.IsAmong(word, "about after again been before being cancelled could does done from have into just longer more need needed needs "+
		"never only over should some still task than that their them then there they this until waiting were what when which while will with would your")
}

// outcomes reads as "2 cancelled, 1 waiting".
func outcomes(setbacks []setback, covered []int) string {
	counts := map[string]int{}
	for _, i := range covered {
		counts[setbacks[i].outcome]++
	}
	var parts []string
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[outcome], outcome))
	}
	return strings.Join(parts, ", ")
}
