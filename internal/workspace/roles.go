package workspace

import "github.com/dreamcheck/dreamcheck/internal/workspace/source"

// Roles gives the name of the role that a repository declares for a path, or "".
type Roles func(path string) string

// WithRoles returns the same files under other declared roles, which may be nil. What is known of a file rests on its role,
// so the declaration is a part of the snapshot, as .gitattributes is.
func (s *Snapshot) WithRoles(roles Roles) *Snapshot {
	other := s.WithEdits(source.Edits{})
	other.roles = roles
	return other
}

// DeclaredRole returns what the snapshot's Roles say of a path.
func (s *Snapshot) DeclaredRole(path string) string {
	if s.roles == nil {
		return ""
	}
	return s.roles(path)
}
