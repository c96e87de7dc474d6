package hermit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/report"
)

const (
	metricsName = "state/routine-metrics.jsonl"
	// windowDays is how far back a routine's counts reach, as in Hermit.
	windowDays = 14
)

type event struct {
	Stamp   string `json:"ts"`
	Routine string `json:"routine_id"`
	Event   string
	Detail  json.RawMessage
	time    time.Time
}

func (st *state) readRoutines(reflection yamldoc.Value) {
	st.Routines = []report.Routine{}
	events, hasHistory := st.readEvents()
	for _, v := range st.settings.Get("routines").Items() {
		id := v.Get("id").Text()
		r := report.Routine{ID: st.clean(id), Enabled: v.Get("enabled").IsBool(true), Schedule: st.clean(v.Get("schedule").Text()), HasHistory: hasHistory}
		lastFailure := st.count(&r, events[id])
		if id == "reflect" || strings.HasSuffix(id, ":reflect") {
			if last := st.time("state/reflection-state.json", reflection.Get("last_reflection")); !last.IsZero() {
				r.LastRun = new(last.UTC())
			}
			r.Reflection = st.reflection(reflection.Get("counters"))
		}
		st.Routines = append(st.Routines, r)
		if st.examine(idRoutines, configName); r.Enabled && r.Failures > 0 {
			failed := fmt.Sprintf("failed in %d of its %d runs of the last %d days", r.Failures, r.Failures+r.Fires, windowDays)
			st.reportBriefly(idRoutines, configName, v.Line(), id,
				fmt.Sprintf("has the routine %s, which %s (last: %s)", r.ID, failed, st.clean(lastFailure)), "has a routine that "+failed)
		}
	}
}

// readEvents returns each routine's past events in order, and whether there is a history file.
func (st *state) readEvents() (map[string][]event, bool) {
	file := st.dir.Lookup(metricsName)
	if file == nil {
		return nil, false
	}
	st.examine(idStateFiles, metricsName)
	doc, err := file.Document()
	if err != nil {
		st.reportMalformed(metricsName, 0, "", "cannot be read: "+err.Error())
		return nil, false
	}
	events := map[string][]event{}
	firstBad, bad, cause := 0, 0, ""
	for n := 1; n <= doc.Lines().Count(); n++ {
		var e event
		line, dated := bytes.TrimSpace(doc.Lines().Text(n)), false
		if json.Unmarshal(line, &e) == nil {
			e.time, dated = textfile.ParseTime(e.Stamp, st.zone)
		}
		switch {
		case len(line) == 0:
		case !dated || e.Routine == "" || e.Event == "":
			if bad == 0 && !dated && e.Stamp != "" {
				cause = ", where " + textfile.DateFault(st.clean(e.Stamp))
			}
			firstBad, bad = cmp.Or(firstBad, n), bad+1
		case !e.time.After(st.Now):
			events[e.Routine] = append(events[e.Routine], e)
		}
	}
	if bad > 0 {
		st.reportMalformed(metricsName, firstBad, "", fmt.Sprintf("has malformed lines, which were skipped: %d, the first here%s", bad, cause))
	}
	for _, list := range events {
		slices.SortStableFunc(list, func(a, b event) int { return a.time.Compare(b.time) })
	}
	return events, true
}

// count takes the last run from the whole history, so that a monthly routine does not look dead.
func (st *state) count(r *report.Routine, events []event) (lastFailure string) {
	start, running := st.Now.AddDate(0, 0, -windowDays), false
	for _, e := range events {
		if e.Event == "fired" {
			r.LastRun, r.SkipReason = new(e.time.UTC()), ""
		}
		if e.time.Before(start) {
			continue
		}
		switch kind, reason, _ := strings.Cut(e.Event, "-"); {
		case kind == "fired":
			r.Fires, running = r.Fires+1, false
		case kind == "skipped":
			r.Skips, r.SkipReason = r.Skips+1, st.clean(reason)
		case e.Event == "failed-interrupted":
			r.Interrupted, running = r.Interrupted+1, false
		case kind == "failed":
			r.Failures, lastFailure, running = r.Failures+1, reason, false
		case kind == "started":
			if running && string(e.Detail) != `"retry"` {
				r.Incomplete++
			}
			running = true
		}
	}
	return lastFailure
}

func (st *state) reflection(counters yamldoc.Value) *report.Reflection {
	if !counters.IsMap() {
		return nil
	}
	since := counters.Get("since").Text()
	r := &report.Reflection{
		Runs: counters.Get("total_runs").Int(0), Empty: counters.Get("empty_runs").Int(0), Since: st.clean(since[:min(len(since), len(time.DateOnly))]),
		Proposals: counters.Get("proposals_created").Int(0), Micro: counters.Get("micro_proposals_queued").Int(0),
	}
	byCode := counters.Get("judge_suppress_by_code")
	usual := []string{"no-evidence", "covered-by-memory", "no-sessions"}
	var others []string
	for code := range byCode.Fields() {
		if !slices.Contains(usual, code) {
			others = append(others, code)
		}
	}
	slices.Sort(others)
	for _, code := range append(usual, others...) {
		if n := byCode.Get(code).Int(0); n > 0 {
			r.Suppressed = append(r.Suppressed, fmt.Sprintf("%s:%d", st.clean(code), n))
		}
	}
	return r
}
