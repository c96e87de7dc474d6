package knowledge

import (
	"path"
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/connections"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var sampleName = regexp.MustCompile(`(?i)(?:^|[-_. /])(?:examples?|samples?|demos?|benchmarks?|fake|syntax|style[-_]?guide)(?:$|[-_. /])`)

func isSample(f *workspace.File) bool {
	if inventory.SkillFolder(f).Child("assets").Holds(f) { // what a skill copies into its user's project
		return true
	}
	return bool(workspace.MemoFile(f, readSampleName))
}

type hasSampleName bool

func readSampleName(f *workspace.File) hasSampleName {
	return hasSampleName(!isEntryPage(f) && sampleName.MatchString(strings.TrimSuffix(f.Path, path.Ext(f.Name))))
}

var plannedStatus = regexp.MustCompile(`(?im)^[\W_]*status[\W_]{1,8}(?:coming soon|planned|not (?:yet )?implemented)(?:$|[^ \w]| \W)`)

type planned bool

func saysPlanned(f *workspace.File) planned { return planned(plannedStatus.Match(headOf(f))) }

var imageToCome = regexp.MustCompile(`(?i)\n\W*placeholder\s|\bplaceholder (?:image|screenshot)|<!--[^>]*\b(?:todo|drop|add|insert|put|replace)\b[^>]*\b(?:screenshot|image|gif)`)

func isImageToCome(_ *workspace.Snapshot, l refs.Link) bool {
	const reach = 240
	return l.State == refs.Missing && l.Kind == markdown.Image && imageToCome.Match(l.From.Text()[max(l.At.Start-reach, 0):l.At.Start])
}

var outputHeading = regexp.MustCompile(`(?i)\b(?:output|(?:report|response|reply|comment) (?:format|template|structure))\b|^(?:format|template|example)s?:?$`)

// showsOutput leaves out the links that climb, or start in a folder of the agent file's own, since those mean the place where they stand.
func showsOutput(s *workspace.Snapshot, l refs.Link) bool {
	first, _, _ := strings.Cut(path.Clean(l.Name()), "/")
	if l.State != refs.Missing || inventory.Of(s).Item(l.From) == nil || first == ".." || first == "references" || l.From.Parent.Child(first) != nil && l.From.Parent != s.Dir() {
		return false
	}
	doc, _ := l.From.Document()
	return outputHeading.MatchString(doc.HeadingAbove(l.At.Start))
}

func isInSample(s *workspace.Snapshot, l refs.Link) bool {
	showsMarkup := l.HTML && l.Kind == markdown.Image && l.Target[0] == '/' && inventory.Of(s).Item(l.From) != nil // an agent sees no image
	return l.State != refs.NoSection && isSample(l.From) || l.State == refs.Missing && (showsMarkup || isShownAlone(l) || reservedHost.MatchString(l.Target))
}

var reservedHost = regexp.MustCompile(`^(?:www\.)?example\.(?:com|org|net)(?:/|$)`)

var leadsIntoSample = regexp.MustCompile(`(?i)\b(?:for instance|for example|like this):\s*\n$`)

// isShownAlone reports whether a link has a line to itself, after words that announce a sample.
func isShownAlone(l refs.Link) bool {
	const reach = 24
	text := l.From.Text()
	return l.Kind == markdown.Link && leadsIntoSample.Match(text[max(l.At.Start-reach, 0):l.At.Start])
}

func isInQuotation(_ *workspace.Snapshot, l refs.Link) bool {
	doc, _ := l.From.Document()
	return l.State != refs.NoSection && !l.ByName() && connections.IsQuoted(doc, l.At.Start)
}

func isInPlannedPage(_ *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.Missing && bool(workspace.MemoFile(l.From, saysPlanned))
}

var blankTitle = regexp.MustCompile(`(?i)[\[{](?:your )?(?:project|feature|product|component)[ _-]?(?:name|title)[\]}]`)

func isBlankForm(f *workspace.File) bool {
	doc, _ := f.Document()
	return len(doc.Headings()) > 0 && blankTitle.MatchString(doc.Headings()[0].Text)
}
