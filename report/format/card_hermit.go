package format

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

const (
	// maxHermitCard is the length above which the two long lists are cut to trimmedList entries.
	maxHermitCard = 1500
	trimmedList   = 2
	staleShown    = 3
	// maxHermitEntry bounds a title or a learning. The protected sections are never cut.
	maxHermitEntry = 200
)

// HermitOptions shape the Hermit card.
type HermitOptions struct {
	// Lint adds the knowledge lint, which does not count towards the card's length.
	Lint bool
	// Verbose adds the declared types that no file uses to the lint.
	Verbose bool
}

// HermitCard renders the state of a Hermit, in that agent's own layout.
func HermitCard(r *report.Report, options HermitOptions) string {
	if r.Hermit == nil {
		return Plain("Hermit health: skipped, as "+skipReason(r, "hermit")+".") + "\n"
	}
	h := hermitCard{Hermit: *r.Hermit, now: r.Timestamp}
	if utf8.RuneCountInString(h.render(HermitOptions{}).String()) > maxHermitCard {
		h.Routines, h.Learnings = h.Routines[:min(len(h.Routines), trimmedList)], h.Learnings[:min(len(h.Learnings), trimmedList)]
	}
	c := h.render(options)
	c.details(r, func(f report.Finding) bool { return f.Check == "hermit/state-files" })
	return c.String()
}

type hermitCard struct {
	report.Hermit
	now time.Time
}

// section prints the fallback in place of no bullets, and nothing where there is neither.
func (c *card) section(title string, bullets []string, fallback string) {
	if len(bullets) == 0 && fallback == "" {
		return
	}
	if c.Len() > 0 {
		c.line("")
	}
	c.line("### %s", title)
	if len(bullets) == 0 {
		c.line("%s", fallback)
	}
	for _, bullet := range bullets {
		c.line("- %s", bullet)
	}
}

func bullets[T any](items []T, spell func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return texts
}

func bulletIf(condition bool, format string, args ...any) []string {
	if !condition {
		return nil
	}
	return []string{fmt.Sprintf(format, args...)}
}

func (h hermitCard) render(options HermitOptions) *card {
	c, q := &card{}, h.Proposals
	noAlerts, noConfig := "Alerts — alert-state.json not found (hermit not yet initialized).", "Routine engagement — config.json not found."
	noChannels := "No channels configured — type /hermitd:channel-setup in a terminal or the Claude app."
	if slices.Contains(h.Unreadable, "state/alert-state.json") {
		noAlerts = "Alerts — alert-state.json could not be read."
	}
	if slices.Contains(h.Unreadable, "config.json") {
		noConfig, noChannels = "Routine engagement — config.json could not be read.", "Channel availability — config.json could not be read."
	} else if h.HasConfig {
		noConfig = ""
	}
	c.section("Alerts", h.alerts(), noAlerts)
	c.section("Proposal queue", bulletIf(q != report.Proposals{}, "%d proposed (pending review), %d accepted (in flight), %d in_progress", q.Proposed, q.Accepted, q.InProgress), "Queue empty.")
	c.section("Routine engagement", bullets(h.Routines, h.routine), noConfig)
	c.section("Micro", bulletIf(h.PendingMicro > 0, "%d pending decision", h.PendingMicro), "")
	if k := h.Knowledge; k != nil || options.Lint {
		if k == nil {
			k = &report.Knowledge{}
		}
		c.section("Knowledge", []string{knowledgeCounts(*k)}, "")
	}
	if options.Lint {
		c.lint(h.Lint, options.Verbose)
	}
	c.section("Channel availability", bullets(h.Channels, func(ch report.Channel) string {
		return ch.Name + ": " + strings.Replace(ch.State, "ready", "ready (chat id set)", 1)
	}), noChannels)
	c.section("Fragile zones", bullets(h.FragileZones, func(z report.FragileZone) string { return z.Theme + ": " + z.Reason }),
		"No fragile zones detected — no recurring cancelled or waiting tasks yet.")
	c.section("Stale proposals", bullets(h.StaleProposals[:min(len(h.StaleProposals), staleShown)], func(p report.StaleProposal) string {
		return p.ID + ": " + shorten(p.Title, maxHermitEntry) + withDays(" (accepted %d days ago)", p.Days)
	}), "No accepted proposals awaiting resolution.")
	c.section("Recent learnings", bullets(h.Learnings, func(text string) string { return shorten(text, maxHermitEntry) }), "No recent learnings — reflect hasn't run yet.")
	return c
}

func withDays(format string, days *int) string {
	if days == nil {
		return ""
	}
	return fmt.Sprintf(format, *days)
}

func knowledgeCounts(k report.Knowledge) string {
	return fmt.Sprintf("%d raw, %d compiled, %d archived", k.Raw, k.Compiled, k.Archived)
}

func (h hermitCard) alerts() []string {
	a, text := h.Alerts, "No active alerts"
	if a == nil {
		return nil
	}
	if a.Active > 0 {
		text = fmt.Sprintf("%d active (oldest: %s%s)", a.Active, a.Oldest, withDays(" %dd ago", a.OldestDays))
	}
	if a.Suppressed > 0 {
		text += fmt.Sprintf(", %d suppressed%s", a.Suppressed, withDays(" (oldest %dd ago)", a.OldestSuppressedDays))
	}
	return []string{text}
}

func (h hermitCard) routine(r report.Routine) string {
	if !r.Enabled {
		return r.ID + ": disabled"
	}
	parts := []string{"no run recorded"}
	if r.LastRun != nil {
		parts[0] = fmt.Sprintf("last ran %dh ago", max(int(h.now.Sub(*r.LastRun).Hours()), 0))
	}
	if c := r.Reflection; c != nil {
		if c.Runs == 0 && r.LastRun == nil {
			parts = nil
		}
		parts = append(parts, reflectClause(c))
	}
	parts = slices.Concat(parts,
		bulletIf(r.HasHistory && r.LastRun != nil, "%s in 14d", checks.Count(r.Fires, "fire")),
		bulletIf(r.Failures > 0, "%d failed", r.Failures),
		bulletIf(r.SkipReason != "", "skipped: %s", r.SkipReason))
	return fmt.Sprintf("%s: enabled, schedule %s, %s", r.ID, r.Schedule, strings.Join(parts, " | "))
}

func reflectClause(c *report.Reflection) string {
	text := strings.Join(slices.Concat([]string{fmt.Sprintf("%d runs, %d empty", c.Runs, c.Empty)},
		bulletIf(c.Proposals+c.Micro > 0, "output: %d proposals, %d micro", c.Proposals, c.Micro), bulletIf(c.Since != "", "since %s", c.Since)), " | ")
	if c.Runs == 0 {
		text = strings.TrimSuffix("no runs yet (since "+c.Since+")", " (since )")
	}
	if len(c.Suppressed) > 0 {
		text += " suppress mix — " + strings.Join(c.Suppressed, ", ")
	}
	return text
}

func (c *card) lint(l report.Lint, verbose bool) {
	findings := slices.Clone(l.Findings)
	if verbose {
		findings = append(findings, l.Unused...)
	}
	c.line("")
	if len(findings) == 0 {
		c.line("Knowledge base is clean. (%s)", knowledgeCounts(l.Knowledge))
		return
	}
	for len(findings) > 0 {
		kind := findings[0].Type
		isOfKind := func(f report.LintFinding) bool { return f.Type == kind }
		group := slices.DeleteFunc(slices.Clone(findings), func(f report.LintFinding) bool { return !isOfKind(f) })
		findings = slices.DeleteFunc(findings, isOfKind)
		c.line("%s (%d):", kind, len(group))
		for _, f := range group {
			c.line("  %s [%s] — %s", f.File, f.Age, f.Reason)
		}
		c.line("  Advice: %s", lintAdvice(kind))
	}
	c.line("(%s)", knowledgeCounts(l.Knowledge))
}

func lintAdvice(kind string) string {
	switch kind {
	case "stale":
		return "move these to raw/.archive/, or cite them from a compiled page."
	case "unreferenced":
		return "cite these from a compiled page before their retention ends."
	case "working-set":
		return "merge types, or archive those no longer in use."
	case "stale-compiled":
		return "update these, tag them foundational, or archive them."
	case "oversized", "line-limit":
		return "split or shorten these pages."
	case "missing-type", "topic-missing-updated", "tag-variant":
		return "correct their frontmatter."
	}
	return "make knowledge-schema.md list the types in use."
}
