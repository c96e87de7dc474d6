package textfile

import "golang.org/x/text/unicode/norm"

// Composed returns text with its accents composed (NFC). It is quick for the usual letters of many scripts.
func Composed(text string) string {
	for _, r := range text {
		if r >= firstMark && !neverChanges(r) {
			return norm.NFC.String(text)
		}
	}
	return text
}

const firstMark = 0x300

// neverChanges knows characters that are composed already, and join nothing before them.
func neverChanges(r rune) bool {
	for _, span := range [...][2]rune{
		{0x390, 0x482},   // Greek and Cyrillic
		{0x5d0, 0x5ea},   // Hebrew
		{0x620, 0x64a},   // Arabic
		{0x671, 0x6d3},   // Arabic, for other languages
		{0xe01, 0xe37},   // Thai
		{0x1ea0, 0x1ef9}, // Vietnamese
		{0x3041, 0x3096}, // hiragana
		{0x30a0, 0x9fff}, // katakana and ideographs
		{0xac00, 0xd7a3}, // Hangul
	} {
		if r <= span[1] {
			return r >= span[0]
		}
	}
	return false
}
