package report

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// JSON renders dream-report.json in the flat shape.
func (r *Report) JSON() ([]byte, error) { return Encode(r) }

// Encode renders a value as JSON that is safe to print.
func Encode[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("cannot encode the report: %w", err)
	}
	return Inert(out.Bytes()), nil
}

// Inert respells what a runner or a terminal would obey, for JSON that is printed. The values stay the same.
func Inert(data []byte) []byte {
	respell := func(text, spelling string) {
		if bytes.Contains(data, []byte(text)) { // replacing copies a large report even where it finds nothing
			data = bytes.ReplaceAll(data, []byte(text), []byte(spelling))
		}
	}
	respell("##[", `##\u005b`)
	if bytes.IndexByte(data, 0xc2) >= 0 { // the first byte of each of these characters
		for r := rune(0x80); r < 0xa0; r++ {
			respell(string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	return data
}
