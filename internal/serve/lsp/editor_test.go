package lsp_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/serve/lsp"
)

type object = map[string]any

// editor is a client that keeps what the server said.
type editor struct {
	testing.TB
	dir      string
	raw      io.Writer
	stream   jsonrpc2.Stream
	received chan string
	version  int
}

func start(t testing.TB, dir string) *editor {
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	e := &editor{TB: t, dir: dir, raw: requests, received: make(chan string, 10_000)}
	e.stream = jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{answers, requests})
	go func() { out.CloseWithError(lsp.Serve(t.Context(), dream.Options{}, in, out)) }()
	go func() {
		defer close(e.received)
		for {
			message, _, err := e.stream.Read(context.Background())
			if err != nil {
				return
			}
			data, _ := jsonrpc2.EncodeMessage(message)
			e.received <- string(data)
		}
	}()
	t.Cleanup(func() {
		_ = requests.Close()
		for range e.received { //nolint:revive // it waits for the server's end
		}
	})
	e.call("initialize", object{"capabilities": object{}, "rootUri": uri.File(dir)}, &object{})
	return e
}

func (e *editor) uri(name string) uri.URI { return uri.File(filepath.Join(e.dir, name)) }

// await returns the next message that has all the parts.
func (e *editor) await(parts ...string) string {
	e.Helper()
	var passed []string
	for limit := time.After(time.Minute); ; {
		select {
		case message := <-e.received:
			if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(message, part) }) {
				return message
			}
			passed = append(passed, message)
		case <-limit:
			e.Fatalf("no message has %q: %q", parts, passed)
		}
	}
}

func (e *editor) notify(method string, params object) {
	data, _ := json.Marshal(params)
	if _, err := e.stream.Write(e.Context(), jsonrpc2.NewNotification(method, data)); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) call(method string, params object, result any) {
	e.Helper()
	data, _ := json.Marshal(params)
	_, err := e.stream.Write(e.Context(), jsonrpc2.NewCall(jsonrpc2.NewStringID("call"), method, data))
	var answer struct{ Result json.RawMessage }
	message := e.await(`"id":"call"`)
	if err = errors.Join(err, json.Unmarshal([]byte(message), &answer), protocol.Unmarshal(answer.Result, result)); err != nil {
		e.Fatal(err, message)
	}
}

func (e *editor) open(name, text string) {
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "languageId": "markdown", "version": 0, "text": text}})
}

func (e *editor) change(name, text string) {
	e.version++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri(name), "version": e.version}, "contentChanges": []object{{"text": text}}})
}

// applied takes edits to ASCII text.
func applied(text string, edits []protocol.TextEdit) string {
	lines := strings.SplitAfter(text, "\n")
	for _, edit := range slices.Backward(edits) {
		line := &lines[edit.Range.Start.Line]
		*line = (*line)[:edit.Range.Start.Character] + edit.NewText + (*line)[edit.Range.End.Character:]
	}
	return strings.Join(lines, "")
}
