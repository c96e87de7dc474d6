package format

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

var (
	//go:embed page/*.html
	pageTemplates embed.FS
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// htmlPage is what the template sees. All repository text reaches it as plain strings, which it escapes.
type htmlPage struct {
	*report.Report
	Change, Unlisted string
	Advice           []report.Recommendation
	PulseRows, Cards []row
	Omitted          []row
	Chart            *chart
	Data             pageData
}

// HTML returns one page that needs no other file and no network.
func HTML(r *report.Report) ([]byte, error) {
	p := htmlPage{Report: r, Unlisted: unlisted(r), Advice: recommendations(r), Chart: chartOf(r), Data: pageDataOf(r)}
	const mostAdvice = 5
	p.Advice = p.Advice[:min(len(p.Advice), mostAdvice)]
	if r.Comparison != nil {
		p.Change = changeLine(r)
	}
	if r.Pulse != nil {
		p.PulseRows = pulseRows(r)
	}
	if r.Design != nil {
		p.Cards = append(p.Cards, row{Label: "Design health", Value: DesignCard(r)})
	}
	if r.Hermit != nil {
		p.Cards = append(p.Cards, row{Label: "Hermit", Value: HermitCard(r, HermitOptions{})})
	}
	for _, o := range omissionsOf(r, false) {
		p.Omitted = append(p.Omitted, row{Label: o.what, Value: o.why})
	}
	return renderPage("page.html", p)
}

func renderPage[Page any](name string, page Page) ([]byte, error) {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	t, err := template.New(name).Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(pageStyle) },
		"script": func() template.JS { return template.JS(pageScript) },
		"policy": func() string {
			return "default-src 'none'; style-src " + hash(pageStyle) + "; script-src " + hash(pageScript)
		},
		"plain": Plain, "sentence": sentence, "count": checks.Count, "score": scoreText, "thousands": checks.Thousands, "effort": effort,
		"tally": func(t report.Tally) string { return t.Phrase("") }, "scoreWithChange": scoreWithChange, "trend": trendLine,
		"standing": standingWord, "scoreRun": scoreRun,
	}).ParseFS(pageTemplates, "page/*.html")
	var out bytes.Buffer
	if err == nil {
		err = t.Execute(&out, page)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the page: %w", err)
	}
	return out.Bytes(), nil
}

// chart draws the scores of the latest formula in a box 300 wide and 100 high, from Low to 100.
type chart struct {
	Points, From, To string
	Low, Middle      int
}

func chartOf(r *report.Report) *chart {
	points := slices.DeleteFunc(slices.Clone(r.Trend), func(p report.Point) bool { return p.Score == nil || p.ScoreVersion != r.ScoreVersion })
	if len(points) < 2 {
		return nil
	}
	const step = 20
	c := &chart{From: points[0].Timestamp.Format(time.DateOnly), To: points[len(points)-1].Timestamp.Format(time.DateOnly), Low: 100 - step}
	for _, p := range points {
		c.Low = min(c.Low, *p.Score/step*step)
	}
	for i, p := range points {
		c.Points += fmt.Sprintf("%d,%d ", i*300/(len(points)-1), (100-*p.Score)*100/(100-c.Low))
	}
	c.Middle = (100 + c.Low) / 2
	return c
}
