package knowledge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/inventory"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func brokenRefs() *checks.Check {
	return &checks.Check{
		ID:       "broken-refs",
		Severity: checks.Error,
		Summary:  "Links, images, wikilinks and citations whose file or section does not exist",
		Manual:   checks.ReadManual(docs, "broken-refs"),
		Advice:   "Mend or remove the broken links",
		Minutes:  2,
		Run:      runBrokenRefs,
	}
}

func runBrokenRefs(p *checks.Pass) {
	nameWhatIsNotRead(p)
	resolver := links.Of(p.Workspace)
	suspects := slices.Concat(parallel.Map(p.Documents(nil), func(f *workspace.File) []links.Link {
		if !reportUnreadable(p, f) {
			return nil
		}
		var suspects []links.Link
		for _, l := range resolver.From(f) {
			if l.State != links.Found {
				suspects = append(suspects, l)
			}
		}
		return suspects
	})...)
	t := newTrail(p.Workspace, suspects)
	originals := map[*workspace.File]map[string]links.Link{}
	for _, l := range suspects {
		if _, known := originals[l.From]; !known && l.Faulty() {
			originals[l.From] = originalLinks(p, l.From)
		}
	}
	parallel.Each(suspects, func(l links.Link) {
		if l.State == links.Unchecked {
			p.Unchecked(l.Note, l.From.Path)
			return
		}
		inOriginal, isCopy := originals[l.From][l.Target]
		if isCopy && inOriginal.Faulty() {
			p.Unchecked(reasonRepeated, l.From.Path)
			return
		}
		f := t.describe(l)
		if f.Severity = linkSeverity(p.Workspace, l, f.Fix != nil); isCopy {
			f.Severity, f.Fix = checks.Info, nil // the cure is in the packaging, if the copy is read here at all
			f.Message = strings.Split(f.Message, ";")[0] + "; it works in " + inOriginal.From.Path + ", of which this file seems a copy"
		}
		p.Report(f)
	})
}

const reasonRepeated = "repeats of a finding in packaged copies"

// originalLinks returns, by destination, the links of the file that f is a packaged copy of.
func originalLinks(p *checks.Pass, f *workspace.File) map[string]links.Link {
	original := originalOf(p, f)
	if original == nil {
		return nil
	}
	byTarget := map[string]links.Link{}
	for _, l := range links.Of(p.Workspace).From(original) {
		byTarget[l.Target] = l
	}
	return byTarget
}

// linkSeverity lowers a fault that the link's reader may never meet.
func linkSeverity(s *workspace.Snapshot, l links.Link, proven bool) checks.Severity {
	switch r := role.Of(s, l.From); {
	case r == role.Record, r == role.Template && !proven:
		return checks.Info
	case (l.State == links.WrongStart || l.State == links.Backslashes || l.Doubtful && l.Kind == markdown.Image) && inventory.Of(s).IsForAgents(l.From):
		return checks.Info
	case l.State == links.Missing && !proven && isAnnounced(l), l.State == links.NoSection && l.To == l.From && isFragment(l.From),
		l.State == links.WrongStart && role.InSeries(l.From) && isCode(l.To.Name): // a plan tells an agent where the code is
		return checks.Info
	case r == role.Template, l.Doubtful:
		return checks.Warn
	}
	return checks.Error
}

var (
	announcedBefore = regexp.MustCompile(`\b(?:TODO|TBD|WIP)\b[\s:*\])-]*$`)
	announcedAfter  = regexp.MustCompile(`(?i)^[^\[\n|]{0,80}[(*_](?:todo|tbd|planned|coming soon|to be (?:created|written|added)|not yet (?:created|written))[)*_]|^[^\[]{0,40}\bif (?:it|that file|this file) (?:exists|does not exist|is present)`)
)

// isAnnounced reports whether the words beside a link say that its page is still to be written, or need not exist.
func isAnnounced(l links.Link) bool {
	const reach = 120
	text := l.From.Text()
	return announcedBefore.Match(text[max(l.At.Start-len("**TODO:** "), 0):l.At.Start]) || announcedAfter.Match(text[l.At.End:min(len(text), l.At.End+reach)])
}

// isFragment reports whether a document starts deep in an outline, as a part of a longer page does.
func isFragment(f *workspace.File) bool {
	doc, _ := f.Document()
	return doc.Front == nil && doc.TopLevel() > 2 && !isEntryPage(f)
}
