// Package overlap finds the texts that share most of their runs of three words. The result is exact:
// its filters only drop texts that cannot reach the threshold.
package overlap

import (
	"slices"
	"sync"
)

// shingleWords is the length of the runs that are compared.
const shingleWords = 3

// Text is a text prepared for comparison. It is immutable.
type Text struct {
	source []byte
	length int    // in runs
	sum    uint64 // equal for texts with the same words
	// sample has the upper half of the hash of each run whose hash is odd. It rules out most texts, and all the
	// hashes are worked out again only for the others.
	sample []uint32

	sketched, distinct sync.Once
	hashes             []uint32 // see sketch
	runs               []uint64 // for Percent
}

var scratches = sync.Pool{New: func() any { return new([]uint32) }}

// NewText prepares a text. Words are runs of letters and digits, compared without ASCII letter case.
func NewText(source []byte) *Text {
	t, scratch := &Text{source: source}, scratches.Get().(*[]uint32)
	// A word and its space take two bytes at least.
	sample, n := slices.Grow((*scratch)[:0], len(source)/2+1)[:len(source)/2+1], 0
	eachShingle(source, func(hash uint64) {
		sample[n] = uint32(hash >> 32)
		n += int(hash & 1)
		t.length, t.sum = t.length+1, mix(t.sum+hash)
	})
	t.sample, *scratch = slices.Clone(sample[:n]), sample
	scratches.Put(scratch)
	return t
}

func (t *Text) words() int { return t.length + shingleWords - 1 }

// sketch returns what the sample holds, for every run.
func (t *Text) sketch() []uint32 {
	t.sketched.Do(func() {
		t.hashes = make([]uint32, 0, t.length)
		eachShingle(t.source, func(hash uint64) { t.hashes = append(t.hashes, uint32(hash>>32)) })
	})
	return t.hashes
}

func (t *Text) allRuns() []uint64 {
	t.distinct.Do(func() { t.runs = t.shingles(func(hash uint64) uint64 { return hash }) })
	return t.runs
}

// shingles returns the distinct runs, each mapped by key, in order of key.
func (t *Text) shingles(key func(uint64) uint64) []uint64 {
	keys := make([]uint64, 0, t.length)
	eachShingle(t.source, func(hash uint64) { keys = append(keys, key(hash)) })
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Percent is the share of the larger text's runs that both have, rounded down.
func Percent(a, b *Text) int {
	x, y := a.allRuns(), b.allRuns()
	return shared(x, y) * 100 / max(len(x), len(y), 1)
}

func shared(a, b []uint64) int {
	n := 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

// wordBytes maps each byte of a word to its folded form, and all others to zero.
var wordBytes = func() (table [256]byte) {
	for c := range table {
		switch {
		case c >= 0x80 || '0' <= c && c <= '9':
			table[c] = byte(c)
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			table[c] = byte(c | 0x20)
		}
	}
	return table
}()

func eachShingle(source []byte, visit func(hash uint64)) {
	const prime = 0x100000001b3
	var first, second uint64
	words := 0
	for i := 0; i < len(source); i++ {
		if wordBytes[source[i]] == 0 {
			continue
		}
		word := uint64(prime)
		for ; i < len(source) && wordBytes[source[i]] != 0; i++ {
			word = (word ^ uint64(wordBytes[source[i]])) * prime
		}
		word = mix(word)
		if words++; words >= shingleWords {
			visit(first*prime*prime + second*prime + word)
		}
		first, second = second, word
	}
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	return x ^ x>>29
}
