package lsp_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

const (
	handbook = "-- .dreamcheck.yml --\nchecks: {orphans: off, quality: off}\n-- README.md --\n# Home\n\n[a](docs/a.md#use)\n-- docs/a.md --\n# A\n\n## Use\n"
	none     = `"diagnostics":[]`
)

func TestDiagnosticsFollowBuffersDiskAndConfiguration(t *testing.T) {
	repo := testrepo.NewGit(t, 1, handbook)
	e := start(t, repo.Dir)
	e.open("README.md", repo.Read("README.md"))
	e.await("README.md", none)
	e.open("docs/a.md", "# A\n")
	e.await("README.md", "no such section")
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri("docs/a.md")}})
	e.await("README.md", none)
	e.open("docs/new.md", "[b](b.md)\n")
	e.await("new.md", "links to b.md")
	e.open("docs/huge.md", strings.Repeat("long ", 4<<20))
	e.await("huge.md", "limit of 16 MiB")

	repo.Remove("docs/a.md") // nothing tells the server
	e.await("README.md", "was deleted")
	repo.Write(".dreamcheck.yml", "checks: [")
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	e.await("window/showMessage", ".dreamcheck.yml")
	repo.Write(".dreamcheck.yml", "checks: {knowledge: off}\n")
	e.await("README.md", none)
}

func TestEachActionEndsItsDiagnostic(t *testing.T) {
	e := start(t, testrepo.NewGit(t, 1, handbook).Dir)
	for _, text := range []string{"# Home\n\n[a](docs/a.md#Use!)\n", "| Page |\n|---|\n| [a](docs/a.md#Use!) |\n"} {
		e.open("README.md", text)
		var actions []protocol.CodeAction
		line := object{"line": 2, "character": 0}
		e.call("textDocument/codeAction", object{"textDocument": object{"uri": e.uri("README.md")}, "range": object{"start": line, "end": line}, "context": object{"diagnostics": []object{}}}, &actions)
		if len(actions) != 2 {
			t.Fatalf("got %+v", actions)
		}
		for _, action := range actions {
			e.change("README.md", applied(text, action.Edit.Changes[e.uri("README.md")]))
			if message := e.await(fmt.Sprintf(`"version":%d`, e.version)); !strings.Contains(message, none) {
				t.Errorf("after %q: %s", action.Title, message)
			}
		}
	}
}

func TestDefinitionAndReferences(t *testing.T) {
	e := start(t, testrepo.New(t, handbook).Dir)
	for method, c := range map[string][2]string{"definition": {"README.md", "docs/a.md"}, "references": {"docs/a.md", "README.md"}} {
		var found []protocol.Location
		e.call("textDocument/"+method, object{"textDocument": object{"uri": e.uri(c[0])}, "position": object{"line": 2, "character": 4}, "context": object{"includeDeclaration": false}}, &found)
		if len(found) != 1 || found[0].URI != e.uri(c[1]) || found[0].Range.Start.Line != 2 {
			t.Errorf("%s: %+v", method, found)
		}
	}
}

func TestARenameCarriesReferences(t *testing.T) {
	files := map[string][2]string{
		"README.md":             {"[a](docs/a.md#use) [docs](./docs/) [b](docs/b.md)\n", "[a](docs/in/depth.md#use) [docs](./docs/) [b](docs/b.md)\n"},
		"CLAUDE.md":             {"@docs/a.md\nRun `tools/x.sh`, not tools.\n", "@docs/in/depth.md\nRun `ci/bin/x.sh`, not tools.\n"},
		"CHANGELOG.md":          {"Added `docs/a.md`.\n"},
		"docs/a.md":             {"## Use\n[b](b.md) [here](#use) `tools/x.sh`\n", "## Use\n[b](../b.md) [here](#use) `ci/bin/x.sh`\n"},
		"docs/b.md":             {"# B\n"},
		"tools/x.sh":            {"true\n"},
		"tools/README.md":       {"[x](x.sh) [up](../README.md)\n", "[x](x.sh) [up](../../README.md)\n"},
		"mkdocs.yml":            {"nav: [a.md]\n", "nav: [in/depth.md]\n"},
		".claude/settings.json": {`{"command": "${CLAUDE_PROJECT_DIR}/tools/x.sh"}`, `{"command": "${CLAUDE_PROJECT_DIR}/ci/bin/x.sh"}`},
	}
	repo := testrepo.New(t, "")
	for name, text := range files {
		repo.Write(name, text[0])
	}
	e := start(t, repo.Dir)
	var edit protocol.WorkspaceEdit
	e.call("workspace/willRenameFiles", object{"files": []object{
		{"oldUri": e.uri("docs/a.md"), "newUri": e.uri("docs/in/depth.md")}, {"oldUri": e.uri("tools"), "newUri": e.uri("ci/bin")},
	}}, &edit)
	for name, text := range files {
		if got := applied(text[0], edit.Changes[e.uri(name)]); got != cmp.Or(text[1], text[0]) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestItGoesOnAfterAMalformedMessage(t *testing.T) {
	e := start(t, testrepo.New(t, handbook).Dir)
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	for _, c := range [][2]string{
		{frame(`{"jsonrpc": `), "-32700"}, {"nonsense\r\n", "-32700"}, {"Content-Length: 999999999999999\r\n", "-32700"},
		{frame(`{"jsonrpc":"2.0","id":1,"method":"nothing"}`), "-32601"},
		{frame(`{"jsonrpc":"2.0","id":2,"method":"textDocument/definition","params":{"position":"x"}}`), "-32602"},
		{frame(`{"jsonrpc":"2.0","id":3,"method":"shutdown"}`), `"result":null`},
	} {
		if _, err := fmt.Fprint(e.raw, c[0]); err != nil {
			t.Fatal(err)
		}
		e.await(c[1])
	}
}

// BenchmarkEdits edits the README of the checkout in DREAMCHECK_BENCH_DIR. An operation includes the server's pause.
func BenchmarkEdits(b *testing.B) {
	dir := os.Getenv("DREAMCHECK_BENCH_DIR")
	text, err := os.ReadFile(dir + "/README.md")
	if dir == "" || err != nil {
		b.Skip("DREAMCHECK_BENCH_DIR names no checkout with a README.md")
	}
	started := time.Now()
	d, err := dream.Open(dream.Options{Dir: dir, Quick: true, OnlyShown: true})
	if err == nil {
		_, err = d.Run()
		err = errors.Join(err, d.Close())
	}
	if err != nil {
		b.Fatal(err)
	}
	cold := time.Since(started)
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	e := start(b, dir)
	edit := func() {
		e.change("README.md", fmt.Sprintf("%s\n[a](gone-%d.md)\n", text, e.version))
		e.await(fmt.Sprintf("gone-%d.md", e.version-1))
	}
	for range 10 {
		edit()
	}
	early := heap()
	for b.Loop() {
		edit()
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/cold.Seconds(), "of-a-cold-run")
	b.ReportMetric(heap()/early, "of-the-early-heap")
}
