package markdown

import (
	"bytes"
	"regexp"
	"slices"
)

var (
	// showsSource is the name of a component whose content is a specimen.
	showsSource = regexp.MustCompile(`Code|Example|Sample|Output|Preview|Prompt|Playground|^(?:Good|Bad)$`)
	// markedFence may follow the marks of lists and quotes.
	markedFence = regexp.MustCompile("^(?:[-*+>] *|\\d+[.)] +)*(?:(```+)[^`]*$|(~~~+))")
	layoutTag   = regexp.MustCompile(`^</?(?:div|section)(?:\s[^<>]*)?>`)
)

// stripper takes each line of a container in turn, and leaves the Markdown in it: no indent, leading tag, fenced
// code or specimen.
type stripper struct {
	open     []string // the components that have not ended
	fence    []byte
	tag      string // the component whose attributes go on
	braces   int    // open in those attributes
	quoted   bool
	specimen int // how many components were open with the outermost specimen, or 0
}

// isDone reports whether every component that has started has ended.
func (s *stripper) isDone() bool { return len(s.open) == 0 && s.tag == "" }

// strip returns an end of the line, which is at least its line break.
func (s *stripper) strip(line []byte) []byte {
	blank := line[len(bytes.TrimRight(line, "\r\n")):]
	line = bytes.TrimLeft(line, " \t")
	if s.tag == "" && s.isFenced(bytes.TrimSpace(line)) {
		return blank
	}
	if m := componentTag.FindSubmatch(line); m != nil && s.tag == "" {
		if len(m[1]) > 0 {
			s.end(string(m[2]))
			return blank
		}
		s.tag = string(m[2])
	}
	if s.tag != "" {
		if line = s.afterTag(line); line == nil {
			return blank
		}
	}
	isSpecimen := s.specimen > 0
	if last := bytes.LastIndex(line, []byte("</")); last >= 0 && bytes.HasSuffix(bytes.TrimSpace(line), []byte(">")) {
		if m := componentTag.FindSubmatch(line[last:]); m != nil {
			s.end(string(m[2]))
		}
	}
	if isSpecimen {
		return blank
	}
	return bytes.TrimLeft(line[max(len(markdownElement.Find(line)), len(layoutTag.Find(line))):], " \t")
}

func (s *stripper) isFenced(text []byte) bool {
	if s.fence != nil {
		if closesFence(bytes.TrimLeft(text, "> "), s.fence) {
			s.fence = nil
		}
		return true
	}
	if m := markedFence.FindSubmatch(text); m != nil {
		s.fence = slices.Concat(m[1], m[2])
	}
	return s.fence != nil
}

// afterTag returns what follows the end of the start tag, or nil if the line does not reach it.
func (s *stripper) afterTag(line []byte) []byte {
	for i, c := range line {
		switch {
		case c == '"' && s.braces == 0:
			s.quoted = !s.quoted
		case s.quoted:
		case c == '{':
			s.braces++
		case c == '}':
			s.braces = max(s.braces-1, 0)
		case c == '>' && s.braces == 0:
			if i == 0 || line[i-1] != '/' {
				if s.open = append(s.open, s.tag); s.specimen == 0 && showsSource.MatchString(s.tag) {
					s.specimen = len(s.open)
				}
			}
			s.tag = ""
			return line[i+1:]
		}
	}
	return nil
}

// end closes a component, and those within it that lack an end tag.
func (s *stripper) end(name string) {
	const maxUnclosed = 8
	for i := len(s.open) - 1; i >= max(len(s.open)-maxUnclosed, 0); i-- {
		if s.open[i] == name {
			if s.open = s.open[:i]; i < s.specimen {
				s.specimen = 0
			}
			return
		}
	}
}
