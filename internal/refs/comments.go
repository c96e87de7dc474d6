package refs

import (
	"bytes"
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isCommentedOut knows the comments that CommonMark does not.
func (rd reader) isCommentedOut(l Ref) bool {
	marks := vaultCommentsOf(rd.from)
	before, _ := slices.BinarySearch(marks, l.At.Start)
	return before%2 == 1 && before < len(marks) && rd.vault() != nil || rd.inMDXComment(l) || rd.inMySTComment(l)
}

// inMySTComment reports whether the link's line starts with %.
func (rd reader) inMySTComment(l Ref) bool {
	return rd.site != nil && (rd.site.Generator == "Sphinx" || rd.site.Generator == "MyST") && bytes.HasPrefix(rd.doc.Lines().Text(rd.doc.Lines().Number(l.At.Start)), []byte("%"))
}

// vaultCommentsOf returns the offsets of the %% that open and close a vault's comments.
var vaultCommentsOf = workspace.ContentFact(func(f *workspace.File) (marks []int) {
	doc, _ := f.Document()
	for offset := 0; ; offset += len("%%") {
		i := bytes.Index(doc.Text[offset:], []byte("%%"))
		if i < 0 {
			return marks
		}
		if offset += i; !doc.InCodeSpan(offset) && !doc.InCodeBlock(offset) {
			marks = append(marks, offset)
		}
	}
})

// inMDXComment reports whether the link stands between {/* and */}, which hide it on an MDX page.
func (rd reader) inMDXComment(l Ref) bool {
	const reach = 4000
	if path.Ext(rd.from.Name) != ".mdx" && (rd.site == nil || rd.site.Generator != "Docusaurus") {
		return false
	}
	text, from := rd.doc.Text, max(l.At.Start-reach, 0)
	open := from + bytes.LastIndex(text[from:l.At.Start], []byte("{/*"))
	if open < from || rd.doc.InCodeSpan(open) || rd.doc.InCodeBlock(open) {
		return false
	}
	return open+bytes.Index(text[open:min(len(text), l.At.End+reach)], []byte("*/}")) >= l.At.End
}
