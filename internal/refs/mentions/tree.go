package mentions

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// treeLine captures what is drawn before an entry, and the entry.
var treeLine = regexp.MustCompile(`^((?:[\s\x{a0}│|]*(?:[├└]─*┬?|[|+\\\x60]-{2,3})|)[\s\x{a0}]*(?:[📁📂📄] *)?)([^\s│|#]+)`)

// isTreeLine reports whether all that comes before a name on its line is a branch.
func isTreeLine(lead []byte) bool {
	lead = bytes.TrimRight(lead, " \t\u00a0📁📂📄")
	return bytes.HasSuffix(lead, []byte("─")) || bytes.HasSuffix(lead, []byte("├")) || bytes.HasSuffix(lead, []byte("└")) || bytes.HasSuffix(lead, []byte("--")) && bytes.ContainsAny(lead, "|+`")
}

// treeEntries reads a diagram as the tree command draws it, or one that only indents below names with a slash.
// The top line is extracted as any other path is.
func treeEntries(text []byte, block markdown.CodeBlock, wants func(string) bool) []Path {
	type level struct {
		column int
		name   string
	}
	if !block.IsShell() && !strings.Contains(" text txt plain plaintext tree markdown md none ", " "+block.Language+" ") {
		return nil
	}
	var found []Path
	var above []level
	var diagram []string
	offset := block.Start
	for line := range bytes.Lines(text[block.Start:block.End]) {
		start := offset
		offset += len(line)
		m := treeLine.FindSubmatchIndex(line[:min(len(line), longestPath)])
		if m == nil {
			continue
		}
		entry, column, isDrawn := mentionAt(text, textfile.Span{Start: start + m[4], End: start + m[5]}), utf8.RuneCount(line[:m[3]]), isTreeLine(line[:m[3]])
		for len(above) > 0 && above[len(above)-1].column >= column {
			above = above[:len(above)-1]
		}
		name, isEntry := entry.Text, isDrawn
		if len(above) > 0 {
			parent := above[len(above)-1].name
			if isEntry = isDrawn || strings.HasSuffix(parent, "/") && !strings.Contains(strings.TrimSuffix(name, "/"), "/"); isEntry {
				name = strings.TrimSuffix(parent, "/") + "/" + name
			}
		}
		above = append(above, level{column, name})
		if name = path.Clean(strings.TrimPrefix(name, "/")); isEntry {
			if diagram = append(diagram, name); wants(path.Base(name)) {
				found = append(found, Path{Mention: entry, Form: Tree, Name: name})
			}
		}
	}
	for i := range found {
		found[i].Diagram = diagram
	}
	return found
}
