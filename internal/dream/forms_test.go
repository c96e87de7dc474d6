package dream_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/dreamcheck/dreamcheck/internal/checktest"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/textfile"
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
	for _, marker := range []string{"bom", "crlf", "cr", "bom crlf", "utf16", "crlf utf16be", "cp1252"} {
		forms[marker] = strings.ReplaceAll(everyFormat, " --\n", " | "+marker+" --\n")
	}
	forms["decomposed names"] = strings.NewReplacer("-- café", norm.NFD.String("-- café"), "-- brouillé", norm.NFD.String("-- brouillé")).Replace(everyFormat)
	forms["decomposed links"] = strings.Replace(everyFormat, "café.md#crème", norm.NFD.String("café.md#crème"), 1)
	for name, archive := range forms {
		if got := lines(archive); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
		}
	}
}

func TestAStoredReportOpensInEveryForm(t *testing.T) {
	for _, marker := range []string{"bom", "crlf", "utf16", "crlf utf16be", "cp1252"} {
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
	} {
		if got, ok := textfile.ParseTime(text, time.UTC); !ok || !got.Equal(want) {
			t.Errorf("%s reads as %v", text, got)
		}
	}
	if _, ok := textfile.ParseTime("03/04/2026", time.UTC); ok || !strings.Contains(textfile.DateFault("03/04/2026"), "day or the month first") {
		t.Error("an ambiguous date was guessed, or its cause is not named")
	}
}

// A layout works, or loses only what needs history and says why.
func TestRepositoryLayouts(t *testing.T) {
	const files = "-- .gitignore --\n*.gen.md\n-- README.md --\n# Home\nStatus: active\n\n[a](gone.md) [b](docs/b.md#b) [c](sub/inner.md) [d](kept.gen.md)\n-- docs/b.md --\n# B\n"
	start := func(t *testing.T, args ...string) *testrepo.Repo {
		repo := testrepo.New(t, "").At(200).Add(files + "-- kept.gen.md --\n# Kept\n")
		repo.Git(append([]string{"init", "--quiet"}, args...)...)
		repo.Git("add", "--force", "--all")
		repo.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", len(repo.Git("hash-object", "README.md")))+",sub")
		repo.Git("commit", "--quiet", "--message=first")
		repo.Git("commit", "--quiet", "--allow-empty", "--message=second")
		repo.Git("config", "uploadpack.allowFilter", "true")
		return repo.Clone()
	}
	after := func(commands ...string) func(*testing.T) *testrepo.Repo {
		return func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			for _, command := range commands {
				repo.Git(strings.Fields(command)...)
			}
			return repo
		}
	}
	cloned := func(args ...string) func(*testing.T) *testrepo.Repo {
		return func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			repo.Git("config", "uploadpack.allowFilter", "true")
			repo.At(10).Write("other.txt", "")
			repo.Commit("third")
			return repo.Clone(args...)
		}
	}
	for name, c := range map[string]struct {
		make func(*testing.T) *testrepo.Repo
		lost string
	}{
		"index v4 and multi-pack index": {after("update-index --index-version 4", "repack -d --write-midx"), ""},
		"split index":                   {after("update-index --split-index"), ""},
		"sparse checkout":               {after("sparse-checkout set nothing"), ""},
		"sparse index":                  {after("sparse-checkout set --sparse-index nothing"), ""},
		"odd configuration":             {after("config core.repositoryformatversion 1", "config extensions.worktreeConfig true", "config --add remote.origin.fetch ^refs/heads/x", "config branch.x.merge refs/pull/1/head"), ""},
		"blobless":                      {cloned("--filter=blob:none"), ""},
		"treeless":                      {cloned("--filter=tree:0"), "not in this clone"},
		"shallow":                       {cloned("--depth=1"), "fetch-depth: 0"},
		"alternates": {func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			return repo.Clone("--reference", repo.Dir)
		}, ""},
		"alternates of alternates": {func(t *testing.T) *testrepo.Repo {
			origin := start(t)
			middle := origin.Clone("--reference", origin.Dir)
			return middle.Clone("--reference", middle.Dir)
		}, ""},
		"linked work tree": {func(t *testing.T) *testrepo.Repo {
			linked := testrepo.New(t, "")
			start(t).Git("worktree", "add", "--quiet", "--detach", linked.Dir)
			return linked
		}, ""},
		"loose-objects packs": {func(t *testing.T) *testrepo.Repo {
			repo := start(t)
			repo.Commit("loose")
			repo.Git("maintenance", "run", "--task=loose-objects")
			repo.Git("prune-packed")
			return repo
		}, ""},
		"SHA-256": {func(t *testing.T) *testrepo.Repo { return start(t, "--object-format=sha256") }, "SHA-256"},
		"reftable": {func(t *testing.T) *testrepo.Repo { // by its setting, which an older git cannot make
			repo := start(t)
			repo.Write(".git/config", repo.Read(".git/config")+"[extensions]\n\trefStorage = reftable\n")
			return repo
		}, "reftable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := c.make(t)
			repo.Write(".gitmodules", "[submodule \"sub\"]\n\tpath = sub\n")
			r := checktest.Run(t, repo.Dir)
			want := []string{"error broken-refs README.md:4 links to gone.md,", "warn stale README.md was last updated 200 days ago,"}
			if stale := checktest.Check(t, r, "stale"); c.lost != "" {
				if want = want[:1]; !strings.Contains(stale.Reason, c.lost) && stale.NotChecked == nil {
					t.Errorf("stale does not say what it lost: %+v", stale)
				}
			}
			checktest.Want(t, r.Findings, want...)
		})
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
