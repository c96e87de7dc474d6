// Package code checks ordinary documents against the source code beside them.
package code

import (
	"embed"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

//go:embed docs
var docs embed.FS

// Suite returns the checks of documents against code.
func Suite() *checks.Suite {
	return &checks.Suite{
		Name:   "code",
		About:  checks.ReadManual(docs, "suite").Text,
		Checks: []*checks.Check{deadPath(), deadCommand(), deadName()},
		Absent: func(in checks.Input) string {
			if s := in.Workspace; len(s.Documents()) == 0 || !hasCode(s) && !hasCode(s.ComparedWith()) {
				return "no documents stand beside source code"
			}
			return ""
		},
	}
}

func hasCode(s *workspace.Snapshot) bool {
	if s == nil {
		return false
	}
	for f := range s.Root().Descendants() {
		if filetype.IsCode(f.Name) || filetype.BuildOf(f.Name) != "" {
			return true
		}
	}
	return false
}
