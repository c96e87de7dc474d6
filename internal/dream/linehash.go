package dream

import (
	"bytes"
	"strconv"
	"unicode/utf16"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/report"
)

// lineHashes returns code scanning's fingerprint for each line up to last: a hash of the hundred UTF-16 units
// from the line's start, without spaces and tabs, and a count of the earlier lines with that hash.
// The REST endpoint computes none, and without them alerts duplicate when lines move.
func lineHashes(text string, last int) []string {
	const (
		window     = 100
		multiplier = 37
		endOfFile  = 65535
	)
	units := make([]uint16, 0, min(len(text), last*window)+2*window)
	starts := []int{0}
	afterCR := false
	for _, r := range text {
		switch {
		case r == ' ' || r == '\t' || r == '\n' && afterCR:
		case r == '\r' || r == '\n':
			units = append(units, '\n')
			starts = append(starts, len(units))
		default:
			units = utf16.AppendRune(units, r)
		}
		afterCR = r == '\r'
		if len(starts) > last && len(units) >= starts[last-1]+window {
			break
		}
	}
	units = append(append(units, endOfFile), make([]uint16, window)...)
	hashes := make([]string, min(len(starts), last))
	seen := make(map[uint64]int, len(hashes))
	for i := range hashes {
		var hash uint64
		for _, unit := range units[starts[i] : starts[i]+window] {
			hash = hash*multiplier + uint64(unit)
		}
		seen[hash]++
		hashes[i] = strconv.FormatUint(hash, 16) + ":" + strconv.Itoa(seen[hash])
	}
	return hashes
}

func addLineHashes(doc *markdown.Document, findings []*report.Finding) {
	last := 1
	for _, f := range findings {
		last = max(last, f.Line)
	}
	hashes := hashesOf(doc, last)
	for _, f := range findings {
		f.LineHash = hashes[min(max(f.Line, 1), len(hashes))-1]
	}
}

func hashesOf(doc *markdown.Document, last int) []string {
	if bytes.HasPrefix(doc.Raw, []byte(textfile.MarkUTF8)) {
		return lineHashes(textfile.MarkUTF8+string(doc.Text), last)
	}
	return lineHashes(string(doc.Text), last)
}
