package history

import (
	"bytes"
	"strings"
	"testing"
)

// FuzzTreesAndIndex gives one text to the readers of git's own formats. A tree has no difference from itself, and
// all its rows differ from nothing.
func FuzzTreesAndIndex(f *testing.F) {
	id := strings.Repeat("i", idLength)
	f.Add([]byte("100644 a.md\x00" + id + "40000 docs\x00" + id))
	f.Add([]byte("40000 \x00" + id[1:]))
	f.Fuzz(func(t *testing.T, data []byte) {
		diffRows(data, data, func(was, is treeRow) { t.Errorf("%q differs from %q", was, is) })
		diffRows(nil, data, func(was, is treeRow) {
			if was != nil || !bytes.HasPrefix(is, is.mode()) || !bytes.Contains(is, is.name()) {
				t.Errorf("%q was %q", is, was)
			}
		})
	})
}
