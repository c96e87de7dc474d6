package dream

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/gitignore"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// addOwners follows GitHub: the first CODEOWNERS of three places counts, and in it the last pattern that matches.
func addOwners(r *report.Report, s *workspace.Snapshot) {
	type rule struct {
		pattern *gitignore.Rules
		owners  string
		// isShallow is for a pattern that ends in /*, which covers no subfolder.
		isShallow bool
	}
	var rules []rule
	for line := range strings.Lines(string(cmp.Or(s.Root().Lookup(".github/CODEOWNERS"), s.Root().Lookup("CODEOWNERS"), s.Root().Lookup("docs/CODEOWNERS")).Text())) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			rules = append(rules, rule{(*gitignore.Rules)(nil).With(".", []byte(fields[0])), strings.Join(fields[1:], " "), strings.HasSuffix(fields[0], "/*")})
		}
	}
	slices.Reverse(rules)
	known := map[string]string{"": ""}
	for i, f := range r.Findings {
		if _, isKnown := known[f.Path]; !isKnown {
			known[f.Path] = ""
			if match := slices.IndexFunc(rules, func(rule rule) bool {
				name := s.RepoPath(f.Path)
				matches := rule.pattern.Ignores(name, false)
				for dir := path.Dir(name); !matches && !rule.isShallow && dir != "."; dir = path.Dir(dir) {
					matches = rule.pattern.Ignores(dir, true)
				}
				return matches
			}); match >= 0 {
				known[f.Path] = rules[match].owners
			}
		}
		r.Findings[i].Owners = known[f.Path]
	}
}
