// Package textfile reads text in the forms that people and their tools save it.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text. A byte order mark names the encoding and is dropped. Without one the bytes stay as they
// are, even if they are not UTF-8. Where all lines end with a lone CR, those become LF.
func Decode(raw []byte) []byte {
	text := raw
	if len(raw) > 0 && raw[0] >= utf8.RuneSelf { // else it has no mark, and needs no copy
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // the decoders replace what they cannot read
	}
	if hasOnlyCR(text) {
		return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text
}

func hasOnlyCR(text []byte) bool {
	return bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0
}

// MarkUTF8 is the byte order mark of UTF-8.
const MarkUTF8 = "\ufeff"

// EncodeLike is the inverse of Decode for an edited text of the file raw. It fails if that would change other bytes too.
func EncodeLike(raw, text []byte) ([]byte, error) {
	encode := func(text []byte) []byte {
		if hasOnlyCR(raw) {
			text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
		}
		for mark, order := range map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian} {
			if bytes.HasPrefix(raw, []byte(mark)) {
				wide, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text) // UTF-16 has every character
				return wide
			}
		}
		if bytes.HasPrefix(raw, []byte(MarkUTF8)) {
			return append([]byte(MarkUTF8), text...)
		}
		return text
	}
	if !bytes.Equal(encode(Decode(raw)), raw) {
		return nil, errors.New("saving it again would change bytes outside the fix")
	}
	return encode(text), nil
}

// IsASCII reports whether text reads the same in UTF-8 and in the older encodings.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// sniffLength is how much of a file's start decides whether it is binary.
const sniffLength = 1024

// IsBinary reports whether decoded text is no text at all. A stray NUL does not make it so.
func IsBinary(text []byte) bool {
	head := text[:min(len(text), sniffLength)]
	control := 0
	for _, c := range head {
		if c < '\t' || c > '\r' && c < 0x1b {
			control++
		}
	}
	return control > 2 && control*20 > len(head)
}

// NewReader decodes a stream that may start with a byte order mark, as one from PowerShell does.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
