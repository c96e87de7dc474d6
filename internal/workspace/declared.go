package workspace

import (
	"cmp"

	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Declared is what a repository's configuration says of the repository itself. What is known of a file rests on it,
// so it is a part of the snapshot, as .gitattributes is.
type Declared struct {
	// Roles gives the name of a path's role, or "". It may be nil.
	Roles func(path string) string
	Home  Home
}

// Home is where a repository is found on the web. Any field may be empty.
type Home struct {
	// Repositories are spelled host/owner/name.
	Repositories  []string
	DefaultBranch string
	// Site is the address of its documentation.
	Site string
}

// Or fills the empty fields from another.
func (h Home) Or(other Home) Home {
	if h.Repositories == nil {
		h.Repositories = other.Repositories
	}
	return Home{h.Repositories, cmp.Or(h.DefaultBranch, other.DefaultBranch), cmp.Or(h.Site, other.Site)}
}

// IsZero reports whether nothing is declared.
func (d Declared) IsZero() bool {
	return d.Roles == nil && d.Home.Repositories == nil && d.Home.DefaultBranch+d.Home.Site == ""
}

// WithDeclared returns the same files under another configuration.
func (s *Snapshot) WithDeclared(d Declared) *Snapshot {
	other := s.WithEdits(source.Edits{})
	other.declared = d
	return other
}

// DeclaredRole returns what the configuration says of a path.
func (s *Snapshot) DeclaredRole(path string) string {
	if s.declared.Roles == nil {
		return ""
	}
	return s.declared.Roles(path)
}

// Home takes from the clone and the environment what the configuration leaves open.
func (s *Snapshot) Home() Home { return s.declared.Home.Or(s.outside.Home) }
