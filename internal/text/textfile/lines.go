package textfile

import (
	"bytes"
	"sort"
	"unicode/utf16"
)

// Lines finds positions in a text. A line ends with LF, CRLF or a lone CR.
type Lines struct {
	text   []byte
	starts []int32
}

// NewLines indexes text.
func NewLines(text []byte) *Lines {
	l := &Lines{text: text, starts: make([]int32, 1, bytes.Count(text, []byte{'\n'})+1)}
	if bytes.IndexByte(text, '\r') < 0 {
		start := 0
		for line := range bytes.Lines(text) {
			if start += len(line); line[len(line)-1] == '\n' {
				l.starts = append(l.starts, int32(start))
			}
		}
		return l
	}
	for i, c := range text {
		if c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			l.starts = append(l.starts, int32(i+1))
		}
	}
	return l
}

// Count is the number of lines. A final line end adds none.
func (l *Lines) Count() int {
	if int(l.starts[len(l.starts)-1]) == len(l.text) {
		return len(l.starts) - 1
	}
	return len(l.starts)
}

// Number returns the line, from 1, that holds a byte offset.
func (l *Lines) Number(offset int) int {
	return sort.Search(len(l.starts), func(i int) bool { return int(l.starts[i]) > offset })
}

// Start returns the offset of a line, or the text's length when there is no such line.
func (l *Lines) Start(line int) int {
	if line > len(l.starts) {
		return len(l.text)
	}
	return int(l.starts[max(line, 1)-1])
}

// Text returns a line without its line end.
func (l *Lines) Text(line int) []byte {
	return bytes.TrimRight(l.text[l.Start(line):l.Start(line+1)], "\r\n")
}

// Cursor turns offsets into lines and columns. Ascending offsets on one line cost that line's length in all.
type Cursor struct {
	Lines                *Lines
	offset, line, column int
}

// Position returns the line and the column, both from 1. Columns count UTF-16 units, as SARIF and editors do.
func (c *Cursor) Position(offset int) (line, column int) {
	line = c.Lines.Number(offset)
	if line != c.line {
		c.offset, c.line, c.column = c.Lines.Start(line), line, 1
	}
	if offset >= c.offset {
		c.column += UTF16Length(c.Lines.text[c.offset:offset])
	} else {
		c.column -= UTF16Length(c.Lines.text[offset:c.offset])
	}
	c.offset = offset
	return line, c.column
}

// UTF16Length is the length of text as JavaScript measures it.
func UTF16Length[T string | []byte](text T) int {
	n := 0
	for _, r := range string(text) {
		n += utf16.RuneLen(r)
	}
	return n
}

// LengthWithLF is the same on every checkout, whichever line ends it has.
func LengthWithLF(text []byte) int { return len(text) - bytes.Count(text, []byte("\r\n")) }

// Span is a run of bytes in a file's decoded text.
type Span struct{ Start, End int }

// Contains reports whether the span holds an offset.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }
