package markdown

import "bytes"

// addSimpleRefs takes a stretch's references, or reports false and takes none.
func (r *reading) addSimpleRefs(s stretch) bool {
	source := r.source[s.Start:s.End]
	if r.defines && mayDefine(source) {
		return false
	}
	if r.hasNothing(source) {
		return true
	}
	if !s.onlyText {
		return false
	}
	kept := len(r.refs)
	for offset := s.Start; offset < s.End; {
		line := r.lineAt(offset)
		if !r.readSimpleLine(line, offset) {
			r.refs = r.refs[:kept]
			return false
		}
		offset += len(line)
	}
	return true
}

// readSimpleLine knows escapes, code spans, wikilinks and [text](destination), each complete on the line.
func (r *reading) readSimpleLine(line []byte, offset int) bool {
	label, escaped := -1, -1 // where the open bracket is, and the last escaped character
	for i := 0; i < len(line); i++ {
		if classes[line[i]]&inInlineMarkup == 0 {
			continue
		}
		rest, length := line[i:], 1
		switch line[i] {
		case '\\':
			length, escaped = 2, i+1
		case '`':
			length = spanLength(rest)
		case '<', '{': // a tag, an autolink or a citation
			if len(rest) > 1 && (rest[0] == '<' && rest[1] != ' ' || rest[1] == '{') {
				return false
			}
		case '[':
			start := i
			if i > 0 && line[i-1] == '!' && escaped != i-1 {
				start--
			}
			if label >= 0 || r.defines && len(rest) > 1 && (rest[1] == '[' || rest[1] == '^') {
				return false
			} else if !bytes.HasPrefix(rest, []byte("[[")) {
				label = start
				break
			}
			var ref Ref
			if ref, length = cutWikilink(line[start:], offset+start); length > 0 && ref.Target != "" {
				r.add(ref)
			}
			i = start
		case ']':
			if label < 0 {
				return false
			}
			length, label = r.readSimpleDestination(rest, offset+i, line[label] == '!', offset+label), -1
		}
		if length == 0 {
			return false
		}
		i += length - 1
	}
	return label < 0
}

// spanLength returns the length of the code span that opens text, or 0 if it does not end there.
func spanLength(text []byte) int {
	open := runLength(text, '`')
	for closing := nextRun(text, open); closing.End > closing.Start; closing = nextRun(text, closing.End) {
		if closing.End-closing.Start == open {
			return closing.End
		}
	}
	return 0
}

// readSimpleDestination starts at the closing bracket, and returns how much it has read, or 0 if it cannot.
func (r *reading) readSimpleDestination(rest []byte, offset int, image bool, start int) int {
	const open = len("](")
	if len(rest) < open || rest[1] != '(' {
		// Brackets alone may use a definition. Then a local one gives a reference, and a second pair joins the first.
		if r.definesRefs || r.defines && bytes.HasPrefix(rest, []byte("][")) {
			return 0
		}
		return 1
	}
	end := open
	for end < len(rest) && classes[rest[end]]&endsDestination == 0 {
		end++
	}
	if end == len(rest) || rest[end] != ')' {
		return 0
	}
	if target := rest[open:end]; len(target) > 0 && !isExternal(target) {
		if bytes.IndexByte(target, '&') >= 0 {
			return 0
		}
		kind := Link
		if image {
			kind = Image
		}
		r.add(Ref{Kind: kind, Target: view(target), At: Range{start, offset + end}, Dest: Range{offset + open, offset + end}})
	}
	return end + 1
}

// mayDefine is false only for text that certainly has no definition of a link or a footnote.
func mayDefine(source []byte) bool {
	for offset := 0; ; {
		i := bytes.Index(source[offset:], []byte("]:"))
		if i < 0 {
			return false
		}
		// A label has no bracket of its own, unless it is escaped.
		if before := source[:offset+i]; !bytes.HasSuffix(before, []byte("]")) || bytes.HasSuffix(before, []byte(`\]`)) {
			return true
		}
		offset += i + len("]:")
	}
}
