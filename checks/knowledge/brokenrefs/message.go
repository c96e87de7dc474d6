package brokenrefs

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func subjectOf(l refs.Ref) string {
	switch l.Kind {
	case refs.Image:
		return "shows the image " + l.Target
	case refs.Wikilink:
		return "links to [[" + l.Target + "]]"
	case refs.Embed:
		return "embeds ![[" + l.Target + "]]"
	case refs.Citation:
		return "cites " + l.Target
	case refs.Entry:
		return "lists " + l.Target
	case refs.Include:
		return "includes " + l.Target
	default:
		return "links to " + l.Target
	}
}

// description is a dead link on its way to becoming a finding.
type description struct {
	refs.Ref
	past    *refs.Past
	finding checks.Finding
	// lacksSection is set if the file that the link means has no section of its name.
	lacksSection bool
}

// describe says what is wrong with a link, and adds the fix where there is evidence for one.
func describe(l refs.Ref, past *refs.Past) checks.Finding {
	d := &description{Ref: l, past: past, finding: checks.Finding{Path: l.From.Path, Span: l.At, Key: l.Target, Target: l.Path}}
	f, s, subject := &d.finding, l.From.Snapshot(), subjectOf(l)
	f.Public.Message = "has a dead link"
	if l.To != nil {
		f.Target = l.To.Path
	}
	written, _ := l.Written()
	_, removed := past.Removal(l)
	reached, _ := past.BeforeMove(l)
	switch {
	case l.State == refs.WrongCase:
		f.Message = fmt.Sprintf("%s, but the letter case differs: it is %s", subject, d.point(l.To))
	case l.State == refs.Backslashes:
		f.Message = fmt.Sprintf("links to %s, whose backslashes work only on Windows; write %s", written, d.point(l.To))
		f.Group = "links have backslashes, which work only on Windows"
	case l.State == refs.PastEnd:
		f.Message = fmt.Sprintf("%s, but that file has only %s", subject, checks.Count(refs.LineCount(l.To), "line"))
	case l.State == refs.NoSection && l.Kind == refs.Include:
		f.Message = subject + ", but that file marks no such part"
	case l.State == refs.NoSection:
		f.Fix = fixFragment(l, past.Loss(l))
		f.Message = explainSection(l, past.Loss(l), f.Fix)
		f.Group = fmt.Sprintf("links go to #%s, which %s does not have", l.Fragment, l.To.Path)
	case l.State == refs.WrongStart && !removed && reached == nil: // else git explains it better
		f.Message = fmt.Sprintf("%s, which is not relative to this file; from here it is %s", strings.Replace(subject, l.Target, written, 1), d.point(l.To))
		f.Group = "links start from the root instead of their own folder"
		// An agent reads such a path from the root, and a template's copy may come to stand there. Only the whole history
		// shows that the link did not mean a file of its own folder which is gone.
		if s.HistoryGap() != nil || role.Of(l.From) == role.Template || inventory.Of(s).IsForAgents(l.From) && !strings.Contains(written, `\`) {
			f.Fix = nil
		}
	default:
		var fate string
		fate, f.Group = d.fate()
		f.Message = subject + ", which " + fate
	}
	if d.lacksSection {
		f.Message += "; that file has no such section"
	}
	return *f
}

// point returns how the link should read to reach a file, and makes that the fix.
func (d *description) point(to *workspace.File) string {
	spelled, ok := d.Respell(to.Snapshot(), to.Path)
	if !ok {
		return to.Path
	}
	if d.lacksSection = !refs.HasSectionIn(to.Snapshot(), d.Ref, to); !d.lacksSection {
		_, span := d.Written()
		d.finding.Fix = checks.Replace(span, spelled)
	} else if fragment := mendedFragment(d.Ref, to, d.past.LossAfterRename(d.Ref)); fragment != "" {
		d.lacksSection, spelled = false, spelled+fragment
		d.finding.Fix = checks.Replace(d.Dest, spelled)
	}
	return spelled
}

// fate says what became of a missing target, for this link and for all that share the cause.
func (d *description) fate() (fate, group string) {
	past := d.past
	goTo := "links go to " + cmp.Or(d.Path, d.Name()) + ", which "
	removal, removed := past.Removal(d.Ref)
	if removed && removal.Now != nil {
		fate = "was renamed to " + d.point(removal.Now) + removal.When()
		// A link that was written after the rename may mean a file that has that name today.
		if name := path.Base(d.Path); !past.LostTarget(d.Ref) && name != removal.Now.Name && len(refs.EndingWith(d.From.Snapshot(), name)) > 0 {
			d.finding.Fix = nil
		}
		return fate, goTo + "was renamed to " + removal.Now.Path + removal.When()
	}
	if to, origin := past.BeforeMove(d.Ref); to != nil {
		fate = fmt.Sprintf("broke when this file was moved from %s%s; from here it is %s", origin.Path, origin.When(), d.point(to))
		if role.Of(d.From) == role.Template { // its move changed nothing for its copies
			d.finding.Fix = nil
		}
		return fate, fmt.Sprintf("links broke when %s was moved from %s", d.From.Path, origin.Path)
	}
	if removed {
		return "was deleted" + removal.When() + hint(d.Ref), goTo + "was deleted" + removal.When()
	}
	if markdown.IsOnMachine(d.Target) {
		return strings.TrimPrefix(hint(d.Ref), "; "), "links name a path on one machine"
	}
	if to := atOtherLevel(d.Ref); to != nil {
		return "does not exist" + didYouMean + d.point(to) + "?", goTo + "does not exist"
	}
	d.finding.Fix = fixAddress(d.Ref)
	return "does not exist" + hint(d.Ref), goTo + "does not exist"
}
