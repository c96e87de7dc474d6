package textfile

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// IsNameByte reports whether a byte can be part of a name in a program.
func IsNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}

// IndexWord returns where a word first stands in a text with no part of a name attached to it, or -1.
func IndexWord(text []byte, word string) int {
	if word == "" {
		return -1
	}
	for start := 0; ; start++ {
		i := bytes.Index(text[start:], []byte(word))
		if i < 0 {
			return -1
		}
		start += i
		end := start + len(word)
		isAttached := func(outer, inner byte) bool { return IsNameByte(inner) && (IsNameByte(outer) || outer == '-') }
		if (start == 0 || !isAttached(text[start-1], word[0])) && (end == len(text) || !isAttached(text[end], word[len(word)-1])) {
			return start
		}
	}
}

// HasWord reports whether IndexWord finds one.
func HasWord(text []byte, word string) bool { return IndexWord(text, word) >= 0 }

// NameRuns yields each run of name bytes in a text.
func NameRuns(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start, end := 0, 0; start < len(text); start = end + 1 {
			for end = start; end < len(text) && IsNameByte(text[end]); {
				end++
			}
			if end > start && !yield(text[start:end]) {
				return
			}
		}
	}
}

// HasAny reports whether a text has any of some parts.
func HasAny(text []byte, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return bytes.Contains(text, []byte(part)) })
}

// IsAmong reports whether a word is in a list with spaces between its words.
func IsAmong(word, list string) bool {
	for other := range strings.FieldsSeq(list) {
		if other == word {
			return true
		}
	}
	return false
}
