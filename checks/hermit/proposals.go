package hermit

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/report"
)

var shortID = regexp.MustCompile(`^PROP-\d+`)

type proposal struct {
	name, id, title, status string
	tags                    []string
	accepted                time.Time
	resolved                bool
}

// readProposals also takes the tasks that later releases keep in their place.
func (st *state) readProposals(tasks []task) []proposal {
	var all []proposal
	for _, f := range st.dir.Lookup("proposals").Children() {
		if !strings.HasPrefix(f.Name, "PROP-") || path.Ext(f.Name) != ".md" {
			continue
		}
		front, name := frontmatter(f), st.below(f)
		if st.examine(idStateFiles, name); front.Get("status").IsEmpty() {
			st.reportMalformed(name, 1, "", "is no valid proposal, and was skipped: it has no status")
			continue
		}
		all = append(all, proposal{
			name: name, id: cmp.Or(shortID.FindString(front.Get("id").Text()), shortID.FindString(f.Name), f.Stem()),
			title: front.Get("title").Text(), status: front.Get("status").Text(), tags: tagsOf(front),
			accepted: st.time(name, front.Get("accepted_date")), resolved: !front.Get("resolved_date").IsEmpty(),
		})
	}
	for _, t := range tasks {
		if t.text("kind") != "proposal" {
			continue
		}
		p := proposal{name: st.below(t.file), id: cmp.Or(t.text("id"), t.file.Stem()), title: t.text("title"), tags: t.themeTags(), accepted: t.opened, status: "proposed"}
		if outcome := t.outcome(); outcome == "cancelled" {
			p.status = "dismissed"
		} else if outcome == "done" {
			p.status = "resolved"
		} else if t.text("approved_rev") != "" {
			p.status = "accepted"
		}
		all = append(all, p)
	}
	return all
}

func (st *state) queue(all []proposal) {
	var stale []proposal
	for _, p := range all {
		st.examine(idStale, p.name)
		switch p.status {
		case "proposed":
			st.Proposals.Proposed++
		case "in_progress":
			st.Proposals.InProgress++
		case "accepted":
			if st.Proposals.Accepted++; !p.resolved {
				stale = append(stale, p)
			}
		}
	}
	slices.SortStableFunc(stale, func(a, b proposal) int { return earlier(a.accepted, b.accepted) })
	st.StaleProposals = []report.StaleProposal{}
	for _, p := range stale {
		s, message := report.StaleProposal{ID: st.clean(p.id), Title: st.clean(p.title), Days: st.daysSince(p.accepted)}, "was accepted"
		if s.Days != nil {
			message += fmt.Sprintf(" %d days ago", *s.Days)
		}
		st.StaleProposals = append(st.StaleProposals, s)
		st.reportBriefly(idStale, p.name, 0, "", message+" and is not resolved: "+s.Title, "has a proposal that "+message+" and is not resolved")
	}
	for _, v := range st.json("state/micro-proposals.json").Get("pending").Items() {
		if v.Get("status").Text() == "pending" {
			st.PendingMicro++
		}
	}
}
