package knowledge

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func crossRefs() *checks.Check {
	return &checks.Check{
		ID:       "cross-refs",
		Severity: checks.Error,
		Summary:  "Documents that another node or file should refer to, and does not",
		Manual:   checks.ReadManual(docs, "cross-refs"),
		Advice:   "Add the missing cross-references",
		Minutes:  5,
		Run:      runCrossRefs,
	}
}

func runCrossRefs(p *checks.Pass) {
	bases, known := nodes.Of(p.Workspace), referrers{}
	rules := map[*nodes.Base][]routingRule{}
	for _, b := range bases.All {
		for _, settings := range []nodes.Settings{b.Config, b.Topology} {
			if settings.Fault != nil && settings.Fault.PastLimit {
				p.ReportPastLimit(settings.File, checks.Error, settings.Fault.Cause)
			} else if settings.Fault != nil {
				p.Report(checks.Finding{
					Severity: checks.Warn, Reason: checks.Unreadable, Path: settings.File.Path, Line: settings.Fault.Line, Key: "malformed",
					Message: "is not valid YAML, so its rules were not applied: " + settings.Fault.Cause,
				})
			}
		}
		rules[b] = routingRules(b)
	}
	for _, f := range p.Documents(func(f *workspace.File) bool { return bases.Locate(f).Kind == nodes.Signal && !isCrossRefCopy(f) }) {
		place := bases.Locate(f)
		settled := map[*nodes.Node]bool{nil: true, place.Node: true}
		for _, debt := range debtsOf(f, place, rules[place.Base]) {
			n := destination(place.Base, debt.to)
			if !settled[n] && !n.IsInbox() && n.Dir.Child("signals").Child(f.Name) == nil && !known.of(n.Dir).refersTo(f, true) {
				p.Report(checks.Finding{
					Severity: debt.severity, Reason: checks.Unproven, Path: f.Path, Line: debt.line, Key: n.Dir.Name, Target: n.Dir.Path,
					Message: fmt.Sprintf("%s, but %s has no copy of it and no reference to it", debt.why, n.Dir.Path),
				})
			}
			settled[n] = true
		}
	}
	for _, rule := range p.Config.CrossRefs {
		applyConfiguredRule(p, rule, known)
	}
	p.Skip("no node signals and no rules in the configuration")
}

func isCrossRefCopy(f *workspace.File) bool {
	return f.Front().Mentions("cross_ref_from") && f.Front().Get("cross_ref_from").Exists()
}

// destination returns the node that a routing target names, or nil. Only its last segment counts.
func destination(b *nodes.Base, target string) *nodes.Node {
	if found := b.Find(path.Base(target)); len(found) > 0 {
		return found[0]
	}
	return nil
}

// debt is a reference that a signal owes to a node.
type debt struct {
	to, why  string
	line     int
	severity checks.Severity
}

// debtsOf returns the declared debts first, so that they decide the severity.
func debtsOf(f *workspace.File, place nodes.Place, rules []routingRule) []debt {
	var debts []debt
	front := f.Front()
	for _, to := range front.Get("routed_to").Texts() {
		debts = append(debts, debt{to, "is routed to " + to, front.Get("routed_to").Line(), checks.Error})
	}
	genre := front.Get("signal", "genre")
	if genre.IsEmpty() {
		genre = front.Get("genre")
	}
	if slices.Contains([]string{
		"invoice", "profit-loss", "balance-sheet", "budget", "expense-report", "revenue-report", "financial-forecast", "financial-model",
	}, genre.Text()) {
		debts = append(debts, debt{"money-revenue", "has the financial genre " + genre.Text(), genre.Line(), checks.Error})
	}
	for _, rule := range rules {
		if severity, ok := rule.matches(f, place); ok {
			for _, to := range rule.destinations {
				debts = append(debts, debt{to, "matches the routing rule " + rule.name, 0, severity})
			}
		}
	}
	slices.SortStableFunc(debts, func(a, b debt) int { return cmp.Compare(b.severity, a.severity) })
	return debts
}

// routingRule is one of topology.yaml's.
type routingRule struct {
	name         string
	destinations []string
	condition    yamldoc.Value
	patterns     []*regexp.Regexp
}

func routingRules(b *nodes.Base) []routingRule {
	const maxRules = 1000
	var rules []routingRule
	all := b.Topology.Value.Get("routing_rules").Items()
	for i, v := range all[:min(len(all), maxRules)] {
		rule := routingRule{name: cmp.Or(v.Get("name").Text(), fmt.Sprint("number ", i+1)), destinations: v.Get("destination").Texts(), condition: v.Get("condition")}
		for _, text := range rule.condition.Get("content_pattern").Texts() {
			if pattern, err := regexp.Compile(text); err == nil { // in the engine too, an invalid one never matches
				rule.patterns = append(rule.patterns, pattern)
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

// matches uses only the first key that the condition has, as the engine does. Text matches fire widely, so they only warn.
func (r routingRule) matches(f *workspace.File, place nodes.Place) (checks.Severity, bool) {
	doc, err := f.Document()
	switch c := r.condition; {
	case err != nil, c.Get("default").Exists():
		return 0, false
	case c.Get("signal_type").Exists():
		return checks.Error, slices.Contains(c.Get("signal_type").Texts(), cmp.Or(doc.Front.Get("signal", "type").Text(), doc.Front.Get("type").Text()))
	case c.Get("source_node").Exists():
		return checks.Error, slices.ContainsFunc(c.Get("source_node").Texts(), func(name string) bool { return destination(place.Base, name) == place.Node })
	case c.Get("entity_mention").Exists():
		text := strings.ToLower(string(doc.Body()))
		return checks.Warn, slices.ContainsFunc(c.Get("entity_mention").Texts(), func(name string) bool {
			return strings.Contains(text, strings.ToLower(name)) || slices.ContainsFunc(doc.Front.Get("entities").Items(), func(entity yamldoc.Value) bool {
				return strings.EqualFold(cmp.Or(entity.Text(), entity.Get("name").Text()), name)
			})
		})
	}
	return checks.Warn, slices.ContainsFunc(r.patterns, func(pattern *regexp.Regexp) bool { return pattern.Match(doc.Body()) })
}

func applyConfiguredRule(p *checks.Pass, rule config.CrossRef, known referrers) {
	from := p.Workspace.Lookup(rule.From)
	if from == nil {
		p.Report(checks.Finding{Key: rule.From, Message: "a cross-refs rule in the configuration names " + rule.From + ", which does not exist"})
		return
	}
	for _, f := range p.Documents(func(f *workspace.File) bool {
		return !from.Holds(f) && (rule.Paths == nil || rule.Paths.Covers(f.Path))
	}) {
		if at := rule.Match.FindIndex(f.Text()); at != nil && !known.of(from).refersTo(f, false) {
			p.Report(checks.Finding{
				Path: f.Path, Span: textfile.Span{Start: at[0], End: at[1]}, Key: rule.From, Target: from.Path,
				Message: fmt.Sprintf("matches %s, but %s does not refer to it", rule.Match, from.Path),
			})
		}
	}
}

// referrer is a file, or all files of a folder, as a source of references.
type referrer struct {
	files   []*workspace.File
	targets fileSet
}

type referrers map[*workspace.File]*referrer

func (known referrers) of(from *workspace.File) *referrer {
	if known[from] == nil {
		r := &referrer{targets: fileSet{}}
		for _, f := range append(slices.Collect(from.Descendants()), from) {
			if mayMention(f) {
				r.files = append(r.files, f)
				for l := range refs.From(f) {
					r.targets[l.To] = true
				}
			}
		}
		known[from] = r
	}
	return known[from]
}

// refersTo accepts a link or a path. A signal's dated stem is distinct enough to count alone.
func (r *referrer) refersTo(f *workspace.File, byStem bool) bool {
	return r.targets[f] || slices.ContainsFunc(r.files, func(from *workspace.File) bool {
		return mentionsIn(from).name(f) || mayNameInOtherEncoding(from, f) || byStem && bytes.Contains(from.Text(), []byte(f.Stem()))
	})
}
