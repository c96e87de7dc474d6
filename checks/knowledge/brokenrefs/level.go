package brokenrefs

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
)

// weigh is the table of docs/levels.md, but for the roles, which the engine applies. History only ever makes a fault surer.
func weigh(l refs.Ref, past *refs.Past) (checks.Severity, checks.Reason) {
	if copes := readerCopes(l); copes != "" && !past.LostTarget(l) {
		return checks.Info, copes
	}
	if doubt := doubtOf(l); doubt != "" && !past.OnceWorked(l) {
		return checks.Warn, doubt
	}
	return checks.Error, ""
}

func readerCopes(l refs.Ref) checks.Reason {
	switch {
	case l.IsForgiven():
		return checks.LenientHost
	case l.WorksWhereShown():
		return checks.Included
	}
	return ""
}

func doubtOf(l refs.Ref) checks.Reason {
	switch {
	case l.Doubt == refs.BuildMaySupply:
		return checks.SiteBuild
	case l.Doubt == refs.MayLieOutside:
		return checks.OutsideRepository
	case l.Doubt == refs.NoteMayCome, l.State == refs.Missing && isAnnounced(l):
		return checks.NoteToCome
	case l.State == refs.Missing && isSample(l):
		return checks.Sample
	}
	return ""
}

var (
	announcedBefore = regexp.MustCompile(`\b(?:TODO|TBD|WIP)\b[ \t:*\])-]*$`)
	announcedAfter  = regexp.MustCompile(`(?i)^[^\[\n|]{0,80}[\s)][(*_]+(?:todo|tbd|planned|coming soon|to be (?:created|written|added))[)*_]`)
)

// isAnnounced reports whether the words beside a link say that its target is still to be written.
func isAnnounced(l refs.Ref) bool {
	const reach = 120
	text := l.From.Text()
	return announcedBefore.Match(text[max(l.At.Start-len("**TODO:** "), 0):l.At.Start]) || announcedAfter.Match(text[l.At.End:min(len(text), l.At.End+reach)])
}

// outputHeading stands above what an agent is to write.
var outputHeading = regexp.MustCompile(`(?i)\b(?:output|(?:report|response|reply|comment) (?:format|template|structure))\b|^(?:format|template|example)s?:?$`)

// isSample reports whether a link stands in words that are meant for another place: a quotation, an agent's output, or a
// page in a folder of samples. A link that climbs means the place where it stands, as do those of a sample's README.
func isSample(l refs.Ref) bool {
	doc, _ := l.From.Document()
	if l.ByName() || !l.IsLink() || strings.HasPrefix(l.Target, "../") {
		return false
	}
	return connections.IsQuoted(doc, l.At.Start) ||
		inventory.Of(l.From.Snapshot()).IsForAgents(l.From) && outputHeading.MatchString(doc.HeadingAbove(l.At.Start)) ||
		(l.From.Parent.Name == "examples" || l.From.Parent.Name == "samples") && !role.IsEntryPage(l.From)
}
