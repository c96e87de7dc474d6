package hermit_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func run(t *testing.T, archive string) *report.Report {
	return checktest.Run(t, testrepo.NewGit(t, 1, "-- .gitignore --\n.hermit/\n"+archive).Dir, "hermit")
}

func busy(t *testing.T) string {
	archive, err := os.ReadFile("testdata/busy.txtar")
	if err != nil {
		t.Fatal(err)
	}
	_, files, _ := strings.Cut(string(archive), "\n")
	return files
}

func TestWholeCards(t *testing.T) {
	r := run(t, busy(t))
	checktest.Golden(t, "testdata/busy.golden", format.HermitCard(r, format.HermitOptions{Lint: true, Verbose: true})+"\n"+strings.Join(checktest.Lines(r.Findings), "\n")+"\n")
	if rt := r.Hermit.Runtime; rt.SessionID != "S-004" || rt.LastActivity != "2026-06-15T11:00:00Z" {
		t.Errorf("runtime: %+v", rt)
	}
	for _, dir := range []string{".hermit", ".claude-code-hermit"} {
		r = run(t, "-- "+dir+"/state/.keep --\n")
		checktest.Want(t, r.Findings)
		checktest.Golden(t, "testdata/empty.golden", format.HermitCard(r, format.HermitOptions{}))
	}
}

func TestLines(t *testing.T) {
	reflect := func(state string) string {
		return "-- .hermit/config.json --\n" + `{"routines": [{"id": "reflect", "schedule": "@daily", "enabled": true}]}` + "\n-- .hermit/state/reflection-state.json --\n" + state
	}
	for _, c := range [][2]string{
		{reflect(`{"last_reflection": "2026-06-15T09:00:00Z"}`), "- reflect: enabled, schedule @daily, last ran 3h ago\n"},
		{reflect(`{"counters": {"total_runs": 0, "since": "2026-06-01T23:30:00-07:00"}}`), "@daily, no runs yet (since 2026-06-01)\n"},
		{reflect(`{"counters": {"total_runs": 4, "empty_runs": 4, "since": null, "judge_suppress_by_code": {"no-evidence": 0}}}`), "no run recorded | 4 runs, 4 empty\n"},
		{reflect(`{"queue": [{"status": "pending", "question": "Old?", "ts": "2026-06-01"}, {"status": "dismissed", "question": "No"}, {"status": "accepted", "observation": "New", "ts": "2026-06-02"}]}`), "learnings\n- New\n- Old?\n"},
		{"-- .hermit/state/alert-state.json --\n{\"alerts\": {}}", "- No active alerts\n"},
		{"-- .hermit/state/alert-state.json --\n" + `{"alerts": {"a": {"suppressed": true, "first_seen": "2026-06-10"}}}`, "- No active alerts, 1 suppressed (oldest 5d ago)\n"},
		{"-- .hermit/state/alert-state.json --\n{\n\"alerts\": {},\n}", "warning: .hermit/state/alert-state.json:3 is not valid JSON: it has a comma after the last member"},
		{"-- .hermit/config.json --\n{", "### Stale proposals"},
		{"-- .hermit/raw/.keep --\n", "- 0 raw, 0 compiled, 0 archived\n\nKnowledge base is clean. (0 raw, 0 compiled, 0 archived)\n"},
		{"-- .hermit/raw/a.md --\n---\ntype: x\n---\n", "schema-missing (1):\n  knowledge-schema.md [—] — knowledge-schema.md not found — type declarations not enforced. Run /hatch or create the file.\n"},
		{"-- .hermit/raw/a.md --\n---\ntype: x\n---\n-- .hermit/knowledge-schema.md --\n## Raw Captures\n<!--\n- x: sample\n-->\n", "knowledge-schema.md has no declared types — add entries under ## Work Products and ## Raw Captures.\n"},
		{"-- .hermit/tasks/T-1.md --\n---\ntitle: T\nstatus: open\nopened_at: 01/02/2026\n---\n", "01/02/2026 could have the day or the month first"},
		{"-- .hermit/node/bin/x --\n", "skipped, as .hermit holds no state of the Hermit agent; it may be the Hermit package manager's"},
	} {
		if card := format.HermitCard(run(t, c[0]), format.HermitOptions{Lint: true}); !strings.Contains(card, c[1]) {
			t.Errorf("%q is not in:\n%s", c[1], card)
		}
	}
}

func TestThresholdsAtBothSides(t *testing.T) {
	const schema = "-- .hermit/knowledge-schema.md --\n## Work Products\n- t: x\n## Raw Captures\n- t: x\n"
	daysAgo := func(days int) string { return testrepo.Now().AddDate(0, 0, -days).Format("2006-01-02T15:04:05Z") }
	for text, archive := range map[string]func(over int) string{
		"Past retention (>14d)": func(over int) string { return "-- .hermit/raw/a.md --\n---\ncreated: " + daysAgo(14+over) + "\n---\n" },
		"Stale (>60d": func(over int) string {
			return "-- .hermit/compiled/a.md --\n---\ntype: t\ncreated: " + daysAgo(60+over) + "\n---\n"
		},
		"Body is 2501 chars (budget: 2500).": func(over int) string {
			return "-- .hermit/compiled/a.md --\n---\ntype: t\n---\n\n😀" + strings.Repeat("x", 2497+over) + "\n"
		},
		"151 lines (limit: 150).": func(over int) string {
			return "-- .hermit/compiled/a.md --\n---\ntype: t\n---\n" + strings.Repeat("x\n", 146+over)
		},
		"Working set has 21 active types (warn threshold: 20).": func(over int) (files string) {
			for i := range 20 + over {
				files += fmt.Sprintf("-- .hermit/compiled/%d.md --\n---\ntype: t%d\ncreated: 2026-06-10\n---\n", i, i)
			}
			return files
		},
		"0 fires in 14d": func(over int) string {
			return "-- .hermit/config.json --\n" + `{"routines": [{"id": "a", "enabled": true}]}` + "\n-- .hermit/state/routine-metrics.jsonl --\n" +
				`{"routine_id": "a", "event": "fired", "ts": "` + daysAgo(14+over) + `"}`
		},
	} {
		for over := range 2 {
			if card := format.HermitCard(run(t, schema+archive(over)), format.HermitOptions{Lint: true}); strings.Contains(card, text) != (over == 1) {
				t.Errorf("%q, %d over:\n%s", text, over, card)
			}
		}
	}
}

func TestLengthRule(t *testing.T) {
	card := func(alert int) string {
		return format.HermitCard(run(t, "-- .hermit/config.json --\n"+`{"routines": [{"id": "a"}, {"id": "b"}, {"id": "c"}]}`+
			"\n-- .hermit/state/alert-state.json --\n"+`{"alerts": {"k": {"text": "`+strings.Repeat("é", alert)+`"}}}`), format.HermitOptions{})
	}
	fits := 1500 - utf8.RuneCountInString(card(1)) + 1
	if !strings.Contains(card(fits), "- c: disabled") || strings.Contains(card(fits+1), "- c:") {
		t.Errorf("the routines are not cut from 1,501 characters:\n%s", card(fits+1))
	}
	if long := card(3000); !strings.Contains(long, strings.Repeat("é", 3000)) || !strings.Contains(long, "- b: disabled") {
		t.Errorf("a protected section was cut:\n%s", long)
	}
}
