// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import "strings"

// maxLength keeps the quadratic comparison away from text that is no name.
const maxLength = 200

// Nearest returns the known name with the fewest edits from name, or "" if there are none.
func Nearest(name string, known []string) string {
	best, _ := nearest(name, known)
	return best
}

// Close is Nearest for hints: it returns "" unless at most a quarter of the name differs.
func Close(name string, known []string) string {
	if best, edits := nearest(name, known); edits <= max(len(name)/4, 1) {
		return best
	}
	return ""
}

func nearest(name string, known []string) (best string, fewest int) {
	name = strings.ToLower(name[:min(len(name), maxLength)])
	for _, candidate := range known {
		folded := strings.ToLower(candidate[:min(len(candidate), maxLength)])
		// A name such as agents/dead-path is often given without its suite.
		_, short, _ := strings.Cut(folded, "/")
		edits := distance(name, folded)
		if short != "" {
			edits = min(edits, distance(name, short))
		}
		if best == "" || edits < fewest {
			best, fewest = candidate, edits
		}
	}
	return best, fewest
}

func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
