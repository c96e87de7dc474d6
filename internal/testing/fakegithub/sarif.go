package fakegithub

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits above which code scanning rejects a file.
const (
	maxRuns                = 20
	maxResults             = 25_000
	maxRules               = 25_000
	maxExtensions          = 100
	maxLocations           = 1_000
	maxThreadFlowLocations = 10_000
	maxTags                = 20
	maxRuleName            = 255
	maxDescription         = 1_024
)

// These types hold the part of SARIF that GitHub judges, and no more.
type (
	sarifLog struct {
		Schema  string `json:"$schema"`
		Version string
		Runs    []sarifRun
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string
				Rules []sarifRule
			}
			Extensions []json.RawMessage
		}
		AutomationDetails struct{ ID string }
		Results           []sarifResult
	}
	sarifRule struct {
		ID, Name                                string
		ShortDescription, FullDescription, Help struct{ Text string }
		DefaultConfiguration                    struct{ Level string }
		Properties                              struct{ Tags []string }
	}
	sarifResult struct {
		RuleID              string
		RuleIndex           *int64
		Level               string
		Message             struct{ Text string }
		Locations           []sarifLocation
		PartialFingerprints map[string]string
		CodeFlows           []struct {
			ThreadFlows []struct{ Locations []json.RawMessage }
		}
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
		}
	}
)

// A verdict collects the reasons why processing fails.
type verdict []string

// maxReasons keeps the answer small when all of 25,000 results share a fault.
const maxReasons = 20

func (v *verdict) require(ok bool, where, problem string) {
	if !ok && len(*v) < maxReasons {
		*v = append(*v, where+": "+problem)
	}
}

func (v *verdict) limit(count, most int, where, what string) {
	if count > most {
		v.require(false, where, fmt.Sprintf("%d %s, above the limit of %d", count, what, most))
	}
}

func (log sarifLog) problems() []string {
	var v verdict
	v.require(log.Schema != "", "log", "$schema is missing")
	v.require(log.Version == "2.1.0", "log", "version is not 2.1.0")
	v.limit(len(log.Runs), maxRuns, "log", "runs")
	seen := map[[2]string]bool{}
	for i, run := range log.Runs {
		where := fmt.Sprintf("runs[%d]", i)
		key := [2]string{run.Tool.Driver.Name, run.category()}
		v.require(!seen[key], where, "an earlier run has the same tool and category")
		seen[key] = true
		run.judge(&v, where)
	}
	return v
}

func (run sarifRun) category() string {
	id := run.AutomationDetails.ID
	return id[:max(strings.LastIndex(id, "/"), 0)]
}

func (run sarifRun) judge(v *verdict, where string) {
	rules := run.Tool.Driver.Rules
	v.require(run.Tool.Driver.Name != "", where, "tool.driver.name is missing")
	v.require(rules != nil, where, "tool.driver.rules is missing")
	v.require(run.Results != nil, where, "results is missing")
	v.limit(len(rules), maxRules, where, "rules")
	v.limit(len(run.Results), maxResults, where, "results")
	v.limit(len(run.Tool.Extensions), maxExtensions, where, "extensions")
	for i, rule := range rules {
		rule.judge(v, fmt.Sprintf("%s.rules[%d]", where, i))
	}
	for i, result := range run.Results {
		result.judge(v, fmt.Sprintf("%s.results[%d]", where, i), rules)
	}
}

func validLevel(level string) bool {
	return slices.Contains([]string{"", "none", "note", "warning", "error"}, level)
}

func (rule sarifRule) judge(v *verdict, where string) {
	v.require(rule.ID != "", where, "id is missing")
	v.require(rule.ShortDescription.Text != "", where, "shortDescription.text is missing")
	v.require(rule.FullDescription.Text != "", where, "fullDescription.text is missing")
	v.require(rule.Help.Text != "", where, "help.text is missing")
	v.require(validLevel(rule.DefaultConfiguration.Level), where, "level is not a SARIF level")
	v.limit(utf8.RuneCountInString(rule.Name), maxRuleName, where, "characters in name")
	v.limit(utf8.RuneCountInString(rule.ShortDescription.Text), maxDescription, where, "characters in shortDescription")
	v.limit(utf8.RuneCountInString(rule.FullDescription.Text), maxDescription, where, "characters in fullDescription")
	tags := rule.Properties.Tags
	v.limit(len(tags), maxTags, where, "tags")
	v.require(len(slices.Compact(slices.Sorted(slices.Values(tags)))) == len(tags), where, "tags repeat")
}

func (result sarifResult) judge(v *verdict, where string, rules []sarifRule) {
	v.require(result.Message.Text != "", where, "message.text is missing")
	v.require(result.PartialFingerprints["primaryLocationLineHash"] != "", where, "primaryLocationLineHash is missing")
	v.require(validLevel(result.Level), where, "level is not a SARIF level")
	if i := result.RuleIndex; i != nil && *i != -1 {
		found := *i >= 0 && *i < int64(len(rules)) && (result.RuleID == "" || result.RuleID == rules[*i].ID)
		v.require(found, where, "ruleIndex does not point at the result's rule")
	}
	steps := 0
	for _, flow := range result.CodeFlows {
		for _, thread := range flow.ThreadFlows {
			steps += len(thread.Locations)
		}
	}
	v.limit(steps, maxThreadFlowLocations, where, "thread-flow locations")
	v.limit(len(result.Locations), maxLocations, where, "locations")
	v.require(len(result.Locations) > 0, where, "expected at least one location")
	if len(result.Locations) == 0 {
		return
	}
	location := result.Locations[0].PhysicalLocation
	uri, r := location.ArtifactLocation.URI, location.Region
	v.require(validURI(uri), where, fmt.Sprintf("uri %q is not a percent-encoded path from the repository root", uri))
	v.require(min(r.StartLine, r.StartColumn, r.EndLine, r.EndColumn) >= 1, where,
		"region needs startLine, startColumn, endLine and endColumn, each from 1")
	v.require(r.EndLine > r.StartLine || r.EndLine == r.StartLine && r.EndColumn >= r.StartColumn, where,
		"region ends before it starts")
}

// uriPath is RFC 3986's path alphabet.
var uriPath = regexp.MustCompile(`^([A-Za-z0-9._~!$&'()*+,;=:@/-]|%[0-9A-Fa-f]{2})+$`)

func validURI(uri string) bool {
	u, err := url.Parse(uri)
	return err == nil && uriPath.MatchString(uri) && u.Scheme == "" && !strings.HasPrefix(uri, "/") &&
		!slices.Contains(strings.Split(u.Path, "/"), "..")
}
