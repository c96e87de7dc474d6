package knowledge

import (
	"errors"
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/facts/searchindex"
)

func indexDrift() *checks.Check {
	return &checks.Check{
		ID:       "index-drift",
		Severity: checks.Error,
		Summary:  "Files that a search index or a Markdown index does not match",
		Manual:   checks.ReadManual(docs, "index-drift"),
		Advice:   "Bring the index up to date",
		Minutes:  1,
		Run:      runIndexDrift,
	}
}

func runIndexDrift(p *checks.Pass) {
	for _, index := range searchindex.Of(p.Workspace) {
		compareSearchIndex(p, index)
	}
	for _, b := range nodes.Of(p.Workspace).All {
		if fault := b.Config.Fault; fault != nil && fault.PastLimit { // it may name the search index
			p.ReportPastLimit(b.Config.File, checks.Error, fault.Cause)
		}
	}
	for _, index := range markdownIndexes(p.Input) {
		if index.file == nil {
			p.Report(checks.Finding{Key: index.path, Message: "the configuration names the index " + index.path + ", which does not exist"})
			continue
		}
		p.Examine(index.path)
		for _, f := range index.covered {
			if p.Examine(f.Path) && !index.listed[f] {
				finding := checks.Finding{
					Path: f.Path, Key: "unlisted", Target: index.path,
					Message: "is not listed in " + index.path + index.why, Group: "files are not listed in " + index.path,
				}
				if !role.IsCurrent(f) {
					finding.Lower(checks.Info, checks.RoleReason(role.Of(f)))
				} else if index.doubt != "" {
					finding.Lower(checks.Warn, index.doubt)
				}
				p.Report(finding)
			}
		}
	}
	p.Skip("no search index and no Markdown index")
}

func compareSearchIndex(p *checks.Pass, index *searchindex.Index) {
	switch {
	case errors.Is(index.Err, searchindex.ErrLayout):
		p.Hindered(fmt.Sprintf("%s has an unknown layout: %v", index.Name(), index.Err))
		p.Unchecked("search indexes of an unknown layout", index.Path)
		return
	case index.Err != nil:
		message := fmt.Sprintf("cannot be read as a search index: %v", index.Err)
		if index.Path == "" {
			message = "the file that OPTIMAL_ENGINE_DB names " + message
		}
		p.Report(checks.Finding{
			Severity: checks.Warn, Reason: checks.Unreadable, Path: index.Path, Key: "unreadable", Message: message,
			Public: checks.Public{Message: "cannot be read as a search index"},
		})
		return
	}
	for _, f := range index.Expected {
		switch {
		case !p.Examine(f.Path):
		case !index.Has(f):
			p.Report(checks.Finding{Path: f.Path, Key: "absent", Message: "is not in the search index", Group: "files are not in the search index"})
		case index.Differs(f):
			p.Report(checks.Finding{Path: f.Path, Key: "changed", Message: "has changed since it was indexed", Group: "files have changed since they were indexed"})
		}
	}
	for _, gone := range index.Gone {
		p.Report(checks.Finding{Path: gone, Key: "gone", Message: "is in the search index, but no longer exists", Group: "files in the search index no longer exist"})
	}
}
