package mcp

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/manual"
	"github.com/dreamcheck/dreamcheck/internal/refs/citations"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// These keep an answer small enough for an agent's context.
const (
	maxFindings, maxReferences = 50, 200
	maxText                    = 500
	maxPatch                   = 40_000
)

type tools struct {
	options dream.Options
	// running keeps parallel calls from each holding a whole repository.
	running sync.Mutex
}

type selection struct {
	Files []string `json:"files,omitempty" jsonschema:"report only on these files or folders"`
	Base  string   `json:"base,omitempty" jsonschema:"report only what is new since this git revision, such as HEAD or main"`
}

// with reads the folder afresh.
func (t *tools) with(s selection, use func(*dream.Dream) error) error {
	t.running.Lock()
	defer t.running.Unlock()
	if strings.Contains(s.Base, "..") {
		return fmt.Errorf("%q is not one revision", s.Base)
	}
	options := t.options
	if options.Base, options.ForPatch = s.Base, true; len(s.Files) > 0 {
		options.Files = s.Files
	}
	d, err := dream.Open(options)
	if err != nil {
		return err
	}
	return errors.Join(use(d), d.Close())
}

func (t *tools) run(s selection) (r *report.Report, err error) {
	err = t.with(s, func(d *dream.Dream) error {
		outcome, err := d.Run()
		if err != nil {
			return err
		}
		if r = outcome.Report; r.NoBase != "" {
			return errors.New("cannot compare with the base: " + r.NoBase)
		}
		return outcome.Crash
	})
	return r, err
}

type checkInput struct {
	selection
	Severity string `json:"severity,omitempty" jsonschema:"the lowest level to list: error, warn (the default) or info"`
}

type finding struct {
	Check    string `json:"check"`
	Severity string `json:"severity"`
	Path     string `json:"path"`
	Line     int    `json:"line,omitempty"`
	Message  string `json:"message"`
	Fixable  bool   `json:"fixable,omitempty"`
}

type checkOutput struct {
	Status   string    `json:"status"`
	Score    *int      `json:"score"`
	Findings []finding `json:"findings"`
	Omitted  int       `json:"omitted" jsonschema:"how many more findings there are; name files to see them"`
}

func (t *tools) check(in checkInput) (out checkOutput, err error) {
	least, err := dream.ParseSeverity(in.Severity)
	if err != nil {
		return out, err
	}
	r, err := t.run(in.selection)
	if err != nil {
		return out, err
	}
	r = r.Listing(cmp.Or(least, checks.Warn))
	if in.Base != "" {
		r.Findings, _ = r.Split()
	}
	out = checkOutput{r.Status.Word(), r.Score, []finding{}, max(len(r.Findings)-maxFindings, 0)}
	for _, f := range r.Findings[:len(r.Findings)-out.Omitted] {
		out.Findings = append(out.Findings, finding{f.Check, f.Severity.String(), f.Path, f.Line, fmt.Sprintf("%.*s", maxText, format.Plain(f.Message)), f.Fixable})
	}
	return out, nil
}

type fixOutput struct {
	Patch   string `json:"patch" jsonschema:"for git apply at the repository's root"`
	Fixes   int    `json:"fixes"`
	Omitted int    `json:"omitted" jsonschema:"how many more fixes dreamcheck --fix would make"`
}

func (t *tools) fix(in selection) (fixOutput, error) {
	r, err := t.run(in)
	if err != nil {
		return fixOutput{}, err
	}
	all := r.Mendable()
	for r.Findings = all; len(format.Patch(r)) > maxPatch; {
		r.Findings = r.Findings[:len(r.Findings)/2]
	}
	_, left := r.ChangedLines()
	return fixOutput{format.Patch(r), len(r.Findings) - left, len(all) - len(r.Findings) + left}, nil
}

type referencesInput struct {
	Path    string `json:"path" jsonschema:"a file or folder"`
	Heading string `json:"heading,omitempty" jsonschema:"a heading of that file, or its anchor"`
}

type reference struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Target string `json:"target"`
}

type referencesOutput struct {
	References []reference `json:"references"`
	Omitted    int         `json:"omitted"`
}

func (t *tools) references(in referencesInput) (referencesOutput, error) {
	out := referencesOutput{References: []reference{}}
	err := t.with(selection{}, func(d *dream.Dream) error {
		target, err := d.Find(in.Path)
		if name, anchor, has := strings.Cut(in.Path, "#"); err != nil && has {
			target, err = d.Find(name)
			in.Heading = anchor
		}
		if err != nil {
			return err
		}
		all := citations.Of(target, in.Heading)
		out.Omitted = max(len(all)-maxReferences, 0)
		for _, c := range all[:len(all)-out.Omitted] {
			doc, _ := c.From.Document() // it cites something
			out.References = append(out.References, reference{c.From.Path, doc.Lines().Number(c.Span.Start), c.To.Path})
		}
		return nil
	})
	return out, err
}

type explainInput struct {
	Check string `json:"check,omitempty" jsonschema:"a check's id or a suite's name"`
}

type explainOutput struct {
	Text string `json:"text"`
}

func explain(in explainInput) (explainOutput, error) {
	suites := dream.Suites()
	if in.Check == "" {
		return explainOutput{manual.List(suites)}, nil
	}
	return explainOutput{manual.Explain(suites, in.Check)}, dream.Vocabulary(suites).CheckName(in.Check)
}
