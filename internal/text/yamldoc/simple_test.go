package yamldoc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// spell writes all that a Value can tell of a node.
func spell(v Value) string {
	text := fmt.Sprintf("%d %v %s %q(", v.Line(), v.node.Kind, v.node.Tag, v.node.Value)
	for key, field := range v.Fields() {
		text += key + ": " + spell(field)
	}
	if v.IsList() {
		for _, item := range v.Items() {
			text += spell(item)
		}
	}
	return text + ")"
}

// sameAsParser reports whether the shortcut took the text.
func sameAsParser(t *testing.T, text string) bool {
	quick := parseSimple(text)
	if quick == nil {
		return false
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || duplicateKey(&document) != nil {
		t.Fatalf("%q has a fault that the shortcut passed: %v", text, err)
	}
	if got, want := spell(valueOf(quick)), spell(valueOf(document.Content[0])); got != want {
		t.Fatalf("%q:\nquick %s\nplain %s", text, got, want)
	}
	return true
}

func TestSimpleKeysAreReadAsByTheParser(t *testing.T) {
	starts := []string{"a: ", "b: ", "c-d: ", "e_f:", "g:", "null: ", "h:  ", "- ", "  - ", "  - ", "  ", "", "# "}
	values := []string{
		"", "", "text", "two words ", "Éa 中", "true", "False", "null", "~", "no", "on", "2026-13-02", "12", "1.10", "0x1f", "2026-01-02", "2026-01-02 10:00:00", ".inf", "+1", "/a/b", "a:b", "a: b", "a:", "a #b", "a#b",
		`"q: #"`, `'q'`, `'it''s'`, `"a\n"`, `"`, `""`, `"a" b`, "[a]", "a [b], {c}", "*a", "&a b", "|", "- a", "<<", "a\tb", "a\u2028b", "\xff", "it's",
	}
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		var text strings.Builder
		for range 1 + random.IntN(3) {
			text.WriteString(starts[random.IntN(len(starts))] + values[random.IntN(len(values))] + "\n")
		}
		if sameAsParser(t, "---\n"+text.String()) {
			taken++
		}
	}
	if taken < 1000 {
		t.Errorf("the shortcut took only %d texts", taken)
	}
}

func FuzzSimpleKeys(f *testing.F) {
	f.Add("a: b\nc:\n  - 'd'\n  - true\ne: \"f\"\n")
	f.Fuzz(func(t *testing.T, text string) { sameAsParser(t, "---\n"+text) })
}
