package agents

import (
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// deadRef is a reference whose target is missing, with a finding whose message ends before the word which.
type deadRef struct {
	refs.Ref
	finding checks.Finding
	// ifUnproven ends the message where git never had the target.
	ifUnproven string
}

func newDeadRef(l refs.Ref, key, message string) deadRef {
	return deadRef{Ref: l, finding: checks.Finding{Path: l.From.Path, Span: l.At, Key: key, Target: l.Path, Message: message}}
}

// reportDead says what became of each target. One that was taken from under its reference is an error, whatever lowered it.
func reportDead(p *checks.Pass, dead []deadRef) {
	all := make([]refs.Ref, len(dead))
	for i, d := range dead {
		all[i] = d.Ref
	}
	past := refs.PastOf(p.Workspace, all)
	for _, d := range dead {
		f := d.finding
		if removal, removed := past.Removal(d.Ref); removed {
			f.Message += ", which " + fate(&f, d.Ref, removal)
		} else {
			f.Message += ", which does not exist" + d.ifUnproven
		}
		if past.LostTarget(d.Ref) {
			f.Severity, f.Reason = checks.Error, ""
		}
		p.Report(f)
	}
}

// fate says what became of a removed file, and makes a rename the finding's fix.
func fate(f *checks.Finding, l refs.Ref, removal workspace.Removal) string {
	if removal.Now == nil {
		return "was deleted" + removal.When()
	}
	written, span := l.Written()
	spelled, ok := l.Respell(removal.Now.Snapshot(), removal.Now.Path)
	if ok {
		f.Fix = checks.Replace(span, spelled)
	}
	if variable, cut := strings.CutSuffix(l.Target, written); cut && written != "" {
		spelled = variable + spelled
	}
	return "was renamed to " + spelled + removal.When()
}
