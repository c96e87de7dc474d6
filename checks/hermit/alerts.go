package hermit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/report"
)

type alert struct {
	key, label string
	since      time.Time
	suppressed bool
}

// readAlerts merges the four files, as Hermit's own dashboard does.
func (st *state) readAlerts() {
	var all []alert
	for _, name := range []string{"state/alert-state.json", "state/doctor-alerts.json", "state/telemetry-alert.json", "state/budget-alerts.json"} {
		file := st.json(name)
		if !file.Exists() {
			continue
		}
		st.Alerts = &report.Alerts{}
		st.examine(idAlerts, name)
		for key, v := range file.Get("alerts").Fields() {
			a := alert{
				key: key, label: st.clean(cmp.Or(v.Get("text").Text(), v.Get("message").Text(), key)),
				since: cmp.Or(st.time(name, v.Get("first_seen")), st.time(name, v.Get("ts"))), suppressed: v.Get("suppressed").IsBool(true),
			}
			if all = append(all, a); a.suppressed {
				continue
			}
			var age string
			if days := st.daysSince(a.since); days != nil {
				age = fmt.Sprintf(" (%dd)", *days)
			}
			st.reportBriefly(idAlerts, name, v.Line(), key, "has an active alert: "+a.label+age, "has an active alert"+age)
		}
	}
	slices.SortFunc(all, func(a, b alert) int { return cmp.Or(earlier(a.since, b.since), strings.Compare(a.key, b.key)) })
	for _, a := range slices.Backward(all) { // the oldest is written last
		if a.suppressed {
			st.Alerts.Suppressed, st.Alerts.OldestSuppressedDays = st.Alerts.Suppressed+1, st.daysSince(a.since)
		} else {
			st.Alerts.Active, st.Alerts.Oldest, st.Alerts.OldestDays = st.Alerts.Active+1, a.label, st.daysSince(a.since)
		}
	}
}
