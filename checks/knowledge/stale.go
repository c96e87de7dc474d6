package knowledge

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var staleDays = config.Threshold{
	Name: "stale-days", Default: 90, Min: 1, Max: 36500,
	Meaning: "after how many days an active document is stale, and how far back a change to cited code counts",
}

// statusWithin is how far into a body a line such as "**Status:** Active" speaks for the whole document.
const statusWithin = 600

var (
	activeStatus = regexp.MustCompile(`(?i)^\W*(?:active|in[ _-]?progress|wip|current|open|in[ _-]review)\b[^\w|/,]*(?:$|[(—-])`)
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
		if p.Wants(f.Path) && place.Kind != nodes.Signal && role.IsCurrent(f) {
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
	var old []staleDocument
	for i, f := range documents {
		date, asked := dates[f]
		if date.Unknown != nil {
			if date = recordedDate(p, f, date); date.Unknown != nil {
				p.Hindered(date.Unknown.Error())
				p.Unchecked("documents whose date is unknown ("+date.Unknown.Error()+")", f.Path)
				continue
			}
			dates[f] = date
		}
		if p.Examine(f.Path) && asked && date.Before(since) && (activities[i].declared != "" || len(changedCode(activities[i], dates, since)) > 0) {
			old = append(old, staleDocument{f, activities[i]})
		}
	}
	reportStale(p, old, dates, since)
}

// staleDocument is a document to report, and why it still matters.
type staleDocument struct {
	file *workspace.File
	activity
}

func reportStale(p *checks.Pass, old []staleDocument, dates map[*workspace.File]workspace.Date, since time.Time) {
	files := make([]*workspace.File, len(old))
	for i, doc := range old {
		files[i] = doc.file
	}
	// The walk goes past the bound only for the documents that are reported.
	exact := datesOf(p.Workspace, files, time.Time{})
	for _, doc := range old {
		date := exact[doc.file]
		if date.Unknown != nil {
			date = dates[doc.file]
		}
		age := fmt.Sprintf("more than %d days", p.Threshold(staleDays))
		if !date.Time.IsZero() {
			age = fmt.Sprintf("%d days", textfile.Days(date.Time, p.Now))
		}
		finding := checks.Finding{Message: "was last updated " + age + " ago, but " + doc.declared}
		if doc.declared == "" {
			code := changedCode(doc.activity, dates, since)[0]
			finding.Target = code.Path
			finding.Message += fmt.Sprintf("it cites %s, which changed on %s", code.Path, dates[code].Time.Format(time.DateOnly))
		}
		advise(p, doc.file, finding)
	}
}

func datesOf(s *workspace.Snapshot, files []*workspace.File, since time.Time) map[*workspace.File]workspace.Date {
	dates := make(map[*workspace.File]workspace.Date, len(files))
	for i, date := range s.Dates(files, since) {
		dates[files[i]] = date
	}
	return dates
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
		if m := statusLine.FindSubmatchIndex(head); m != nil && speaksForAll(doc, doc.BodyStart()+m[2]) {
			status = strings.Trim(string(head[m[2]:m[3]]), " \t\r*_|`")
		}
	}
	if doc.Front.Mentions("valid_until") {
		if end, ok := textfile.ParseTime(doc.Front.Get("valid_until").Text(), time.UTC); ok && end.Before(p.Now) {
			return activity{}
		}
	}
	if place := nodes.Of(p.Workspace).Locate(f); place.Kind != nodes.Other {
		return nodeActivity(place, doc.Front.Get("status").Text())
	}
	switch active := strings.ToLower(activeStatus.FindString(status)); {
	case status == "":
	// Outside a knowledge base, "current" says that the text is right, not that work goes on.
	case active != "" && !strings.Contains(active, "current"):
		word := strings.Trim(active, " (—-:#")
		return activity{declared: "its status is " + word}
	case retiredStatus.MatchString(status):
		return activity{}
	}
	if code := citedCode(p.Workspace, f); code != nil && role.Of(f) == role.Living {
		return activity{code: code}
	}
	return activity{}
}

// speaksForAll reports whether a status line is the document's own, and not that of an example or of its first entry.
func speaksForAll(doc *markdown.Document, offset int) bool {
	above := slices.IndexFunc(doc.Headings(), func(h markdown.Heading) bool { return h.Offset > offset })
	if above < 0 {
		above = len(doc.Headings())
	}
	return !doc.InCodeBlock(offset) && (above < 2 || doc.Headings()[above-1].Level < 3)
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
