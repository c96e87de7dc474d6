package checks

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Options narrow a run.
type Options struct {
	// Skip returns why a check is left out, or "". It may be nil.
	Skip func(*Suite, *Check) string
	// InScope limits what is examined and reported. Links still resolve against everything. It may be nil.
	InScope func(path string) bool
	// Done is called as each check ends, from any goroutine. It may be nil.
	Done func(*Check)
}

// Result is the outcome of one check.
type Result struct {
	Suite *Suite
	Check *Check
	// Skipped is why the check did not run. It is empty if it did.
	Skipped string
	// Inapplicable is set where that is only that the folder has nothing of its kind.
	Inapplicable bool
	// Subjects are the paths examined, sorted.
	Subjects []string
	// Findings are ordered by path and place.
	Findings  []Finding
	Unchecked []Unchecked
	// Suppressed are the findings that ignore comments removed.
	Suppressed []Finding
}

// Run runs the suites' checks side by side, and returns their results in the suites' order.
// A check that panics is skipped and makes the error; the other results are still good.
func Run(suites []*Suite, in Input, options Options) ([]Result, error) {
	var results []Result
	absent := map[*Suite]func() string{}
	for _, suite := range suites {
		absent[suite] = sync.OnceValue(func() string { return suite.Absent(in) })
		for _, check := range suite.Checks {
			results = append(results, Result{Suite: suite, Check: check})
		}
	}
	failures := make([]error, len(results))
	var running sync.WaitGroup
	for i := range results {
		r := &results[i]
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					*r = Result{Suite: r.Suite, Check: r.Check, Skipped: "it crashed, which is a fault in dreamcheck"}
					failures[i] = fmt.Errorf("the check %s crashed: %v\n%s", r.Check.ID, cause, debug.Stack())
				}
				if options.Done != nil {
					options.Done(r.Check)
				}
			}()
			r.run(in, options, absent[r.Suite])
		})
	}
	running.Wait()
	dropRepeatedLimits(results)
	return results, errors.Join(failures...)
}

func (r *Result) run(in Input, options Options, absent func() string) {
	if options.Skip != nil {
		r.Skipped = options.Skip(r.Suite, r.Check)
	}
	if r.Skipped == "" && in.Config.IsOff(r.Check.ID) {
		r.Skipped = "turned off in the configuration"
	}
	if r.Skipped == "" {
		r.Skipped = absent()
		r.Inapplicable = r.Skipped != ""
	}
	if r.Skipped != "" {
		return
	}
	p := &Pass{Input: in, check: r.Check, inScope: options.InScope, unchecked: map[string]*Unchecked{}}
	r.Check.Run(p)
	p.withinRunLimit()
	if len(p.subjects) == 0 {
		r.Skipped, r.Inapplicable = cmp.Or(p.hindrance, p.skipped, "no file to examine"), p.hindrance == ""
		return
	}
	slices.Sort(p.subjects)
	r.Subjects = slices.Compact(p.subjects)
	for _, reason := range slices.Sorted(maps.Keys(p.unchecked)) {
		r.Unchecked = append(r.Unchecked, *p.unchecked[reason])
	}
	r.settle(in, p.findings)
}

// settle orders and locates the findings, and applies the configuration and the ignore comments.
func (r *Result) settle(in Input, findings []Finding) {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start, a.Line-b.Line,
			strings.Compare(a.Key, b.Key), strings.Compare(a.Message, b.Message))
	})
	var byFile [][]Finding
	for start, end := 0, 1; start < len(findings); end++ {
		if end == len(findings) || findings[end].Path != findings[start].Path {
			byFile, start = append(byFile, findings[start:end]), end
		}
	}
	readsIgnored := r.Suite.ReadsIgnored != nil && r.Suite.ReadsIgnored(in)
	parallel.Each(byFile, func(own []Finding) { r.settleFile(in, own, readsIgnored) })
	for _, f := range findings {
		if in.ignoredByComment(r.Suite.Name, f.Check, f.Path, f.Line) {
			r.Suppressed = append(r.Suppressed, f)
		} else {
			r.Findings = append(r.Findings, f)
		}
	}
}

// settleFile takes one file's findings in the order of their offsets, and leaves them ordered by line.
func (r *Result) settleFile(in Input, findings []Finding, readsIgnored bool) {
	var cursor textfile.Cursor
	file, isPrivate := in.Workspace.Lookup(findings[0].Path), readsIgnored || in.isPrivate(findings[0].Path)
	for i := range findings {
		f := &findings[i]
		f.Check = r.Check.ID
		f.IsPrivate = f.IsPrivate || isPrivate || f.Target != "" && in.Workspace.IsMemory(f.Target)
		if f.Fix != nil && role.Of(file) == role.Copy { // what makes the copy would undo the fix
			f.Fix = nil
		}
		if f.Span.End > 0 {
			if doc, err := file.Document(); err == nil {
				cursor.Lines = doc.Lines()
				f.Line, f.Column = cursor.Position(f.Span.Start)
				f.EndLine, f.EndColumn = cursor.Position(f.Span.End)
			}
		}
		r.Check.weigh(in, f)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Line - b.Line })
}
