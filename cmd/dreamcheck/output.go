package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// output holds the flags that say how a report is shown.
type output struct {
	format, file, severity string
	shape                  string
	all                    bool

	least  checks.Severity
	encode renderer
	// from is the current folder's path in the repository, if it lies there.
	from string
	// card replaces the terminal format. It may be nil.
	card func(*report.Report) string
}

type renderer func(*report.Report) ([]byte, error)

func (o *output) formats(color bool) map[string]renderer {
	return map[string]renderer{
		"terminal": func(r *report.Report) ([]byte, error) {
			if o.card != nil {
				return []byte(o.card(r)), nil
			}
			return format.Terminal(r, format.TerminalOptions{Color: color, All: o.all}), nil
		},
		"html":  format.HTML,
		"badge": func(r *report.Report) ([]byte, error) { return format.Badge(r), nil },
		"json":  o.encode,
		"markdown": func(r *report.Report) ([]byte, error) {
			return format.Markdown(r, format.MarkdownOptions{FileURL: format.FileURL(r)}), nil
		},
		"line":   func(r *report.Report) ([]byte, error) { return format.Lines(r, o.from), nil },
		"rdjson": format.RDJSON,
		"gitlab": format.GitLab,
		"patch": func(r *report.Report) ([]byte, error) {
			if o.file != "" && o.file != "-" {
				return []byte(format.Patch(r)), nil
			}
			return []byte(printable(format.Patch(r))), nil
		},
		"sarif": func(r *report.Report) ([]byte, error) { return format.SARIF(r, format.SARIFOptions{}) },
	}
}

func (o *output) formatNames() []string { return slices.Sorted(maps.Keys(o.formats(false))) }

func (o *output) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&o.format, "format", "f", "terminal", "output `format`: "+strings.Join(o.formatNames(), ", "))
	o.declareFile(cmd)
	flags.StringVar(&o.severity, "severity", "all", "list only findings of at least this `level`: all, info, warn, error")
	flags.BoolVar(&o.all, "all", false, "list every finding and every skipped check in the terminal format")
	offer(cmd, "format", o.formatNames()...)
	offer(cmd, "severity", "all", "info", "warn", "error")
}

func (o *output) declareFile(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.file, "output", "o", "", "write the output to this `file`")
}

func (o *output) validate() (err error) {
	if !slices.Contains(o.formatNames(), o.format) {
		return fmt.Errorf("format must be one of %s, not %q", strings.Join(o.formatNames(), ", "), o.format)
	}
	if o.encode, err = dream.ParseShape(cmp.Or(o.shape, "flat")); err != nil {
		return err
	}
	o.least, err = dream.ParseSeverity(o.severity)
	return err
}

func (o *output) show(cmd *cobra.Command, r *report.Report) error {
	color := o.file == "" && wantsColor(cmd.OutOrStdout())
	r = r.Listing(o.least)
	if left := format.LeftOutOfSARIF(r, format.SARIFOptions{}); o.format == "sarif" && left != "" {
		note(cmd, "%s", left)
	}
	if o.format == "patch" {
		if left := format.LeftOutOfPatch(r); left != "" {
			note(cmd, "%s", left)
		}
	}
	data, err := o.formats(color)[o.format](r)
	if err != nil {
		return err
	}
	return o.write(cmd, data)
}

func (o *output) write(cmd *cobra.Command, data []byte) error {
	if o.file != "" && o.file != "-" {
		return atomicfile.Write(o.file, data)
	}
	if _, err := cmd.OutOrStdout().Write(data); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColor(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && isTerminal(w) }

// note tells the user something on standard error, where it cannot spoil the output.
func note(cmd *cobra.Command, message string, args ...any) {
	cmd.PrintErrln("dreamcheck:", format.Plain(fmt.Sprintf(message, args...)))
}
