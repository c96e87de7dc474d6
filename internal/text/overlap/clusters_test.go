package overlap_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/text/overlap"
)

// bruteForce compares every pair, on the words themselves.
func bruteForce(texts [][]string, percent, minWords int) [][]int {
	sets, label := make([]map[string]bool, len(texts)), make([]int, len(texts))
	for i, words := range texts {
		sets[i], label[i] = map[string]bool{}, i
		for n := 0; n+3 <= len(words) && len(words) >= minWords; n++ {
			sets[i][strings.Join(words[n:n+3], " ")] = true
		}
		for j := range i {
			shared := 0
			for run := range sets[i] {
				if sets[j][run] {
					shared++
				}
			}
			if low, high := min(label[i], label[j]), max(label[i], label[j]); shared*100 > percent*max(len(sets[i]), len(sets[j])) {
				for k := range i + 1 {
					if label[k] == high {
						label[k] = low
					}
				}
			}
		}
	}
	clusters := make([][]int, len(texts))
	for i, l := range label {
		clusters[l] = append(clusters[l], i)
	}
	return slices.DeleteFunc(clusters, func(c []int) bool { return len(c) < 2 })
}

func TestClustersEqualBruteForce(t *testing.T) {
	found := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		vocabulary, percent := []int{3, 8, 500}[seed%3], []int{80, 80, 50, 95}[seed%4]
		word := func() string { return fmt.Sprint("w", random.IntN(vocabulary)) }
		var words [][]string
		var texts []*overlap.Text
		for range 25 {
			var text []string
			if len(words) > 0 && random.IntN(3) > 0 { // an edited copy, which lands near the threshold
				text = slices.Clone(words[random.IntN(len(words))])
				for range min(random.IntN(4), len(text)) {
					text[random.IntN(len(text))] = word()
				}
			}
			for n := random.IntN(4); n > 0 || len(text) < 40 && random.IntN(30) > 0; n-- {
				text = append(text, word())
			}
			words, texts = append(words, text), append(texts, overlap.NewText([]byte(strings.Join(text, " "))))
		}
		got, want := overlap.Clusters(texts, percent, 5), bruteForce(words, percent, 5)
		if found += len(want); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\ngot  %v\nwant %v", seed, got, want)
		}
	}
	if found < 300 {
		t.Errorf("only %d clusters were there to find", found)
	}
}
