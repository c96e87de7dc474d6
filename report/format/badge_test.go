package format_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func TestBadge(t *testing.T) {
	for want, r := range map[string]report.Report{
		"attention 78":     {Status: report.Attention, Score: new(78)},
		"healthy 100":      {Status: report.Healthy, Score: new(100)},
		"nothing to check": {Status: report.Healthy},
	} {
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(format.Badge(&r), &svg); err != nil || strings.Join(svg.Texts, " ") != "dreamcheck "+want {
			t.Errorf("the badge says %q, want %q: %v", svg.Texts, want, err)
		}
	}
}
