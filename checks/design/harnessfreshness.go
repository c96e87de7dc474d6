package design

import (
	"fmt"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

const (
	harnessesPath   = "scripts/lib/manifest/harnesses.json"
	reasonNotPlugin = "this is not the plugin's own source tree"
)

var (
	agingDays = config.Threshold{Name: "harness-aging-days", Default: 60, Min: 1, Max: 36500, Meaning: "the age at which a tested harness is a warning"}
	staleDays = config.Threshold{Name: "harness-stale-days", Default: 180, Min: 1, Max: 36500, Meaning: "the age at which it is an error"}
)

func harnessFreshness() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/harness-freshness", Severity: checks.Warn, Summary: "Tested harnesses that have not been verified for long",
		Advice: "Verify the harnesses again", Minutes: 20,
	}, judgeHarnesses, agingDays, staleDays)
}

func judgeHarnesses(in checks.Input) verdict {
	manifest, fault := in.Workspace.Lookup(harnessesPath).JSON()
	v := verdict{subjects: []string{harnessesPath}, label: "harness freshness: unavailable"}
	if fault != nil {
		v.addPlain(checks.Warn, harnessesPath, fault.Line, "json", fault.AsJSON())
		return v
	}
	if !manifest.Exists() {
		return verdict{skipped: reasonNotPlugin, label: v.label}
	}
	var stale, aging []string
	tested := 0
	for _, harness := range manifest.Get("harnesses").Items() {
		if harness.Get("capability_matrix", "status").Text() != "tested" {
			continue
		}
		tested++
		id := harness.Get("id").Text()
		verified, dated := textfile.ParseTime(harness.Get("last_verified").Text(), time.UTC)
		days := textfile.Days(verified.UTC().Truncate(24*time.Hour), in.Now)
		message := fmt.Sprintf("has the tested harness %s, last verified %d days ago", id, days)
		if !dated {
			message = fmt.Sprintf("has the tested harness %s, without a valid last_verified", id)
		}
		if !dated || days >= in.Threshold(staleDays) {
			stale = append(stale, id)
			v.addPlain(checks.Error, harnessesPath, harness.Line(), id, message)
		} else if days >= in.Threshold(agingDays) {
			aging = append(aging, id)
			v.addPlain(checks.Warn, harnessesPath, harness.Line(), id, message)
		}
	}
	switch {
	case stale != nil:
		v.label = fmt.Sprintf("harness freshness: %d stale (>%dd): %s", len(stale), in.Threshold(staleDays), strings.Join(stale, ", "))
	case aging != nil:
		v.label = fmt.Sprintf("harness freshness: %d aging (>%dd): %s", len(aging), in.Threshold(agingDays), strings.Join(aging, ", "))
	default:
		v.label = fmt.Sprintf("harness freshness: %d tested harness(es) current", tested)
	}
	return v
}
