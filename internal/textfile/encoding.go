// Package textfile reads text in the forms that people and their tools save it.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file stores its text. The zero value is plain UTF-8.
type Encoding struct {
	mark  string            // the byte order mark, if the file has one
	codec encoding.Encoding // nil for UTF-8
	// onlyCR is set where every line ends with a lone CR.
	onlyCR bool
}

const (
	markUTF8    = "\xef\xbb\xbf"
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"

	// sniffLength is how much of a file's start decides whether it is UTF-16 or binary.
	sniffLength = 1024
)

// Decode returns raw as UTF-8 without a byte order mark. Line ends are kept, but where all are a lone CR they become LF.
func Decode(raw []byte) ([]byte, Encoding) {
	enc := detect(raw)
	text := raw[len(enc.mark):]
	if enc.codec != nil {
		var err error
		if text, err = enc.codec.NewDecoder().Bytes(text); err != nil {
			return raw, Encoding{}
		}
	}
	if enc.onlyCR = bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0; enc.onlyCR {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, enc
}

// Encode is the inverse of Decode. It fails when the encoding lacks a character of text.
func (e Encoding) Encode(text []byte) ([]byte, error) {
	if e.onlyCR {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
	}
	if e.codec != nil {
		var err error
		if text, err = e.codec.NewEncoder().Bytes(text); err != nil {
			return nil, err
		}
	}
	return append([]byte(e.mark), text...), nil
}

// HasUTF8Mark reports whether the file starts with a UTF-8 byte order mark.
func (e Encoding) HasUTF8Mark() bool { return e.mark == markUTF8 }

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

func detect(raw []byte) Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch {
	case bytes.HasPrefix(raw, []byte(markUTF8)):
		return Encoding{mark: markUTF8}
	case bytes.HasPrefix(raw, []byte(markUTF16LE)):
		return Encoding{mark: markUTF16LE, codec: little}
	case bytes.HasPrefix(raw, []byte(markUTF16BE)):
		return Encoding{mark: markUTF16BE, codec: big}
	case zeroesAt(raw, 1):
		return Encoding{codec: little}
	case zeroesAt(raw, 0):
		return Encoding{codec: big}
	case utf8.Valid(raw) || mostlyUTF8(raw):
		return Encoding{}
	}
	return Encoding{codec: charmap.Windows1252}
}

// zeroesAt recognises unmarked UTF-16: in Latin text one byte of most pairs is zero, the other is not.
func zeroesAt(raw []byte, parity int) bool {
	head := raw[:min(len(raw), sniffLength)]
	if len(raw)%2 != 0 || bytes.IndexByte(head, 0) < 0 {
		return false
	}
	pairs := 0
	for i := 0; i+1 < len(head); i += 2 {
		if head[i+parity] == 0 && head[i+1-parity] >= '\t' {
			pairs++
		}
	}
	return pairs*3 >= len(head)
}

// mostlyUTF8 tells a UTF-8 file with a few damaged bytes from one in a legacy encoding.
func mostlyUTF8(raw []byte) bool {
	balance := 0
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		switch {
		case size > 1:
			balance++
		case r == utf8.RuneError:
			balance--
		}
		raw = raw[size:]
	}
	return balance >= 0
}
