package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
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

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return checks.Thousands(n) + " " + noun
}

// phrase reads as "2 new errors, 1 new warning" for the adjective "new ".
func (t Tally) phrase(adjective string) string {
	var parts []string
	if t.Errors > 0 {
		parts = append(parts, count(t.Errors, adjective+"error"))
	}
	if t.Warnings > 0 {
		parts = append(parts, count(t.Warnings, adjective+"warning"))
	}
	if t.Infos > 0 {
		parts = append(parts, checks.Thousands(t.Infos)+" "+adjective+"info")
	}
	if parts == nil {
		return "no " + adjective + "findings"
	}
	return strings.Join(parts, ", ")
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

// Place is the finding's path and line.
func (f Finding) Place() string {
	if f.Line == 0 {
		return f.Path
	}
	return fmt.Sprintf("%s:%d", f.Path, f.Line)
}

// contextLine reads as "Claude Code about 1,200 tokens, Codex 800".
func (r *Report) contextLine() string {
	var parts []string
	for i, c := range r.Context {
		part := c.Host + " " + checks.Thousands(c.Tokens)
		if i == 0 {
			part = c.Host + " about " + count(c.Tokens, "token")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// sentence is the finding's place and message.
func (f Finding) sentence() string { return strings.TrimSpace(f.Place() + " " + f.Message) }
