package markdown

import "strings"

// CutMarker returns the text of a line that starts with the marker of a heading or a list item, and a space or a tab.
func CutMarker(line, marker string) (string, bool) {
	rest, ok := strings.CutPrefix(line, marker)
	if !ok || rest == "" || rest[0] != ' ' && rest[0] != '\t' {
		return "", false
	}
	return strings.TrimSpace(rest), true
}
