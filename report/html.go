package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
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
	*Report
	Style   template.CSS
	Script  template.JS
	Policy  string
	Listed  []Finding
	Failed  []string
	Card    []row
	Omitted []row
	Map     *linkMap
}

// HTML returns one page that needs no other file and no network.
func (r *Report) HTML() ([]byte, error) {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	p := htmlPage{
		Report: r, Style: template.CSS(pageStyle), Script: template.JS(pageScript), Listed: r.NewFirst(), Map: r.linkMap(),
		Policy: "default-src 'none'; style-src " + hash(pageStyle) + "; script-src " + hash(pageScript),
	}
	for _, f := range r.Findings {
		if !slices.Contains(p.Failed, f.Check) {
			p.Failed = append(p.Failed, f.Check)
		}
	}
	slices.Sort(p.Failed)
	if r.Pulse != nil {
		p.Card = r.pulseRows()
	}
	for _, o := range r.omissions() {
		p.Omitted = append(p.Omitted, row{o.what, o.why})
	}
	t, err := template.New("page").Funcs(template.FuncMap{
		"plain": Plain, "sentence": sentence, "count": count, "score": scoreText, "thousands": checks.Thousands, "effort": effort,
		"tally":  func(t Tally) string { return t.phrase("") },
		"trend":  r.trendLine,
		"points": trendPoints,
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

// trendPoints draws the scores in a box 300 wide and 100 high.
func trendPoints(trend []Point) (points string) {
	for i, p := range trend {
		if p.Score != nil {
			points += fmt.Sprintf("%d,%d ", i*300/max(len(trend)-1, 1), 100-*p.Score)
		}
	}
	return points
}
