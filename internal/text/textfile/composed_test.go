package textfile

import (
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestComposedSkipsOnlyWhatNeverChanges(t *testing.T) {
	for r := range rune(0x10000) {
		text := string(r)
		if skipped := r < firstMark || neverChanges(r); skipped && (!norm.NFC.IsNormalString(text) || !norm.NFC.PropertiesString(text).BoundaryBefore()) {
			t.Errorf("U+%04X can change", r)
		}
	}
	if got := Composed("и\u0306 e\u0301"); got != "й é" {
		t.Errorf("got %+q", got)
	}
}
