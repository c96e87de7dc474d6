package format

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// htmlPage is what the template sees. All repository text reaches it as plain strings, which it escapes.
type htmlPage struct {
	*report.Report
	Style   template.CSS
	Script  template.JS
	Policy  string
	Listed  []report.Finding
	Failed  []string
	Card    []row
	Omitted []row
	Map     *linkMap
}

// HTML returns one page that needs no other file and no network.
func HTML(r *report.Report) ([]byte, error) {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	p := htmlPage{
		Report: r, Style: template.CSS(pageStyle), Script: template.JS(pageScript), Listed: r.NewFirst(), Map: drawLinks(r),
		Policy: "default-src 'none'; style-src " + hash(pageStyle) + "; script-src " + hash(pageScript),
	}
	for _, f := range r.Findings {
		if !slices.Contains(p.Failed, f.Check) {
			p.Failed = append(p.Failed, f.Check)
		}
	}
	slices.Sort(p.Failed)
	if r.Pulse != nil {
		p.Card = pulseRows(r)
	}
	for _, o := range omissionsOf(r) {
		p.Omitted = append(p.Omitted, row{o.what, o.why})
	}
	t, err := template.New("page").Funcs(template.FuncMap{
		"plain": Plain, "sentence": sentence, "count": checks.Count, "score": scoreText, "thousands": checks.Thousands, "effort": effort,
		"tally":  func(t report.Tally) string { return t.Phrase("") },
		"trend":  func() string { return trendLine(r) },
		"points": trendPoints, "silenced": silenced,
	}).Parse(pageTemplate)
	var out bytes.Buffer
	if err == nil {
		err = t.Execute(&out, p)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the page: %w", err)
	}
	return out.Bytes(), nil
}

// trendPoints draws the scores of the latest formula in a box 300 wide and 100 high.
func trendPoints(trend []report.Point) (points string) {
	for i, p := range trend {
		if p.Score != nil && p.ScoreVersion == trend[len(trend)-1].ScoreVersion {
			points += fmt.Sprintf("%d,%d ", i*300/max(len(trend)-1, 1), 100-*p.Score)
		}
	}
	return points
}
