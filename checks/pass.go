package checks

import (
	"cmp"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Pass is one check's view of one run. Its methods are safe for concurrent use.
type Pass struct {
	Input

	check   *Check
	inScope func(path string) bool

	mu        sync.Mutex
	subjects  []string // with repeats
	findings  []Finding
	unchecked map[string]*Unchecked
	skipped   string
	hindrance string
}

// Unchecked counts what a check saw and could not judge, for one reason.
type Unchecked struct {
	// Reason is a plural noun phrase, such as "links into submodules".
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// Example is the first path concerned.
	Example string `json:"example,omitempty"`
}

// Severity returns the check's usual one.
func (p *Pass) Severity() Severity { return p.check.Severity }

// Wants reports whether findings for a path would be kept: it is in scope, and the check is not off for it.
func (p *Pass) Wants(path string) bool {
	return p.Config.Level(p.check.ID, path) != config.Off && (p.inScope == nil || p.inScope(path))
}

// Examine counts a path among the check's subjects if the pass wants it, and reports whether it does.
// The empty path is the workspace itself.
func (p *Pass) Examine(path string) bool {
	if !p.Wants(path) {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.subjects = append(p.subjects, path)
	return true
}

// Documents examines and returns the project's own Markdown files for which keep is true, or all if it is nil.
func (p *Pass) Documents(keep func(*workspace.File) bool) []*workspace.File {
	kept := make([]*workspace.File, 0, len(p.Workspace.Documents()))
	for _, f := range p.Workspace.Documents() {
		if role.IsRead(f) && p.Wants(f.Path) && (keep == nil || keep(f)) {
			kept = append(kept, f)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.subjects = slices.Grow(p.subjects, len(kept))
	for _, f := range kept {
		p.subjects = append(p.subjects, f.Path)
	}
	return kept
}

// Report records a finding, and counts its file as examined. The order of calls does not matter.
func (p *Pass) Report(f Finding) {
	if !p.Examine(f.Path) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.findings = append(p.findings, f)
}

// Unchecked records one thing at path that the check could not judge.
func (p *Pass) Unchecked(reason, path string) {
	if !p.Wants(path) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	u := p.unchecked[reason]
	if u == nil {
		u = &Unchecked{Reason: reason, Example: path}
		p.unchecked[reason] = u
	}
	u.Count, u.Example = u.Count+1, min(u.Example, path)
}

// Skip gives the reason to show if the check examines nothing. The first reason counts.
func (p *Pass) Skip(reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.skipped == "" {
		p.skipped = reason
	}
}

// Hindered is Skip for a check that applies, and lacks something that its user could supply.
func (p *Pass) Hindered(reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hindrance = cmp.Or(p.hindrance, reason)
}
