// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"slices"
	"strings"
)

// maxLength keeps the quadratic comparison away from text that is no name.
const maxLength = 200

// Nearest returns the known name with the fewest edits from name, or "" if there are none.
func Nearest(name string, known []string) string { return nearest(name, known, maxLength) }

// Close is Nearest for hints: it returns "" unless at most a quarter of the name differs.
func Close(name string, known []string) string { return nearest(name, known, max(len(name)/4, 1)) }

func nearest(name string, known []string, most int) (best string) {
	name = strings.ToLower(name[:min(len(name), maxLength)])
	for _, candidate := range known {
		folded := strings.ToLower(candidate[:min(len(candidate), maxLength)])
		// A name such as agents/dead-path is often given without its suite.
		_, short, _ := strings.Cut(folded, "/")
		edits := distance(name, folded, most)
		if short != "" {
			edits = min(edits, distance(name, short, most))
		}
		if edits <= most {
			best, most = candidate, edits-1
		}
	}
	return best
}

// distance counts edits. Once they are sure to exceed most, it returns any greater number.
func distance(a, b string, most int) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > most {
		return gap
	}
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
		if fewest := slices.Min(row); fewest > most {
			return fewest
		}
	}
	return row[len(b)]
}

var separators = strings.NewReplacer("-", "", "_", "")

// Typo returns the known name of which an unknown one is a slip of the fingers, or "". That is stricter than Close: other
// letter case or separators, two letters swapped, one left out or doubled, or in a long name, one other letter.
func Typo(name string, known []string) string {
	const short, long = 5, 8
	fold := func(text string) string { return strings.ToLower(separators.Replace(text)) }
	if slices.Contains(known, name) || len(name) > maxLength {
		return ""
	}
	for _, candidate := range known {
		a, b := fold(name), fold(candidate)
		switch {
		case a == b, isSwapped(a, b), min(len(a), len(b)) >= short && len(a) != len(b) && distance(a, b, 1) == 1, len(a) >= long && distance(a, b, 1) == 1:
			return candidate
		}
	}
	return ""
}

func isSwapped(a, b string) bool {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
}
