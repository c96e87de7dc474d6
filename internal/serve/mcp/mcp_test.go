package mcp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/serve/mcp"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

type object = map[string]any

func serve(t *testing.T, dir string) (io.WriteCloser, io.ReadCloser) {
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	go func() { out.CloseWithError(mcp.Serve(t.Context(), dream.Options{Dir: dir}, in, out)) }()
	return requests, answers
}

func connect(t *testing.T, dir string) func(string, object) (answer string, isError bool) {
	requests, answers := serve(t, dir)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: answers, Writer: requests}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return func(name string, arguments object) (string, bool) {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		return result.Content[0].(*sdk.TextContent).Text, result.IsError
	}
}

func TestReferencesOfEveryKind(t *testing.T) {
	call := connect(t, testrepo.New(t, "-- README.md --\n[a](docs/a.md#use)\n[b](docs/a.md)\nhttps://example.com/docs/a.md and a.md\n-- CLAUDE.md --\n@docs/a.md\nRun `tools/x.sh`.\n"+
		"-- mkdocs.yml --\nnav: [a.md]\n-- docs/a.md --\n## Use\n-- tools/x.sh --\n-- .claude/settings.json --\n"+`{"command": "\"$CLAUDE_PROJECT_DIR\"/tools/x.sh"}`).Dir)
	for name, want := range map[string]string{
		"docs/a.md": "[{CLAUDE.md 1} {README.md 1} {README.md 2} {mkdocs.yml 1}]", "docs/a.md#use": "[{README.md 1}]", "tools": "[{.claude/settings.json 1} {CLAUDE.md 2}]",
	} {
		var got struct {
			References []struct {
				Path string
				Line int
			}
		}
		answer, _ := call("references", object{"path": name})
		if err := json.Unmarshal([]byte(answer), &got); err != nil || fmt.Sprint(got.References) != want {
			t.Errorf("%s: %s", name, answer)
		}
	}
}

func TestAnswersAreBoundedAndNothingIsWritten(t *testing.T) {
	text := strings.Repeat("[a](team@example.com) "+strings.Repeat("word ", 40)+"\n", 300)
	repo := testrepo.New(t, "-- a.md --\n"+text)
	call := connect(t, repo.Dir)
	if answer, _ := call("check", nil); !strings.Contains(answer, `"omitted":250`) {
		t.Errorf("check: %.300s", answer)
	}
	if answer, _ := call("fix", nil); len(answer) > 50_000 || !strings.Contains(answer, `"omitted":225`) || repo.Read("a.md") != text {
		t.Errorf("fix: %.300s", answer)
	}
}

func TestNoArgumentLeavesTheFolder(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- secret.md --\n[a](gone.md)\n-- docs/a.md --\n-- docs/link.md | symlink --\n../secret.md\n")
	call := connect(t, repo.Path("docs"))
	for _, name := range []string{"../secret.md", repo.Path("secret.md"), "link.md"} {
		for tool, arguments := range map[string]object{"check": {"files": []string{name}}, "fix": {"files": []string{name}}, "references": {"path": name}} {
			if answer, isError := call(tool, arguments); !isError {
				t.Errorf("%s of %s: %s", tool, name, answer)
			}
		}
	}
	if answer, isError := call("check", object{"base": "../../secret.md"}); !isError {
		t.Error(answer)
	}
}

func TestItGoesOnAfterAMalformedMessage(t *testing.T) {
	requests, answers := serve(t, t.TempDir())
	decoder := json.NewDecoder(answers)
	for _, c := range [][2]string{
		{`{"jsonrpc": `, `"code":-32700`}, {strings.Repeat("[", 3<<20), `"code":-32700`}, {`{"id": 1}`, `"code":-32600`}, {`{"jsonrpc": "2.0", "id": 1, "method": "ping"}`, `"result"`},
	} {
		var answer json.RawMessage
		_, err := io.WriteString(requests, c[0]+"\n")
		if err = errors.Join(err, decoder.Decode(&answer)); err != nil || !strings.Contains(string(answer), c[1]) {
			t.Errorf("%.30s: %v %s", c[0], err, answer)
		}
	}
}
