// Package agents checks agent files by the rules of the host that loads them.
package agents

import (
	"embed"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

//go:embed docs
var docs embed.FS

// Suite returns the agent checks.
func Suite() *checks.Suite {
	return &checks.Suite{
		Name:   "agents",
		About:  checks.ReadManual(docs, "suite").Text,
		Checks: []*checks.Check{manifest(), missingTarget(), deadPath(), deadCommand(), deadName(), hiddenText(), contextBudget(), deadGlob()},
		Absent: func(in checks.Input) string {
			if inv := inventory.Of(in.Workspace); len(inv.Items)+len(inv.Misnamed)+len(settingsFiles(in.Workspace))+len(danglingSymlinks(in.Workspace))+len(unreadFiles(in.Workspace)) == 0 {
				return "there are no agent files"
			}
			return ""
		},
	}
}

// items examines and returns the readable agent files for which keep is true.
func items(p *checks.Pass, keep func(*inventory.Item) bool) []*inventory.Item {
	var kept []*inventory.Item
	for _, it := range inventory.Of(p.Workspace).Items {
		if !p.Wants(it.File.Path) || !keep(it) {
			continue
		}
		switch _, err := it.File.Document(); {
		case workspace.IsPastLimit(err):
			p.ReportPastLimit(it.File, p.Severity(), err.Error())
		case err != nil:
			p.Unchecked("files that cannot be read", it.File.Path)
		case p.Examine(it.File.Path):
			kept = append(kept, it)
		}
	}
	return kept
}

// reportUnreadBody is for the checks that read a file's text, and would find nothing in one that is past a limit.
func reportUnreadBody(p *checks.Pass, f *workspace.File) {
	if doc, err := f.Document(); err == nil && doc.LayoutError() != nil {
		p.ReportPastLimit(f, p.Severity(), doc.LayoutError().Error())
	}
}

func all(*inventory.Item) bool { return true }
