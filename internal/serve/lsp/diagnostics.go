package lsp

import (
	"context"
	"errors"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

const (
	// pause lets a burst of typing end.
	pause        = 50 * time.Millisecond
	pollInterval = 2 * time.Second
	// maxDiagnostics is for each file.
	maxDiagnostics = 1000
)

// watch checks again after each change, until ctx ends.
func (s *server) watch(ctx context.Context) {
	defer s.close()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	var quiet <-chan time.Time
	var shown map[uri.URI]string
	var lastFault string
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
			s.pollDisk()
		case <-s.changed:
			quiet = time.After(pause)
		case <-quiet:
			err := s.publish(ctx, &shown)
			if err == nil {
				lastFault = ""
			} else if !errors.Is(err, context.Canceled) && err.Error() != lastFault {
				lastFault = err.Error()
				notify(s, "window/showMessage", protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "dreamcheck: " + lastFault})
			}
		}
	}
}

// publish sends the diagnostics of each open file, and clears those of the files that were shown and are closed.
func (s *server) publish(ctx context.Context, shown *map[uri.URI]string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.mu.Lock()
	s.cancel = cancel
	s.mu.Unlock()
	return s.look(func(v view) (err error) {
		var findings []report.Finding
		if len(v.open) > 0 {
			if findings, err = v.Diagnose(ctx); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		for name := range *shown {
			if v.open[name] == "" {
				notify(s, "textDocument/publishDiagnostics", protocol.PublishDiagnosticsParams{URI: name, Diagnostics: []protocol.Diagnostic{}})
			}
		}
		for name, rel := range v.open {
			params := protocol.PublishDiagnosticsParams{URI: name, Version: protocol.NewOptional(v.buffers[name].version), Diagnostics: []protocol.Diagnostic{}}
			for _, f := range findings {
				if f.Path == rel && len(params.Diagnostics) < maxDiagnostics {
					params.Diagnostics = append(params.Diagnostics, v.diagnostic(f))
				}
			}
			notify(s, "textDocument/publishDiagnostics", params)
		}
		*shown = v.open
		return err
	})
}

// position takes a line and a column that count from 1, or are 0.
func position(line, column int) protocol.Position {
	return protocol.Position{Line: uint32(max(line-1, 0)), Character: uint32(max(column-1, 0))}
}

func (v view) diagnostic(f report.Finding) protocol.Diagnostic {
	at := protocol.Range{Start: position(f.Line, f.Column), End: position(f.EndLine, f.EndColumn)}
	if doc, err := v.Snapshot.Lookup(f.Path).Document(); f.EndLine == 0 && err == nil && max(f.Line, 1) <= doc.Lines().Count() {
		at.End = position(f.Line, textfile.UTF16Length(doc.Lines().Text(max(f.Line, 1)))+1)
	} else if f.EndLine == 0 {
		at.End = at.Start
	}
	severities := map[checks.Severity]protocol.DiagnosticSeverity{
		checks.Error: protocol.DiagnosticSeverityError, checks.Warn: protocol.DiagnosticSeverityWarning, checks.Info: protocol.DiagnosticSeverityInformation,
	}
	return protocol.Diagnostic{
		Range: at, Severity: severities[f.Severity], Code: protocol.String(f.Check), Source: protocol.NewOptional("dreamcheck"), Message: protocol.String(format.Plain(f.Message)),
	}
}
