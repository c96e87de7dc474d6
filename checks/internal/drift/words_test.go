package drift

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAWordSetFindsWhatAPlainSearchDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 19))
	word := func(parts int, marks string) (text string) {
		for range parts {
			text += []string{"load", "Cart", "x", "price_list"}[random.IntN(4)]
			if i := random.IntN(2 * len(marks)); i < len(marks) {
				text += marks[i : i+1]
			}
		}
		return strings.Trim(text, "-")
	}
	total := 0
	for range 300 {
		words, text := []string{word(2, "-"), word(3, "-"), word(2, "_")}, word(200, " -(")
		var got, want []string
		newWordSet(words).find([]byte(text), func(w string, offset int) { got = append(got, text[offset:offset+len(w)]) })
		for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == '(' }) {
			candidates := strings.Split(run, "-")
			if len(candidates) > 1 {
				candidates = append([]string{run}, candidates...)
			}
			want = append(want, slices.DeleteFunc(candidates, func(w string) bool { return len(w) < shortestWord || !slices.Contains(words, w) })...)
		}
		if total += len(want); !slices.Equal(got, want) {
			t.Fatalf("%q in %q: got %q, want %q", words, text, got, want)
		}
	}
	if total < 100 {
		t.Errorf("only %d words were there to find", total)
	}
}
