package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func isSphinxPage(f *workspace.File) bool {
	if ext := path.Ext(f.Name); ext != ".rst" && ext != ".md" {
		return false
	}
	site := SiteOf(f.Snapshot(), f)
	return site != nil && (site.Generator == "Sphinx" || site.Generator == "MyST")
}

var (
	// directive captures how one opens, in MyST or reStructuredText, its name and its argument.
	directive = regexp.MustCompile(`^(?:\s*(\x60{3,}|:{3,})\{(toctree|include|literalinclude)\}|\.\. (toctree|include|literalinclude)::)[ \t]*(\S*)\s*$`)
	// titled is an entry with a title of its own.
	titled = regexp.MustCompile(`<([^<>]+)>$`)
	// sphinxMakesPages matches the extensions that write source files, and a conf.py with code of its own.
	sphinxMakesPages = regexp.MustCompile(`autosummary|apidoc|autoapi|autodoc2|gallery|exhale|def setup|subprocess|shutil|os\.system`)
)

// sphinxEntries reads toctrees and includes. A name starts at its page, or after a slash at the top of the sources.
func sphinxEntries(f *workspace.File) (all []Ref) {
	doc, err := f.Document()
	if err != nil {
		return nil
	}
	site := SiteOf(f.Snapshot(), f)
	add := func(kind Kind, at textfile.Span, endings ...string) {
		l := declared(f, kind, at)
		start, name := f.Parent, l.Target
		if rest, isFromTop := strings.CutPrefix(name, "/"); isFromTop {
			start, name = site.dir, rest
		}
		if !strings.ContainsAny(name, "*?[<{:") && !slices.Contains([]string{"", "self", "genindex", "modindex", "search", "py-modindex"}, name) {
			all = append(all, l.lookIn(triesOf([]*workspace.File{start}, name, endings...)).asPage(site.matches(sphinxMakesPages)))
		}
	}
	for _, line := range doc.LinesWith("toctree", "include") {
		m := directive.FindSubmatchIndex(doc.Text[line.Start:line.End])
		if m == nil || f.IsDocument() && isShown(doc, line.End-1) {
			continue
		}
		if !bytes.Contains(doc.Text[line.Start:line.Start+m[8]], []byte("toctree")) {
			add(Include, textfile.Span{Start: line.Start + m[8], End: line.Start + m[9]})
			continue
		}
		for _, at := range toctreeEntries(doc.Text, line.End, m[2] >= 0) {
			add(Entry, at, ".rst", ".md", ".ipynb", ".txt", ".py", "")
		}
	}
	return all
}

// isShown reports whether a directive stands in a block that only shows it.
func isShown(doc *markdown.Document, offset int) bool {
	block, inBlock := doc.CodeBlockAt(offset)
	return doc.InComment(offset) || inBlock && (!strings.HasPrefix(block.Language, "{") || strings.Contains(block.Language, "code") || strings.Contains(block.Language, "example"))
}

// toctreeEntries reads on from the end of a directive's line, to its closing fence or the end of its indent.
func toctreeEntries(text []byte, offset int, isFenced bool) (entries []textfile.Span) {
	inOptions := false
	for line := range bytes.Lines(text[offset:]) {
		words := bytes.TrimSpace(line)
		at := textfile.Span{Start: offset + bytes.Index(line, words)}
		at.End, offset = at.Start+len(words), offset+len(line)
		switch {
		case len(words) == 0:
		case isFenced && (bytes.HasPrefix(words, []byte("```")) || bytes.HasPrefix(words, []byte(":::"))), !isFenced && (line[0] > ' ' || bytes.HasPrefix(words, []byte("```"))):
			return entries
		case string(words) == "---":
			inOptions = !inOptions
		case !inOptions && words[0] != ':' && words[0] != '%' && !bytes.HasPrefix(words, []byte(".. ")):
			if m := titled.FindSubmatchIndex(words); m != nil {
				at = textfile.Span{Start: at.Start + m[2], End: at.Start + m[3]}
			}
			entries = append(entries, at)
		}
	}
	return entries
}
