package dream

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/gitignore"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// ownerRule is a line of CODEOWNERS.
type ownerRule struct {
	pattern *gitignore.Rules
	owners  string
	// isShallow is for a pattern that ends in /*, which covers no subfolder.
	isShallow bool
}

func (rule ownerRule) covers(name string) bool {
	matches := rule.pattern.Ignores(name, false)
	for dir := path.Dir(name); !matches && !rule.isShallow && dir != "."; dir = path.Dir(dir) {
		matches = rule.pattern.Ignores(dir, true)
	}
	return matches
}

// addOwners follows GitHub: the first CODEOWNERS of three places counts, and in it the last pattern that matches.
func addOwners(r *report.Report, s *workspace.Snapshot) {
	var rules []ownerRule
	for line := range strings.Lines(string(cmp.Or(s.Root().Lookup(".github/CODEOWNERS"), s.Root().Lookup("CODEOWNERS"), s.Root().Lookup("docs/CODEOWNERS")).Text())) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			rules = append(rules, ownerRule{(*gitignore.Rules)(nil).With(".", []byte(fields[0])), strings.Join(fields[1:], " "), strings.HasSuffix(fields[0], "/*")})
		}
	}
	ownersOf := memo.ByKey(func(name string) string {
		for _, rule := range slices.Backward(rules) {
			if rule.covers(name) {
				return rule.owners
			}
		}
		return ""
	})
	for i, f := range r.Findings {
		if f.Path != "" {
			r.Findings[i].Owners = ownersOf(s.RepoPath(f.Path))
		}
	}
}
