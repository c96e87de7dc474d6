// Package format renders a Report for people and for other tools. It needs nothing but the Report, so a stored one can be
// rendered anywhere.
package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// Plain makes repository text safe to print on one line. Control and direction characters become visible
// escapes, and ##[ is broken up, since a workflow runner obeys it anywhere in a line.
func Plain(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '\t':
			out.WriteByte(' ')
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029':
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		case r == '[' && strings.HasSuffix(text[:i], "##"):
			out.WriteString("\u200b[")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// shorten cuts text to at most limit characters.
func shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

func scoreText(score *int) string {
	if score == nil {
		return "none"
	}
	return fmt.Sprintf("%d/100", *score)
}

func effort(minutes int) string {
	if minutes < 120 {
		return fmt.Sprintf("%d min", minutes)
	}
	return fmt.Sprintf("%d h", (minutes+30)/60)
}

// contextLine reads as "Claude Code about 1,200 tokens, Codex 800".
func contextLine(r *report.Report) string {
	var parts []string
	for i, c := range r.Context {
		part := c.Host + " " + checks.Thousands(c.Tokens)
		if i == 0 {
			part = c.Host + " about " + checks.Count(c.Tokens, "token")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// located is the finding's place and message.
func located(f report.Finding) string { return strings.TrimSpace(f.Place() + " " + f.Message) }

func icon(s report.Status) string {
	switch s {
	case report.Healthy:
		return "✅"
	case report.Critical:
		return "🔴"
	}
	return "⚠️"
}
