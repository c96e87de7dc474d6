package knowledge

import (
	"bytes"

	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// A site's own links test what is assumed of its anchors. When at least minMisread of those to sections fail, and
// they are misreadPercent of all, the assumption is likelier to be wrong than the authors are.
const minMisread, misreadPercent = 10, 20

type misreadSites map[*refs.Site]bool

func findMisreadSites(s *workspace.Snapshot) misreadSites {
	all, failing := map[*refs.Site]int{}, map[*refs.Site]int{}
	for _, f := range s.Documents() {
		for _, l := range refs.Of(s).From(f) {
			if l.Fragment == "" || l.To == nil || l.ByName() {
				continue
			}
			site := refs.PublisherOf(s, l.To)
			if all[site]++; l.State == refs.NoSection {
				failing[site]++
			}
		}
	}
	misread := misreadSites{}
	for site, n := range failing {
		misread[site] = n >= minMisread && n*100 >= all[site]*misreadPercent
	}
	return misread
}

// hasProgram is set for a page with a shortcode or a script, which may add to it.
type hasProgram bool

func findProgram(f *workspace.File) hasProgram {
	has := func(start string) bool { return bytes.Contains(f.Text(), []byte(start)) }
	doc, _ := f.Document()
	script := bytes.Index(f.Text(), []byte("\n<script"))
	return hasProgram(has("\n{{%") || has("\n{{<") || script >= 0 && !doc.InCodeBlock(script+1) && has("document.createElement"))
}

// hasUnseenAnchors reports whether a missing section is likely to be there on the published page.
func hasUnseenAnchors(s *workspace.Snapshot, l refs.Link) bool {
	if l.State != refs.NoSection {
		return false
	}
	site := refs.PublisherOf(s, l.To)
	return site != nil && (bool(workspace.MemoFile(l.To, findProgram)) || workspace.Memo(s, findMisreadSites)[site])
}
