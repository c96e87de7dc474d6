package format

import (
	"fmt"
	"html"

	"github.com/dreamcheck/dreamcheck/report"
)

// Badge returns an SVG image with the status and the score.
func Badge(r *report.Report) []byte {
	const (
		labelWidth = 82
		charWidth  = 6.5
		padding    = 7
	)
	text, color := r.Verdict(), "#6e7781"
	if r.Score != nil {
		text = fmt.Sprintf("%s %d", r.Status.Word(), *r.Score)
		color = map[string]string{"healthy": "#1a7f37", "attention": "#9a6700", "critical": "#cf222e"}[r.Status.Word()]
	}
	length := int(float64(len(text)) * charWidth)
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="20" role="img" aria-label="dreamcheck: %[2]s">
<title>dreamcheck: %[2]s</title>
<rect width="%[1]d" height="20" rx="3" fill="%[3]s"/>
<path d="M3 0H%[4]dV20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3z" fill="#444"/>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="7" y="14" textLength="68">dreamcheck</text>
<text x="%[5]d" y="14" textLength="%[6]d">%[2]s</text>
</g>
</svg>
`, labelWidth+length+2*padding, html.EscapeString(text), color, labelWidth, labelWidth+padding, length)
}
