package dream_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report/format"
)

const deadLink = "\n\n[a](gone.md)\n"

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func indentedList(levels int) string {
	var text strings.Builder
	for i := range levels {
		text.WriteString(strings.Repeat("  ", i) + "- x\n")
	}
	return text.String()
}

// hostile is a document, and the start of its one finding.
type hostile struct{ text, finding string }

// hostileDocuments each hold a dead link, which is either found or hidden only by a limit that says so.
func hostileDocuments() map[string]hostile {
	const found, past = "links to gone.md", "was not checked: "
	table := strings.Repeat("|a", 3000) + "|\n" + strings.Repeat("|-", 3000) + "|\n" + strings.Repeat("|\n", 3000)
	return map[string]hostile{
		"10 MB of text":               {strings.Repeat("An ordinary line of prose, with `code` and a [link](https://example.com) in it.\n\n", 125_000) + deadLink, found},
		"over 16 MiB":                 {strings.Repeat("x", 16<<20) + deadLink, past + "it is larger than the limit of 16 MiB"},
		"a line of links":             {strings.Repeat("[a](#top) ", 100_000) + deadLink, found},
		"a line of JSON":              {strings.Repeat(`{"a":[[1,2],[3]],"b":"c"},`, 40_000) + deadLink, found},
		"40 list levels":              {indentedList(40) + deadLink, found},
		"2,000 list levels":           {indentedList(2000) + deadLink, past + "its quotes and lists nest deeper"},
		"10,000 lists on a line":      {strings.Repeat("- ", 10_000) + "x" + deadLink, past + "its quotes and lists nest deeper"},
		"10 MB of quote marks":        {strings.Repeat(">", 10<<20) + deadLink, past + "its quotes and lists nest deeper"},
		"many deep quotes":            {strings.Repeat(strings.Repeat(">", 99)+"[b](#top)\n\n", 100_000) + deadLink, past + "it has more than the limit of 400000 deeply"},
		"a wide log with a link":      {strings.Repeat(strings.Repeat("[info] ", 74)+"\n", 9990) + "[b](#top)" + deadLink, past + "its paragraphs' lines times"},
		"300,000 dead links":          {numbered("- [a](g%d.md)\n", 300_000), past + "it has more than the limit of 150000 local"},
		"60,000 dead links":           {numbered("- [a](g%d.md)\n", 60_000), past + "it has more than the limit of 50000 links"},
		"many links and cited skills": {numbered("- [b](#top) skills/s%d/SKILL.md\n", 20_000) + deadLink, found},
		"open brackets":               {strings.Repeat("[", 50_000) + "[b](#top)" + deadLink, found},
		"open links":                  {strings.Repeat("[a](", 50_000) + deadLink, found},
		"open emphasis":               {strings.Repeat("*a_ ", 50_000) + "[b](#top)" + deadLink, found},
		"dense markup":                {strings.Repeat("*a* ", 400_000) + "[b](#top)" + deadLink, past + "it has more than the limit of 750000"},
		"a huge plain table":          {table + deadLink, found},
		"a huge table of links":       {table + "|[b](#top)" + deadLink, past + "its tables have more than"},
		"a pasted log":                {strings.Repeat("[info] started\n", 70_000) + deadLink, found},
		"a log with a link":           {strings.Repeat("[info] started\n", 70_000) + "[b](#top)" + deadLink, past + "it has a paragraph of more than"},
		"adjacent definitions":        {numbered("[d%d]: a.md\n", 100_000) + deadLink, past + "it has a paragraph of more than"},
		"equal headings":              {strings.Repeat("# Same\n", 10_000) + "[b](#same-9999)" + deadLink, found},
		"many headings and sections":  {"---\ntitle: t\n---\n" + strings.Repeat("### Deep\n", 20_000) + strings.Repeat("[b](#Deep)\n\n", 20_000) + deadLink, found},
		"many dead routes":            {numbered("[a](/guide/p%d)\n\n", 25_000) + deadLink, found},
		"fences that never close":     {strings.Repeat("```a\n", 50_000) + "```" + deadLink, found},
		"many components":             {numbered("<Tab%d>\n    *[b](#top)*\n", 40_000) + numbered("</Tab%d>\n", 40_000) + deadLink, found},
		"many admonitions":            {strings.Repeat("!!! note\n\n    [b](#top)\n\n", 50_000) + deadLink, found},
		"many comments":               {strings.Repeat("<!-- c -->\n", 100_000) + deadLink, found},
		"binary":                      {strings.Repeat("\x00\x01\x02\x00", 1000) + deadLink, past + "it is not text"},
		"an alias bomb":               {"---\na0: &a0 [x, x]\n" + aliasBomb() + "tags: *a40\nskills: *a40\n---" + deadLink, found},
		"an alias cycle":              {"---\nskills: &a [*a]\ntags: &b {b: *b}\n---" + deadLink, found},
		"many commands":               {"```sh\n" + strings.Repeat("make a ; ", 20_000) + "\n```" + deadLink, found},
		"many keys":                   {"---\n" + numbered("k%d: v\n", 30_000) + "---" + deadLink, found},
		"nested brackets in YAML":     {"---\na: " + strings.Repeat("[", 20_000) + "\n---" + deadLink, found},
	}
}

func aliasBomb() (text string) {
	for i := range 40 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	return text
}

func hostileRepo(t testing.TB, text string) *testrepo.Repo {
	repo := testrepo.New(t, "-- README.md --\n# Home\n[other](lost.md)\n-- CLAUDE.md --\n@CLAUDE.md @.claude/agents/a.md\n")
	repo.Write(".claude/agents/a.md", text)
	return repo
}

func TestHostileDocuments(t *testing.T) {
	for name, c := range hostileDocuments() {
		t.Run(name, func(t *testing.T) {
			var messages []string
			for _, f := range checktest.Run(t, hostileRepo(t, c.text).Dir).Findings {
				if f.Check == "broken-refs" && f.Severity.String() == "error" {
					messages = append(messages, f.Message)
				}
			}
			if len(messages) != 2 || !strings.HasPrefix(messages[0], c.finding) || !strings.HasPrefix(messages[1], "links to lost.md") {
				t.Errorf("got %.300q, want %q and the neighbour's finding", messages, c.finding)
			}
		})
	}
}

func BenchmarkHostileDocuments(b *testing.B) {
	for name, c := range hostileDocuments() {
		b.Run(name, func(b *testing.B) {
			repo := hostileRepo(b, c.text)
			b.ReportAllocs()
			for b.Loop() {
				checktest.Run(b, repo.Dir)
			}
		})
	}
}

// Each limit lets a file just within it through, and names itself just past it. Against a base, every further edit
// of that file is new.
func TestLimitsAtBothSides(t *testing.T) {
	const link = "[b](#top)\n"
	for _, c := range []struct {
		limit, file  string
		text         func(n int) string
		within, past int
	}{
		{"limit of 16 MiB", "a.md", func(n int) string { return strings.Repeat("x", n) }, 16 << 20, 16<<20 + 1},
		{"limit of 100 blocks", "a.md", func(n int) string { return strings.Repeat(">", n) + link }, 100, 103},
		{"limit of 100 blocks", "a.md", func(n int) string { return indentedList(n) + link }, 50, 52},
		{"limit of 750000 line ends", "a.md", func(n int) string { return link + strings.Repeat("\n", n-2) }, 750_000, 750_001},
		{"limit of 250000 cells", "a.md", func(n int) string {
			return strings.Repeat("a|", 499) + "a\n" + strings.Repeat("-|", 499) + "-\n" + strings.Repeat("|\n", n/500-2) + "|*" + link
		}, 250_000, 250_500},
		{"limit of 10000 lines", "a.md", func(n int) string { return numbered("[d%d]: #top\n", n) }, 10_000, 10_001},
		{"limit of 400000 deeply", "a.md", func(n int) string { return strings.Repeat(strings.Repeat(">", 84)+link+"\n", n/80) }, 400_000, 400_080},
		{"limit of 1000000000", "a.md", func(n int) string {
			return strings.Repeat(strings.Repeat("[a] ", n/10_000/10_000)+"\n", 9999) + link
		}, 1_000_000_000, 1_100_000_000},
		{"limit of 150000 local links", "a.md", func(n int) string { return strings.Repeat("- "+link, n) }, 150_000, 150_001},
		{"limit of 50000 links", "a.md", func(n int) string { return strings.Repeat("- [a](~/unchecked.md)\n", n) }, 50_000, 50_001},
		{"limit of 1 MiB", "topology.yaml", func(n int) string { return "#" + strings.Repeat("x", n-1) }, 1 << 20, 1<<20 + 1},
		{"limit of 1 MiB", "a.md", func(n int) string { return "---\na: " + strings.Repeat("x", n-8) + "\n---\n" }, 1 << 20, 1<<20 + 1},
		{"limit of 1,000,000 values", ".claude/settings.json", func(n int) string { return "[" + strings.Repeat("1,", n-2) + "1]" }, 1_000_000, 1_000_001},
		{"limit of 1000 patterns", ".claude/rules/a.md", func(n int) string { return "---\npaths: ['{" + numbered("%d,", n-1) + "*.md}']\n---\n" }, 1000, 1001},
	} {
		t.Run(c.limit, func(t *testing.T) {
			t.Parallel()
			repo := testrepo.NewGit(t, 1, "-- CLAUDE.md --\nBe brief.\n-- 01-a/context.md --\n")
			isNew := func(text string) bool {
				repo.Write(c.file, text)
				r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs", "cross-refs", "frontmatter", "agents"}})
				return strings.Contains(strings.Join(checktest.Lines(r.NewFirst()[:r.Comparison.New]), "\n"), c.limit)
			}
			if isNew(c.text(c.within)) {
				t.Error("a file within the limit is refused")
			}
			if !isNew(c.text(c.past)) {
				t.Error("a file past the limit gets no finding that names it")
			}
			if repo.Commit("padded"); !isNew(c.text(2*c.past - c.within)) {
				t.Error("an edit behind the padding is not new")
			}
		})
	}
}

// Whichever checks need the padded file, they make one finding of it.
func TestEachCheckThatNeedsAFileNamesItsLimit(t *testing.T) {
	huge, deep := "\n#"+strings.Repeat("x", 16<<20), "\n\n"+strings.Repeat(">", 110)+"x"
	const skill = "skills/a/SKILL.md"
	for _, c := range []struct{ checks, file, text, want string }{
		{"agents/missing-target", "CLAUDE.md", "@docs/gone.md" + deep, "error agents/missing-target"},
		{"agents/dead-command", "CLAUDE.md", "`make gone`" + deep, "error agents/dead-command"},
		{"agents/dead-path", "CLAUDE.md", "`docs/gone.md`" + deep, "error agents/dead-path"},
		{"agents/missing-target agents/dead-path broken-refs", "CLAUDE.md", "@docs/gone.md" + deep, "error agents/missing-target"},
		{"frontmatter", skill, huge, "error frontmatter"},
		{"agents/manifest", skill, huge, "error agents/manifest"},
		{"agents broken-refs frontmatter", skill, huge, "error broken-refs"},
		{"agents/dead-command", "Makefile", "build:" + huge, "warn agents/dead-command"},
		{"agents/dead-command", "package.json", "[" + strings.Repeat("1,", 1_000_000) + "1]", "warn agents/dead-command"},
		{"cross-refs", "topology.yaml", huge, "error cross-refs"},
		{"index-drift", ".optimal/config.yaml", huge, "error index-drift"},
	} {
		t.Run(c.checks+" "+c.file, func(t *testing.T) {
			repo := testrepo.New(t, "-- AGENTS.md --\nRun `make build`.\n-- Makefile --\nbuild:\n-- 01-a/context.md --\n---\nkind: x\n---\n-- topology.yaml --\n")
			repo.Write(c.file, c.text)
			checktest.Want(t, checktest.Run(t, repo.Dir, strings.Fields(c.checks)...).Findings, c.want+" "+c.file+" was not checked:")
		})
	}
}

func TestThousandsOfIdenticalFilesAreOneFinding(t *testing.T) {
	repo := testrepo.New(t, numbered("-- notes/%d.md --\n"+strings.Repeat("The same words again. ", 10)+"\n", 2000))
	if findings := checktest.Run(t, repo.Dir, "duplicates").Findings; len(findings) != 1 || len(findings[0].Related) == 0 {
		t.Errorf("got %.300q", checktest.Lines(findings))
	}
}

func TestSymlinkLoopsEnd(t *testing.T) {
	repo := testrepo.New(t, "-- README.md --\n[a](one/a.md) [b](skills/up/skills/up/README.md) [c](gone.md)\n-- one | symlink --\ntwo\n-- two | symlink --\none\n"+
		"-- skills/up | symlink --\n..\n-- .claude/skills | symlink --\nskills\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs", "agents").Findings, "error broken-refs README.md:1 links to gone.md,")
}

func TestACrashMarksTheReport(t *testing.T) {
	faulty := &checks.Suite{Name: "faulty", Absent: func(checks.Input) string { return "" }, Checks: []*checks.Check{{ID: "faulty", Run: func(*checks.Pass) { panic("oops") }}}}
	outcome, err := checktest.Open(t, dream.Options{Dir: testrepo.New(t, "-- a.md --\n").Dir, Suites: []*checks.Suite{faulty}}).Run()
	if err != nil || outcome.Crash == nil || !outcome.Report.Incomplete {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestSARIFIsCutToCodeScanningsLimit(t *testing.T) {
	repo := testrepo.New(t, "")
	repo.Write("many.md", numbered("- [a](gone-%d.md)\n", 25_001))
	r := checktest.Run(t, repo.Dir, "broken-refs")
	if log, err := format.SARIF(r, format.SARIFOptions{}); err != nil || strings.Count(string(log), `"ruleId"`) != 25_000 || len(r.Findings) != 25_001 {
		t.Errorf("the SARIF is not cut, or the report is: %d findings, %v", len(r.Findings), err)
	}
}

func TestInputsWithinTheirLimitAreRead(t *testing.T) {
	repo := testrepo.New(t, "")
	stored, err := os.ReadFile("testdata/released/1/flat.json")
	if err != nil {
		t.Fatal(err)
	}
	repo.Write("stored.json", string(stored)+strings.Repeat(" ", 128<<20-len(stored)))
	if _, err := dream.ReadReport(repo.Path("stored.json")); err != nil {
		t.Errorf("a report of 128 MiB gives %v", err)
	}
	for _, text := range []string{"#" + strings.Repeat("x", 1<<20-1), "exclude: [" + numbered("p%d, ", 19_990) + "]"} {
		repo.Write(".dreamcheck.yml", text)
		checktest.Open(t, dream.Options{Dir: repo.Dir})
	}
}

func TestOversizedInputsNameTheirLimit(t *testing.T) {
	repo := testrepo.New(t, "-- stored.json --\n")
	if err := os.Truncate(repo.Path("stored.json"), 128<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := dream.ReadReport(repo.Path("stored.json")); err == nil || !strings.Contains(err.Error(), "stored.json: it is larger than the limit of 128 MiB") {
		t.Errorf("a huge report gives %v", err)
	}
	for text, want := range map[string]string{
		"#" + strings.Repeat("x", 1<<20):                                                                                     "limit of 1 MiB",
		"exclude: [" + numbered("'"+strings.Repeat("{a,b}", 9)+"%d*', ", 40) + "]":                                           "limit of 20000 values",
		"overrides:\n- &o {checks: {stale: off}, paths: [" + numbered("p%d, ", 200) + "]}\n" + strings.Repeat("- *o\n", 200): "limit of 20000 values",
	} {
		repo.Write(".dreamcheck.yml", text)
		if _, err := dream.Open(dream.Options{Dir: repo.Dir}); err == nil || !strings.Contains(err.Error(), ".dreamcheck.yml") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want the %s", err, want)
		}
	}
}

func TestTheFullestFilesGiveWayPastTheLimitOfARun(t *testing.T) {
	repo := testrepo.New(t, "-- README.md --\n[a](gone.md)\n")
	for check, line := range map[string]string{"broken-refs": "- [a](gone.md)\n", "agents/hidden-text": "\U000E0061\n"} {
		repo.Write(".claude/rules/a.md", strings.Repeat(line, 49_998))
		repo.Write(".claude/rules/b.md", strings.Repeat(line, 3))
		r := checktest.Run(t, repo.Dir, check)
		if lines := checktest.Lines(r.Findings); len(lines) > 5 || !strings.Contains(lines[0], "error "+check+" .claude/rules/a.md was not checked: it has 49,998 faults") || !strings.Contains(lines[3], "b.md:3") {
			t.Errorf("%s gives %d findings, from %q on", check, len(lines), lines[0])
		}
	}
}
