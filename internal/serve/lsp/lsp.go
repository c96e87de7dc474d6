// Package lsp is the language server: the findings of an editor's unsaved files, their fixes, and moving about by links.
package lsp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/dreamcheck/dreamcheck/internal/dream"
)

type server struct {
	stream  jsonrpc2.Stream
	writing sync.Mutex
	options dream.Options
	// session is nil before initialize.
	*session
	isShutDown bool
}

// pipes remembers why its input ended, which tells that from a malformed message.
type pipes struct {
	in io.Reader
	io.Writer
	ended error
}

func (p *pipes) Read(into []byte) (n int, err error) {
	n, p.ended = p.in.Read(into)
	return n, p.ended
}

func (*pipes) Close() error { return nil }

// Serve answers until the editor says exit, or the input ends. Without options.Dir it checks the editor's workspace.
func Serve(ctx context.Context, options dream.Options, in io.Reader, out io.Writer) error {
	connection := &pipes{in: in, Writer: out}
	s := &server{stream: jsonrpc2.NewHeaderStream(connection), options: options}
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	for {
		message, _, err := s.stream.Read(ctx)
		switch {
		case err != nil && errors.Is(connection.ended, io.EOF):
			return nil
		case err != nil && cmp.Or(connection.ended, ctx.Err()) != nil:
			return err
		case err != nil:
			s.send(jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, jsonrpc2.Errorf(jsonrpc2.ParseError, "%v", err)))
		}
		switch m := message.(type) {
		case *jsonrpc2.Call:
			wasNew := s.session == nil
			result, err := s.answer(m.Method(), m.Params())
			if s.send(jsonrpc2.NewResponse(m.ID(), result, err)); wasNew && s.session != nil {
				watching.Go(func() { s.watch(ctx) })
			}
		case *jsonrpc2.Notification:
			if m.Method() == "exit" && !s.isShutDown {
				return errors.New("the editor said exit before shutdown")
			} else if m.Method() == "exit" {
				return nil
			}
			s.notice(m.Method(), m.Params())
		}
	}
}

func (s *server) send(m jsonrpc2.Message) {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, _ = s.stream.Write(context.Background(), m) // an editor that is gone also ends the input
}

func notify[Params any](s *server, method string, params Params) {
	if data, err := protocol.Marshal(params); err == nil { // its own types always encode
		s.send(jsonrpc2.NewNotification(method, jsonrpc2.RawMessage(data)))
	}
}

func call[Params, Result any](raw []byte, handle func(Params) (Result, error)) (jsonrpc2.RawMessage, error) {
	var params Params
	if err := protocol.Unmarshal(raw, &params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
	}
	result, err := handle(params)
	if err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "%v", err)
	}
	return protocol.Marshal(result)
}

const notInitialized jsonrpc2.Code = -32002

func (s *server) answer(method string, params []byte) (jsonrpc2.RawMessage, error) {
	switch {
	case s.session == nil && method == "initialize":
		return call(params, s.initialize)
	case s.session == nil:
		return nil, jsonrpc2.NewError(notInitialized, "initialize comes first")
	case s.isShutDown || method == "initialize":
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "it is too late for "+method)
	}
	switch method {
	case "shutdown":
		s.isShutDown = true
		return jsonrpc2.RawMessage("null"), nil
	case "textDocument/codeAction":
		return call(params, s.codeActions)
	case "textDocument/definition":
		return call(params, s.definition)
	case "textDocument/references":
		return call(params, s.references)
	case "workspace/willRenameFiles":
		return call(params, s.willRename)
	}
	return nil, jsonrpc2.NewError(jsonrpc2.MethodNotFound, "dreamcheck does not know "+method)
}

func take[Params any](s *server, raw []byte, handle func(Params)) {
	var params Params
	if err := protocol.Unmarshal(raw, &params); err != nil {
		notify(s, "window/logMessage", protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
		return
	}
	handle(params)
}

func (s *server) notice(method string, params []byte) {
	if s.session == nil {
		return
	}
	switch method {
	case "textDocument/didOpen":
		take(s, params, func(p protocol.DidOpenTextDocumentParams) {
			s.setBuffer(p.TextDocument.URI, &buffer{[]byte(p.TextDocument.Text), p.TextDocument.Version})
		})
	case "textDocument/didChange":
		take(s, params, func(p protocol.DidChangeTextDocumentParams) {
			for _, change := range p.ContentChanges {
				if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
					s.setBuffer(p.TextDocument.URI, &buffer{[]byte(whole.Text), p.TextDocument.Version})
				}
			}
		})
	case "textDocument/didClose":
		take(s, params, func(p protocol.DidCloseTextDocumentParams) { s.setBuffer(p.TextDocument.URI, nil) })
	case "textDocument/didSave", "workspace/didChangeWatchedFiles", "workspace/didRenameFiles":
		s.diskChanged()
	}
}

func (s *server) initialize(p protocol.InitializeParams) (protocol.InitializeResult, error) {
	options := s.options
	if folders, _ := p.WorkspaceFolders.Get(); options.Dir == "" {
		dir := "."
		if len(folders) > 0 {
			dir = folders[0].URI.FsPath()
		} else if p.RootURI != nil { //nolint:staticcheck // some editors send nothing else
			dir = p.RootURI.FsPath() //nolint:staticcheck // as above
		}
		dir, _ = filepath.Abs(dir) // opening it says what is wrong
		options.Dir = cmp.Or(dream.RootOf(dir), dir)
	}
	options.ForOwner, options.OnlyShown = true, true
	s.session = newSession(options)
	anyFile := protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{{Pattern: protocol.FileOperationPattern{Glob: "**"}}}}
	return protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "dreamcheck", Version: protocol.NewOptional(options.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true)},
			CodeActionProvider: protocol.Boolean(true), DefinitionProvider: protocol.Boolean(true), ReferencesProvider: protocol.Boolean(true),
			Workspace: &protocol.WorkspaceOptions{FileOperations: &protocol.FileOperationOptions{WillRename: anyFile, DidRename: anyFile}},
		},
	}, nil
}
