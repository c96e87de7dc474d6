package checks

import (
	"time"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Input is all that a check's result may depend on.
type Input struct {
	Workspace *workspace.Snapshot
	Config    *config.Config
	Now       time.Time

	shared *memo.Table
}

// Threshold returns the configured value, or the default.
func (in Input) Threshold(t config.Threshold) int {
	if value, ok := in.Config.Thresholds[t.Name]; ok {
		return value
	}
	return t.Default
}

// NewInput returns the input of one run.
func NewInput(s *workspace.Snapshot, c *config.Config, now time.Time) Input {
	return Input{s, c, now, &memo.Table{}}
}

// Shared declares work that several checks build on, and that needs the clock or the configuration. It is done once in a run.
// What follows from the files alone is a workspace.Fact.
func Shared[T any](compute func(Input) T) func(Input) T {
	return memo.Declare(func(in Input) *memo.Table { return in.shared }, compute)
}
