package drift

import (
	"bytes"
	"encoding/binary"
	"math"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// wordSet finds many words in a text at once. A word is a run of letters, digits and underscores, or several that
// hyphens join. It looks at four bytes in every few, and closer only where those start a word of the set.
type wordSet struct {
	words map[string]bool
	// grams has a bit for the hash of each four bytes that start within the first stride of a word.
	grams  [1 << gramBits / 64]uint64
	stride int
}

const (
	gramLength, gramBits = 4, 18
	// shortestWord keeps the stride worth its while. No shorter one is a sure sign of a name.
	shortestWord = 6
)

func gramAt(text []byte) uint32 {
	return binary.LittleEndian.Uint32(text) * 0x9e3779b1 >> (32 - gramBits)
}

func newWordSet(words []string) *wordSet {
	set := &wordSet{words: map[string]bool{}, stride: math.MaxInt32}
	for _, word := range words {
		if len(word) >= shortestWord {
			set.words[word], set.stride = true, min(set.stride, len(word)-gramLength+1)
		}
	}
	for word := range set.words {
		for i := range set.stride {
			gram := gramAt([]byte(word[i:]))
			set.grams[gram/64] |= 1 << (gram % 64)
		}
	}
	return set
}

func (set *wordSet) find(text []byte, found func(word string, offset int)) {
	for i, done := 0, 0; i+gramLength <= len(text); i += set.stride {
		if gram := gramAt(text[i:]); set.grams[gram/64]>>(gram%64)&1 == 0 || i < done {
			continue
		}
		start := i
		for start > done && isWordByte(text[start-1]) {
			start--
		}
		for done = i; done < len(text) && isWordByte(text[done]); {
			done++
		}
		set.findInRun(text[start:done], start, found)
	}
}

func isWordByte(c byte) bool { return textfile.IsNameByte(c) || c == '-' }

// findInRun tries a run whole, without the hyphens at its ends, and then each of its parts.
func (set *wordSet) findInRun(run []byte, offset int, found func(word string, offset int)) {
	if whole := bytes.Trim(run, "-"); bytes.IndexByte(whole, '-') >= 0 && set.words[string(whole)] {
		found(string(whole), offset+bytes.Index(run, whole))
	}
	for part := range bytes.SplitSeq(run, []byte("-")) {
		if len(part) >= shortestWord && set.words[string(part)] {
			found(string(part), offset)
		}
		offset += len(part) + 1
	}
}

// presence is how the source has a word.
type presence uint8

const (
	inComment presence = iota + 1
	inCode
)

// presentIn returns the words that some of the files have, documents and reports aside.
func presentIn(files []*workspace.File, words []string) map[string]presence {
	set, present := newWordSet(words), map[string]presence{}
	var mu sync.Mutex
	if len(words) == 0 {
		return present
	}
	parallel.Each(files, func(f *workspace.File) {
		if !f.IsRegular() || filetype.IsProse(f.Name) || filetype.IsMedia(f.Name) {
			return
		}
		text, own := sourceOf(f), map[string]presence{}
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

// sourceOf keeps only the text of programs, which Citations reads too.
func sourceOf(f *workspace.File) []byte {
	if isProgramFile(f) {
		return f.Text()
	}
	raw, _ := f.Read() // what cannot be read shows no name
	return textfile.Decode(raw)
}

var isProgramFile = workspace.FileFact(func(f *workspace.File) bool { return f.IsRegular() && isProgram(f.RepoPath()) })
