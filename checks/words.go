package checks

import (
	"fmt"
	"strconv"
)

// Thousands spells a count with commas, as messages and reports do.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Count spells a number with its noun, as "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}
