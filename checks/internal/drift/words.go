package drift

import (
	"math"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// wordSet finds many words in a text at once. A word is a run of letters, digits and underscores, or several that
// hyphens join.
type wordSet struct {
	words    map[string]bool
	shortest int
	// lengths has, for each first and last byte, a bit for each length that such a word has. It spares most lookups.
	lengths [128][128]uint64
}

func newWordSet(words []string) *wordSet {
	set := &wordSet{words: map[string]bool{}, shortest: math.MaxInt}
	for _, word := range words {
		set.words[word], set.shortest = true, min(set.shortest, len(word))
		set.lengths[word[0]%128][word[len(word)-1]%128] |= 1 << (len(word) % 64)
	}
	return set
}

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = textfile.IsNameByte(byte(c))
	}
	return table
}()

func (set *wordSet) find(text []byte, found func(word string, offset int)) {
	try := func(start, end int) {
		if word := text[start:end]; set.lengths[word[0]%128][word[len(word)-1]%128]>>(len(word)%64)&1 != 0 && set.words[string(word)] {
			found(string(word), start)
		}
	}
	for i, joined := 0, -1; i < len(text); i++ {
		if !nameBytes[text[i]] {
			continue
		}
		start := i
		for i < len(text) && nameBytes[text[i]] {
			i++
		}
		if i-start >= set.shortest {
			try(start, i)
		}
		if joined >= 0 {
			try(joined, i)
		}
		if i+1 >= len(text) || text[i] != '-' || !nameBytes[text[i+1]] {
			joined = -1
		} else if joined < 0 {
			joined = start
		}
	}
}

// presence is how the source has a word.
type presence uint8

const (
	inComment presence = iota + 1
	inCode
)

// inSource returns the words that some file of the repository has, documents and reports aside.
func inSource(s *workspace.Snapshot, words []string) map[string]presence {
	set, present := newWordSet(words), map[string]presence{}
	var mu sync.Mutex
	if len(words) == 0 {
		return present
	}
	parallel.Each(slices.Collect(s.Root().Descendants()), func(f *workspace.File) {
		if !f.IsRegular() || filetype.IsProse(f.Name) || filetype.IsMedia(f.Name) {
			return
		}
		raw, _ := f.Read() // what cannot be read shows no name
		text, own := textfile.Decode(raw), map[string]presence{}
		if role.IsReport(f.Name, func() []byte { return text }) {
			return
		}
		set.find(text, func(word string, offset int) {
			if own[word] != inCode {
				if own[word] = inCode; isComment(leadOf(text, offset)) {
					own[word] = inComment
				}
			}
		})
		mu.Lock()
		defer mu.Unlock()
		for word, how := range own {
			present[word] = max(present[word], how)
		}
	})
	return present
}
