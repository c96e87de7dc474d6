package dream_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/report"
)

// everyFormat has Markdown, JSON, JSON Lines, YAML and the configuration, each with something to find.
const everyFormat = `-- .dreamcheck.yml --
# réglages
checks:
  quality: off
exclude: [brouillé.md]
-- brouillé.md --
[a](gone.md)
-- README.md --
---
title: Café
---
# Café

-	[ok](café.md#crème) [bad](café.md#thé) <!-- é -->
-- café.md --
## Crème
-- .claude/settings.json --
{
	"note": "é",
	"hooks": [{"command": "sh ./absent.sh"}]
}
-- .hermit/config.json --
{"routines": [{"id": "été", "enabled": true}]}
-- .hermit/state/routine-metrics.jsonl --
{"ts": "2026-06-14T09:00:00Z", "routine_id": "été", "event": "failed-timeout"}
{"ts": "2026-06-14T10:00:00Z", "routine_id": "été", "event": "fired"}
-- topology.yaml --
routing_rules:
  - {name: Pâté, condition: {entity_mention: [pâté]}, destination: b}
-- 01-a/signals/2026-06-01-x.md --
---
title: X
genre: note
date: 2026-06-01
---
Du pâté.
-- 02-b/context.md --
---
kind: x
---
`

func TestEveryFormGivesTheSameResult(t *testing.T) {
	lines := func(archive string) []string {
		return checktest.Lines(checktest.Run(t, testrepo.NewGit(t, 1, archive).Dir).Findings)
	}
	want := lines(everyFormat)
	if len(want) != 4 {
		t.Fatalf("the plain form gives %q", want)
	}
	forms := map[string]string{}
	for _, marker := range []string{"bom", "crlf", "cr", "bom crlf", "utf16", "crlf utf16be"} {
		forms[marker] = strings.ReplaceAll(everyFormat, " --\n", " | "+marker+" --\n")
	}
	forms["decomposed names"] = strings.NewReplacer("-- café", norm.NFD.String("-- café"), "-- brouillé", norm.NFD.String("-- brouillé")).Replace(everyFormat)
	forms["decomposed links"] = strings.Replace(everyFormat, "café.md#crème", norm.NFD.String("café.md#crème"), 1)
	forms["tabs"] = strings.NewReplacer(`, "routine_id"`, ",\t\"routine_id\"", "quality: off", "quality:\toff", "genre: note", "genre:\tnote\t", ", destination", ",\tdestination").Replace(everyFormat)
	forms["comments in YAML"] = strings.NewReplacer("destination: b}", "destination: b} # why", "genre: note", "genre: note # or memo").Replace(everyFormat)
	forms["other dates"] = strings.NewReplacer("2026-06-14T09:00:00Z", "14 Jun 2026", "2026-06-14T10:00:00Z", "2026-06-14 10:00:00 UTC", "date: 2026-06-01", "date: June 1, 2026").Replace(everyFormat)
	for name, archive := range forms {
		if archive == everyFormat {
			t.Errorf("%s is the plain form", name)
		}
		if got := lines(archive); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
		}
	}
}

// A file's name may be composed in one place and decomposed in the other, whatever format names it.
func TestDecomposedNamesInEveryFormat(t *testing.T) {
	const archive = `-- .dreamcheck.yml --
exclude: [café.md]
-- .claude/settings.json --
{"hooks": [{"command": "sh ./café.sh"}, {"command": "sh ./absent.sh"}]}
-- .claude/rules/a.md --
---
paths: [café.sh]
---
-- café.sh --
-- café.md --
[a](gone.md)
`
	names := strings.ReplaceAll(archive, "-- café", norm.NFD.String("-- café"))
	texts := strings.ReplaceAll(norm.NFD.String(archive), norm.NFD.String("-- café"), "-- café")
	for _, form := range []string{archive, names, texts} {
		checktest.Want(t, checktest.Run(t, testrepo.New(t, form).Dir, "agents", "broken-refs").Findings, "error agents/missing-target .claude/settings.json:1 runs ./absent.sh,")
	}
}

func TestAnAmbiguousFormIsNamed(t *testing.T) {
	const cause = "day or the month first"
	repo := testrepo.NewGit(t, 200, "-- tab.md --\n---\ntags:\n\t- a\n---\n-- 01-a/context.md --\n---\nkind: x\nupdated: 03/04/2026\n---\n"+
		"-- 02-b/context.md --\n---\nkind: x\nupdated: June 1, 2026\n---\n"+
		"-- CLAUDE.md --\n-- .github/.sync-manifest.json --\n{\"lastSync\": \"03/04/2026\"}\n-- r.json --\n{\"timestamp\": \"03/04/2026\"}\n")
	repo.Add("-- later.txt --\n").Commit("later")
	r := checktest.Run(t, repo.Clone("--depth=1").Dir, "frontmatter", "stale", "pulse/sync")
	if found := strings.Join(checktest.Lines(r.Findings), "\n"); !strings.Contains(found, "a tab cannot indent") || !strings.Contains(found, cause) {
		t.Errorf("the findings are:\n%s", found)
	}
	if passed := checktest.Check(t, r, "stale").NotChecked; !strings.Contains(fmt.Sprint(passed), cause) {
		t.Errorf("stale passes over %+v", passed)
	}
	hermit := testrepo.New(t, "-- .hermit/config.json --\n{}\n-- .hermit/state/routine-metrics.jsonl --\n"+`{"ts": "03/04/2026", "routine_id": "a", "event": "fired"}`)
	if found := fmt.Sprint(checktest.Lines(checktest.Run(t, hermit.Dir, "hermit/state-files").Findings)); !strings.Contains(found, cause) {
		t.Errorf("JSON Lines give %s", found)
	}
	if _, err := dream.ReadReport(repo.Path("r.json")); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("the report gives %v", err)
	}
}

func TestAStoredReportOpensInEveryForm(t *testing.T) {
	for _, marker := range []string{"bom", "crlf", "utf16", "crlf utf16be"} {
		repo := testrepo.New(t, "-- r.json | "+marker+" --\n{\n\t\"timestamp\": \"25 Mar 2026\", \"skills\": 3, \"reason\": \"café\"\n}\n")
		if r, err := dream.ReadReport(repo.Path("r.json")); err != nil || r.Skills != 3 || r.Reason != "café" || r.Timestamp.Day() != 25 {
			t.Errorf("%s: got %+v, %v", marker, r, err)
		}
	}
}

func TestCommentsWhereTheHostAllowsThem(t *testing.T) {
	const hooks = "{\n\t// why\n\t\"hooks\": [{\"command\": \"sh ./absent.sh\"}, /* and */],\n}\n"
	repo := testrepo.New(t, "-- CLAUDE.md --\n-- .cursor/hooks.json --\n"+hooks+"-- .github/hooks/a.json --\n"+hooks+"-- .claude/settings.json --\n"+hooks)
	checktest.Want(t, checktest.Run(t, repo.Dir, "agents").Findings,
		"error agents/missing-target .cursor/hooks.json:3", "error agents/missing-target .github/hooks/a.json:3", "error agents/missing-target .claude/settings.json:3",
		"error agents/manifest .claude/settings.json:2 is not valid JSON, so its host cannot load it: it has a comment,")
}

func TestDateSpellings(t *testing.T) {
	want := time.Date(2026, 3, 25, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{
		"2026-03-25", "2026-3-25", "2026/03/25", "25.03.2026", "03/25/2026", "25/03/2026", "25 Mar 2026", "March 25, 2026", "20260325",
		"2026-03-25T00:00:00.000Z", "2026-03-25T01:00:00+0100", "2026-03-25 00:00:00", "2026-03-24 17:00:00 -07:00", "2026-03-25 00:00:00 UTC",
		"2026/03/25 00:00:00", "3/25/2026 12:00:00 AM", "25-03-2026", "Mar 25 2026", "March 25th, 2026", "2026-03-25T02:00:00+02", "20260325T000000Z",
		"Wed Mar 25 00:00:00 UTC 2026", "Wed Mar 25 01:00:00 2026 +0100", "2026-03-25 01:00:00 +0100 CET",
	} {
		if got, ok := textfile.ParseTime(text, time.UTC); !ok || !got.Equal(want) {
			t.Errorf("%s reads as %v", text, got)
		}
	}
	if _, ok := textfile.ParseTime("03/04/2026", time.UTC); ok || !strings.Contains(textfile.DateFault("03/04/2026"), "day or the month first") {
		t.Error("an ambiguous date was guessed, or its cause is not named")
	}
}

func TestNoSettingReadsOutsideTheRepository(t *testing.T) {
	outer := testrepo.New(t, `
-- secret/index.db | sql --
CREATE TABLE contexts (id, path, content); INSERT INTO contexts VALUES ('a', 'SECRET.md', '');
-- secret/config.json --
{"channels": {"SECRET": {}}}
-- secret/a.md --
SECRET: [SECRET](SECRET.md)
-- repo/01-a/context.md --
-- repo/.optimal/config.yaml --
engine: {index_db: ../secret/index.db}
-- repo/.system | symlink --
../secret
-- repo/.hermit | symlink --
../secret
-- repo/memories | symlink --
../secret
-- repo/CLAUDE.md --
@../secret/a.md
`)
	r := checktest.Run(t, outer.Path("repo"))
	if data, _ := r.JSON(); strings.Contains(string(data), "SECRET") || checktest.Check(t, r, "index-drift").State != report.Skipped || r.Pulse.MemoryMeasured || len(r.Context[0].Files) != 1 {
		t.Errorf("something outside was read:\n%s", data)
	}
	outer.Write("repo/.dreamcheck.yml | symlink", "../secret/a.md")
	if _, err := dream.Open(dream.Options{Dir: outer.Path("repo")}); err == nil || strings.Contains(err.Error(), "SECRET") {
		t.Errorf("a configuration that leads outside gives %v", err)
	}
}
