package dream

import (
	"cmp"
	"context"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
	"github.com/dreamcheck/dreamcheck/report"
)

// With returns the dream of some files, in the folder as an editor holds it. It shares with d what the edits leave
// alone, and needs no Close.
func (d *Dream) With(edits source.Edits, files []string) *Dream {
	other, checkout := *d, *d.Checkout
	other.Checkout, other.options.Files, other.options.Now = &checkout, files, time.Now().UTC()
	if len(edits) > 0 {
		checkout.Snapshot = d.Snapshot.WithEdits(edits)
	}
	return &other
}

// Diagnose returns only the findings, with no fixes. It starts no further check once ctx has ended.
func (d *Dream) Diagnose(ctx context.Context) ([]report.Finding, error) {
	inScope, err := d.scope()
	if err != nil {
		return nil, err
	}
	options := d.selected(inScope)
	options.Skip = func(suite *checks.Suite, c *checks.Check) string {
		if ctx.Err() != nil {
			return "cancelled"
		}
		return d.skip(suite, c)
	}
	results, crash := checks.Run(d.options.Suites, d.input(d.Snapshot), options)
	var r report.Report
	r.Add(results, d.options.ForOwner, nil)
	return r.Findings, cmp.Or(ctx.Err(), crash)
}
