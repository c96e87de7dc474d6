package dream

import (
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// ParseGate reads the values of fail-on and min-score.
func ParseGate(failOn string, minScore int) (report.Gate, error) {
	gate := report.Gate{MinScore: minScore}
	if minScore < 0 || minScore > 100 {
		return gate, fmt.Errorf("min-score must be from 0 to 100, not %d", minScore)
	}
	if failOn != "never" && gate.FailOn.UnmarshalText([]byte(failOn)) != nil {
		return gate, fmt.Errorf("fail-on must be error, warn, info or never, not %q", failOn)
	}
	return gate, nil
}

// ParseShape returns the encoder of dream-report.json in a shape.
func ParseShape(shape string) (func(*report.Report) ([]byte, error), error) {
	switch shape {
	case "flat":
		return (*report.Report).JSON, nil
	case "nested":
		return (*report.Report).NestedJSON, nil
	}
	return nil, fmt.Errorf("report-shape must be flat or nested, not %q", shape)
}

// ParseSeverity reads the least severity to list. It is zero for an empty value.
func ParseSeverity(value string) (checks.Severity, error) {
	var least checks.Severity
	switch {
	case value == "":
	case value == "all":
		least = checks.Info
	case least.UnmarshalText([]byte(value)) != nil:
		return 0, fmt.Errorf("severity must be all, error, warn or info, not %q", value)
	}
	return least, nil
}
