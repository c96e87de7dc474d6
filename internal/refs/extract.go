package refs

import (
	"iter"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// extracted yields the references of a document as they are written. One that cannot be read or parsed has none.
func extracted(f *workspace.File) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		doc, err := f.Document()
		if err != nil {
			return
		}
		written, _ := doc.Refs() // broken-refs reports what cannot be parsed
		for _, w := range written {
			if !yield(refOf(f, w)) {
				return
			}
		}
	}
}

func refOf(f *workspace.File, w markdown.Ref) Ref {
	return Ref{From: f, Kind: kindOf(w.Kind), HTML: w.HTML, Target: w.Target, At: w.At, Dest: w.Dest}
}

func kindOf(syntax markdown.RefKind) Kind {
	return [...]Kind{markdown.Link: Link, markdown.Image: Image, markdown.Wikilink: Wikilink, markdown.Embed: Embed, markdown.Citation: Citation}[syntax]
}
