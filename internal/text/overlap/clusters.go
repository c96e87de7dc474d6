package overlap

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
)

// Clusters returns the groups of texts that are joined by overlaps above percent, as sorted indexes.
// Texts of fewer than minWords are left out.
func Clusters(texts []*Text, percent, minWords int) [][]int {
	sets := make(forest, len(texts))
	// Equal texts are joined first, and one stands for all, so that many copies cost no more than one.
	var distinct []int
	bySum := map[uint64]int{}
	for i, t := range texts {
		sets[i] = i
		switch first, seen := bySum[t.sum]; {
		case t.length == 0 || t.words() < minWords:
		case seen:
			sets.join(first, i)
		default:
			bySum[t.sum], distinct = i, append(distinct, i)
		}
	}
	candidates := withCommonRuns(texts, distinct, percent, func(t *Text) []uint32 { return t.sample })
	join(texts, withCommonRuns(texts, candidates, percent, (*Text).sketch), percent, sets)
	members := make([][]int, len(texts))
	for i := range texts {
		members[sets.find(i)] = append(members[sets.find(i)], i)
	}
	return slices.DeleteFunc(members, func(cluster []int) bool { return len(cluster) < 2 })
}

// withCommonRuns drops each text that has too many runs which occur nowhere else. That is nearly every text.
// Hashes that collide only make a run look common, so no candidate is lost.
func withCommonRuns(texts []*Text, candidates []int, percent int, hashesOf func(*Text) []uint32) []int {
	hashes := parallel.Map(candidates, func(i int) []uint32 { return hashesOf(texts[i]) })
	total := 0
	for _, own := range hashes {
		total += len(own)
	}
	// Each slot has two bits, for seen and seen again. With three slots a run, most unique runs stay alone.
	shift := uint32(max(32-bits.Len(uint(3*total)|64), 0))
	slots := make([]uint64, 1<<(32-shift)/32)
	for _, own := range hashes {
		for _, hash := range own {
			slot := hash >> shift
			seen := uint64(1) << (slot % 32 * 2)
			slots[slot/32] |= seen | slots[slot/32]&seen<<1
		}
	}
	var kept []int
	for n, own := range hashes {
		unique, enough := 0, (texts[candidates[n]].length*(100-percent)+99)/100
		for i := 0; i < len(own) && unique < enough; i += batch {
			for _, hash := range own[i:min(i+batch, len(own))] {
				slot := hash >> shift
				unique += int(^slots[slot/32] >> (slot%32*2 + 1) & 1)
			}
		}
		if unique < enough {
			kept = append(kept, candidates[n])
		}
	}
	return kept
}

// batch is how many slots are read between two looks at the count, so that the reads can overlap.
const batch = 32

// join compares only texts that share one of their rarest runs: two texts that overlap enough must,
// when both are put in the same order.
func join(texts []*Text, candidates []int, percent int, sets forest) {
	const tableBits = 20
	if len(candidates) < 2 {
		return
	}
	frequency := make([]uint16, 1<<tableBits)
	for _, i := range candidates {
		for _, hash := range texts[i].sketch() {
			if slot := hash >> (32 - tableBits); frequency[slot] < math.MaxUint16 {
				frequency[slot]++
			}
		}
	}
	rarestFirst := func(hash uint64) uint64 { return uint64(frequency[hash>>(64-tableBits)])<<48 | hash>>16 }
	runs := parallel.Map(candidates, func(i int) []uint64 { return texts[i].shingles(rarestFirst) })
	// A run's holders are kept in groups of one cluster each, so that a cluster already joined is passed over whole.
	holders := map[uint64][][]int{}
	compared := make([]int, len(candidates))
	for n, own := range runs {
		joined := func(other int) bool { return sets.find(candidates[other]) == sets.find(candidates[n]) }
		for _, run := range own[:len(own)-len(own)*percent/100] {
			groups := holders[run]
			for _, group := range groups {
				for _, other := range group {
					if joined(other) {
						break
					}
					if compared[other] != n+1 && overlaps(own, runs[other], percent) {
						sets.join(candidates[other], candidates[n])
					}
					compared[other] = n + 1
				}
			}
			if i := slices.IndexFunc(groups, func(group []int) bool { return joined(group[0]) }); i >= 0 {
				groups[i] = append(groups[i], n)
			} else {
				holders[run] = append(groups, []int{n})
			}
		}
	}
}

func overlaps(a, b []uint64, percent int) bool {
	needed := max(len(a), len(b)) * percent
	return min(len(a), len(b))*100 > needed && shared(a, b)*100 > needed
}

// forest is a union-find structure in which the lowest index names each set.
type forest []int

func (f forest) find(i int) int {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(a, b int) {
	a, b = f.find(a), f.find(b)
	f[max(a, b)] = min(a, b)
}
