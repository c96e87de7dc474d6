package refs

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// A page's past is searched for at most maxEdits versions, and maxRewound bytes of them.
const maxEdits, maxRewound = 30, 2 << 20

// Loss is how a page lost the section that a link names.
type Loss struct {
	// When ends a sentence with the commit. It is empty for a change that is uncommitted, or known only from the base.
	When string
	// Successor is the anchor of the heading that took its place, if the page still has that.
	Successor string
	// IsRename is set if the successor also kept the section's text.
	IsRename bool
}

func hasSection(doc *markdown.Document, l Ref) bool {
	return doc.Anchors().Has(l.Fragment) || l.ByName() && WikiOf(l.From) == nil && hasVaultSection(doc, l.Fragment)
}

// search is the state of one page while its past is read.
type search struct {
	open        []Ref
	later       *markdown.Document
	outline     []byte // of later
	edits, size int
	losses      map[place]*Loss
}

// findLosses finds, for links to missing sections, the commits that took those away. Links that it lacks never worked,
// as far as the search went.
func findLosses(s *workspace.Snapshot, dead []Ref) map[place]*Loss {
	searches := map[*workspace.File]*search{}
	for _, l := range dead {
		if searches[l.To] == nil {
			now, _ := l.To.Document()
			searches[l.To] = &search{later: now, outline: roughOutline(now.Text), losses: map[place]*Loss{}}
		}
		searches[l.To].open = append(searches[l.To].open, l)
	}
	s.Rewind(slices.Collect(maps.Keys(searches)), func(page *workspace.File, edit workspace.Edit) bool {
		q := searches[page]
		if outline := roughOutline(edit.Before); !bytes.Equal(outline, q.outline) { // most edits leave it alone, and parsing is costly
			now, _ := page.Document()
			before := markdown.New(edit.Before)
			q.open = slices.DeleteFunc(q.open, func(l Ref) bool {
				had := hasSection(before, l)
				if had {
					q.losses[placeOf(l)] = newLoss(l, edit.When(), before, q.later, now)
				}
				return had
			})
			q.later, q.outline = before, outline
		}
		q.edits, q.size = q.edits+1, q.size+len(edit.Before)
		return len(q.open) > 0 && q.edits < maxEdits && q.size < maxRewound
	})
	losses := map[place]*Loss{}
	for _, q := range searches {
		maps.Copy(losses, q.losses)
	}
	return losses
}

// roughOutline returns the lines that may make an anchor, or hide one in a code block.
func roughOutline(text []byte) (outline []byte) {
	var above []byte
	for line := range bytes.Lines(text) {
		start := bytes.TrimLeft(line, " \t>")
		has := func(mark byte) bool { return bytes.IndexByte(line, mark) >= 0 }
		switch {
		case len(start) == 0:
		case bytes.HasPrefix(start, []byte("==")), bytes.HasPrefix(start, []byte("--")):
			outline = append(append(outline, above...), line...)
		case strings.IndexByte("#`~<", start[0]) >= 0, has('{'), has('^'),
			has('=') && textfile.HasAny(line, "id=", "name="):
			outline = append(outline, line...)
		}
		above = line
	}
	return outline
}

// newLoss knows a renamed heading by its place in an outline that is otherwise as long as it was.
func newLoss(l Ref, when string, before, after, now *markdown.Document) *Loss {
	loss := &Loss{When: when}
	was, is := before.Headings(), after.Headings()
	if len(was) != len(is) || len(was) > maxCompared {
		return loss
	}
	words := markdown.Words(l.Fragment)
	i := slices.IndexFunc(was, func(h markdown.Heading) bool { return markdown.Words(h.Text) == words })
	if i < 0 || was[i].Level != is[i].Level {
		return loss
	}
	isKept := func(n int) bool { return n < 0 || n >= len(was) || was[n].Text == is[n].Text }
	sharesWord := slices.ContainsFunc(strings.Fields(was[i].Text), func(word string) bool { return len(word) > len("the") && strings.Contains(is[i].Text, word) })
	if !sharesWord && !isKept(i-1) && !isKept(i+1) { // the outline was rewritten, and is as long by chance
		return loss
	}
	anchor := now.Anchors().Like(is[i].Text)
	if anchor == "" || before.Anchors().Has(anchor) {
		return loss
	}
	if loss.Successor, loss.IsRename = anchor, isMostlyKept(sectionLines(before, i), sectionLines(after, i)); l.ByName() {
		loss.Successor = is[i].Text
	}
	return loss
}

// sectionLines returns the lines with words below a heading, with those of its subsections.
func sectionLines(doc *markdown.Document, i int) map[string]bool {
	headings, end := doc.Headings()[i:], len(doc.Text)
	if next := slices.IndexFunc(headings[1:], func(h markdown.Heading) bool { return h.Level <= headings[0].Level }); next >= 0 {
		end = doc.Lines().Start(doc.Lines().Number(headings[next+1].Offset))
	}
	lines := map[string]bool{}
	for line := range bytes.Lines(doc.Text[min(doc.Lines().Start(doc.Lines().Number(headings[0].Offset)+1), end):end]) {
		if words := markdown.Words(string(line)); words != "" && !bytes.HasPrefix(line, []byte("```")) {
			lines[words] = true
		}
	}
	return lines
}

// isMostlyKept asks for half, as git does of a renamed file.
func isMostlyKept(before, after map[string]bool) bool {
	kept := 0
	for line := range before {
		if after[line] {
			kept++
		}
	}
	return 2*kept >= len(before) && (kept > 0 || len(after) == 0)
}
