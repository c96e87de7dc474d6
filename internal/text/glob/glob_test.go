package glob_test

import (
	"math/rand/v2"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/dreamcheck/dreamcheck/internal/text/glob"
)

func TestAGlobMatchesAsDoublestarDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 25))
	draw := func(most int, pieces ...string) (text string) {
		for range 1 + random.IntN(most) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	matched := 0
	for range 50_000 {
		pattern, name := "a"+draw(4, "a", "ab", "/b", "*", "/**", "?", "[ab]", "[!a]", `\*`, ".go"), "a"+draw(4, "a", "b", "/b", "*", ".go")
		g, err := glob.Compile(pattern)
		want, _ := doublestar.Match(pattern, name)
		if err != nil || g.Match(name) != want {
			t.Fatalf("%s on %s: want %t, %v", pattern, name, want, err)
		}
		if want {
			matched++
		}
	}
	if matched < 1000 {
		t.Errorf("only %d matched", matched)
	}
}
