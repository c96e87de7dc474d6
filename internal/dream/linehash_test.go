package dream

import (
	"slices"
	"strings"
	"testing"
)

// The values are those of github/codeql-action's fingerprints.
func TestLineHashes(t *testing.T) {
	repeated := []string{"94155610e84b82:1", "94155610e84b82:2", "94155610e84b82:3", "94155610e84b82:4", "94155610e84b82:5", "94155610e84b82:6", "94155610e84b82:7", "94155610e94b20:1"}
	for text, want := range map[string][]string{
		"# Title\n\nsee [x](y.md)\n": {"97168d9b8e6d47a8:1", "ee514552b19b092d:1", "799edeedac47c117:1", "c129715d7a2bc9a3:1"},
		"":                           {"c129715d7a2bc9a3:1"},
		"\u00e9 \U0001F600\r\n\tb":   {"a331578ac566fc35:1", "8ee5a81e681643c1:1"},
		strings.Repeat("ab\n", 40):   repeated,
	} {
		for last := 1; last <= len(want); last++ {
			if got := lineHashes(text, last); !slices.Equal(got, want[:last]) {
				t.Errorf("%q up to line %d: got %q, want %q", text, last, got, want[:last])
			}
		}
	}
}
