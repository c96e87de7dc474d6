package dream

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

const byConfiguration = "the configuration"

// hider knows what keeps a run from seeing a fault.
type hider struct {
	snapshot *workspace.Snapshot
	config   *config.Config
	subjects map[string][]string // by check, sorted
	unread   map[string]bool
}

func newHider(o *Outcome) hider {
	h := hider{o.input.Workspace, o.input.Config, map[string][]string{}, map[string]bool{}}
	for _, result := range o.Results {
		h.subjects[result.Check.ID] = result.Subjects
		for _, f := range result.Findings {
			h.unread[f.Path] = h.unread[f.Path] || f.IsPastLimit
		}
	}
	return h
}

// CompareDream labels a run's findings against an earlier stored report.
func (o *Outcome) CompareDream(earlier *report.Report) {
	o.Report.CompareDream(earlier, newHider(o).Hides)
}

func (h hider) Hides(f report.Finding) string {
	s, file := h.snapshot, h.snapshot.Lookup(f.Path)
	_, isExamined := slices.BinarySearch(h.subjects[f.Check], f.Path)
	switch {
	case f.Path == "" || file == nil:
	case h.config.Level(f.Check, f.Path) == config.Off:
		return byConfiguration
	case !isExamined && role.Of(file) != role.Living:
		return byRole(file)
	case h.unread[f.Path]:
		return "a limit"
	case f.Target != "" && s.Lookup(f.Target) == nil && s.Ignored(f.Target) && bytes.Contains(file.Text(), []byte(path.Base(f.Target))):
		return ".gitignore"
	case slices.ContainsFunc(refs.Irregular(file), func(l refs.Ref) bool { return l.State == refs.Unchecked && l.Target == f.Key() }):
		return "a link that cannot be checked"
	}
	return ""
}

func byRole(f *workspace.File) string {
	if role.IsMarked(f) {
		return ".gitattributes"
	}
	return "the role " + role.Of(f).String()
}

// countLoweredByRole counts the findings that are info through a role which the change gave to their file.
func (d *Dream) countLoweredByRole(head *Outcome, c workspace.Change) {
	for _, result := range head.Results {
		for _, f := range result.Findings {
			if !f.Reason.IsRole() {
				continue
			}
			if was := d.baseSnapshot.Lookup(c.PathBefore(f.Path)); was != nil && role.Of(was) < cmp.Or(result.Check.LoweredFrom, role.Record) {
				head.Report.Comparison.Silence(byRole(d.Snapshot.Lookup(f.Path)), 1)
			}
		}
	}
}

// countSilencedByConfig checks the head under the base's configuration, and counts what is then there, or graver.
func (d *Dream) countSilencedByConfig(head *Outcome, inScope func(string) bool) (n int) {
	var raw []byte
	for _, name := range slices.Backward(d.configPaths()) {
		if f := d.baseSnapshot.Lookup(name); f != nil {
			raw = f.Text()
		}
	}
	then := *d
	var err error
	if then.config, err = config.Parse("", raw, Vocabulary(d.options.Suites)); err != nil {
		return 0 // under it, nothing was reported
	}
	severities := map[[3]string]checks.Severity{}
	for _, f := range head.Report.Findings {
		severities[[3]string{f.Check, f.Path, f.Key()}] = max(severities[[3]string{f.Check, f.Path, f.Key()}], f.Severity)
	}
	for _, f := range then.check(d.Snapshot.WithDeclared(declaredBy(then.config)), inScope).Report.Findings {
		if f.Severity > severities[[3]string{f.Check, f.Path, f.Key()}] {
			n++
		}
	}
	return n
}
