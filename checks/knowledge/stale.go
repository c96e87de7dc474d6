package knowledge

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/config"
	"github.com/dreamcheck/dreamcheck/internal/inventory"
	"github.com/dreamcheck/dreamcheck/internal/links"
	"github.com/dreamcheck/dreamcheck/internal/nodes"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/role"
	"github.com/dreamcheck/dreamcheck/internal/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var staleDays = config.Threshold{
	Name: "stale-days", Default: 90, Min: 1, Max: 36500,
	Meaning: "after how many days an active document is stale, and how far back a change to cited code counts",
}

// statusWithin is how far into a body a line such as "**Status:** Active" speaks for the whole document.
const statusWithin = 600

var (
	activeStatus = regexp.MustCompile(`(?i)^\W*(?:active|in[ _-]?progress|wip|ongoing|current|open|in[ _-]review)\b[^\w|/,]*(?:$|[(—-])`)
	statusLine   = regexp.MustCompile(`(?im)^[>*_| \t-]*status[*_]*[ \t]*[:|][*_ \t]*(.+)$`)
)

func stale() *checks.Check {
	return &checks.Check{
		ID:         "stale",
		Severity:   checks.Warn,
		Summary:    "Documents that are still active, but have long been unchanged",
		Manual:     checks.ReadManual(docs, "stale"),
		Advice:     "Review the stale documents",
		Minutes:    10,
		Thresholds: []config.Threshold{staleDays},
		Run:        runStale,
	}
}

// activity is why a document may still matter.
type activity struct {
	// declared completes "is unchanged for N days, but ...".
	declared string
	code     []*workspace.File
}

func runStale(p *checks.Pass) {
	s, days := p.Workspace, p.Threshold(staleDays)
	since := p.Now.AddDate(0, 0, -days)
	var documents, dated []*workspace.File
	for _, f := range s.Documents() {
		place := nodes.Of(s).Locate(f)
		if p.Wants(f.Path) && place.Kind != nodes.Signal && role.Of(s, f) == role.Living {
			documents = append(documents, f)
		}
	}
	activities := parallel.Map(documents, func(f *workspace.File) activity { return activityOf(p, f) })
	for i, a := range activities {
		// With the whole history every date is known, so only those that can matter are looked up.
		if a.declared != "" || a.code != nil || s.InGit() && s.HistoryGap() != nil {
			dated = append(append(dated, documents[i]), a.code...)
		}
	}
	dates := datesOf(s, dated, since)
	var old []*workspace.File
	for i, f := range documents {
		date, asked := dates[f]
		if date.Unknown != nil {
			if date = recordedDate(p, f, date); date.Unknown != nil {
				p.Skip(date.Unknown.Error())
				p.Unchecked("documents whose date is unknown", f.Path)
				continue
			}
			dates[f] = date
		}
		if p.Examine(f.Path) && asked && date.Before(since) && (activities[i].declared != "" || changedCode(activities[i], dates, since) != nil) && originalOf(p, f) == nil {
			old = append(old, f)
		}
	}
	// The walk goes past the bound only for the documents that are reported.
	exact := datesOf(s, old, time.Time{})
	for i, f := range documents {
		date, isOld := exact[f]
		if !isOld {
			continue
		}
		if date.Unknown != nil {
			date = dates[f]
		}
		age := fmt.Sprintf("more than %d days", days)
		if !date.Time.IsZero() {
			age = fmt.Sprintf("%d days", textfile.Days(date.Time, p.Now))
		}
		why := activities[i].declared
		if code := changedCode(activities[i], dates, since); why == "" {
			why = fmt.Sprintf("it cites %s, which changed on %s", code.Path, dates[code].Time.Format(time.DateOnly))
		}
		p.Report(checks.Finding{Path: f.Path, Message: "was last updated " + age + " ago, but " + why})
	}
}

func datesOf(s *workspace.Snapshot, files []*workspace.File, since time.Time) map[*workspace.File]workspace.Date {
	dates := make(map[*workspace.File]workspace.Date, len(files))
	for i, date := range s.Dates(files, since) {
		dates[files[i]] = date
	}
	return dates
}

// changedCode returns the cited file that changed last, if that was since the bound.
func changedCode(a activity, dates map[*workspace.File]workspace.Date, since time.Time) *workspace.File {
	var latest *workspace.File
	for _, code := range a.code {
		if changed := dates[code].Time; !changed.Before(since) && (latest == nil || changed.After(dates[latest].Time)) {
			latest = code
		}
	}
	return latest
}

// recordedDate stands in for the history in a knowledge base, whose files say when they were written.
func recordedDate(p *checks.Pass, f *workspace.File, unknown workspace.Date) workspace.Date {
	if nodes.Of(p.Workspace).Locate(f).Kind == nodes.Other {
		return unknown
	}
	for _, key := range []string{"updated", "updated_at", "last_updated", "last_curated", "week_of", "date"} {
		text := f.Front().Get(key).Text()
		if t, ok := textfile.ParseTime(text, time.UTC); ok {
			return workspace.Date{Time: t}
		} else if text != "" {
			p.Unchecked("dates that cannot be read: "+textfile.DateFault(text), f.Path)
		}
	}
	return unknown
}

func activityOf(p *checks.Pass, f *workspace.File) activity {
	doc, err := f.Document()
	if err != nil {
		return activity{}
	}
	var status string
	if doc.Front.Mentions("status") {
		status = doc.Front.Get("status").Text()
	} else if head := doc.Body()[:min(len(doc.Body()), statusWithin)]; bytes.Contains(head, []byte("tatus")) {
		if m := statusLine.FindSubmatchIndex(head); m != nil && !doc.InCodeBlock(doc.BodyStart()+m[2]) {
			status = strings.Trim(string(head[m[2]:m[3]]), " \t\r*_|`")
		}
	}
	if doc.Front.Mentions("valid_until") {
		if end, ok := textfile.ParseTime(doc.Front.Get("valid_until").Text(), time.UTC); ok && end.Before(p.Now) {
			return activity{}
		}
	}
	switch place := nodes.Of(p.Workspace).Locate(f); {
	case place.Kind != nodes.Other:
		return nodeActivity(place, doc.Front.Get("status").Text())
	case activeStatus.MatchString(status):
		return activity{declared: "its status is " + strings.ToLower(strings.Trim(activeStatus.FindString(status), " (—-"))}
	case retiredStatus.MatchString(status):
		return activity{}
	}
	return activity{code: citedCode(p.Workspace, f)}
}

var retiredStatus = regexp.MustCompile(`(?i)\b(?:archived|deprecated|superseded|obsolete|done|completed?|implemented|shipped|rejected|historical|paused|closed)\b`)

// nodeActivity takes a node and its files to be active unless they say otherwise.
func nodeActivity(place nodes.Place, status string) activity {
	statuses, why := []string{status}, "it is an active wiki page"
	if n := place.Node; n != nil {
		statuses, why = append(statuses, n.Status, n.Dir.Child("context.md").Front().Get("status").Text()), "its node is active"
	}
	if slices.ContainsFunc(statuses, func(s string) bool { return s != "" && !activeStatus.MatchString(s) }) {
		return activity{}
	}
	return activity{declared: why}
}

// citedCode returns the source files that a document links to, or names in backticks.
func citedCode(s *workspace.Snapshot, f *workspace.File) []*workspace.File {
	var code []*workspace.File
	for _, l := range links.Of(s).From(f) {
		if l.State == links.Found && l.To.IsRegular() && isCode(l.To.Name) {
			code = append(code, l.To)
		}
	}
	for _, name := range workspace.MemoFile(f, quotedCodePaths) {
		starts := []*workspace.File{f.Parent, inventory.SkillFolder(f)}
		// From the root, a bare name is too likely to be any project's.
		if strings.Contains(name, "/") || f.Parent == s.Dir() {
			starts = append(starts, s.Dir(), s.Root())
		}
		for _, start := range starts {
			if to := start.Lookup(name); to.IsRegular() {
				code = append(code, to)
				break
			}
		}
	}
	if code != nil && role.IsGenerated(f) {
		return nil
	}
	return code
}

type codePaths []string

func quotedCodePaths(f *workspace.File) codePaths {
	var names codePaths
	for piece := range bytes.SplitSeq(f.Text(), []byte("`")) {
		if len(piece) > maxMention || bytes.IndexByte(piece, '.') < 0 || bytes.ContainsAny(piece, " \n") {
			continue
		}
		if name, _, _ := strings.Cut(string(piece), ":"); isCode(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// isCode leaves out manifests and data, which change too often for a change to say anything.
func isCode(name string) bool {
	switch path.Ext(name) {
	case ".go", ".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".rs", ".java", ".kt", ".scala", ".swift", ".c", ".h", ".cc", ".cpp", ".hpp",
		".cs", ".rb", ".php", ".ex", ".exs", ".erl", ".hs", ".lua", ".dart", ".zig", ".sh", ".bash", ".ps1", ".sql", ".proto", ".tf", ".vue", ".svelte":
		return true
	}
	return false
}
