package refs

import (
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// try is one place where a tool looks: a name from a folder, with what the tool adds to it.
type try struct {
	start        *workspace.File
	name, ending string
}

func (t try) path() string { return path.Join(t.start.Path, t.name+t.ending) }

// triesOf combines each folder that exists with each ending. Without endings, the name is whole.
func triesOf(starts []*workspace.File, name string, endings ...string) (tries []try) {
	if endings == nil {
		endings = []string{""}
	}
	for _, start := range starts {
		for _, ending := range endings {
			if start != nil {
				tries = append(tries, try{start, name, ending})
			}
		}
	}
	return tries
}

// PlainPath resolves a path that stands at a span of any kind of file. It is written as target, and leads from the
// folder start by rest, which leaves out a leading variable.
func PlainPath(from *workspace.File, at textfile.Span, target string, start *workspace.File, rest string) Ref {
	l := Ref{From: from, Kind: Path, Target: target, At: at}
	if bytes.HasSuffix(from.Text()[at.Start:at.End], []byte(rest)) {
		l.Dest = textfile.Span{Start: at.End - len(rest), End: at.End}
	}
	return l.lookIn([]try{{start, rest, ""}})
}

// declared is a reference whose whole text is its destination.
func declared(from *workspace.File, kind Kind, at textfile.Span) Ref {
	return Ref{From: from, Kind: kind, Target: string(from.Text()[at.Start:at.End]), At: at, Dest: at}
}

// lookIn takes the first try that reaches a file. A reference is Missing only where that is sure: in the repository,
// outside submodules and symlinks, and not ignored by git.
func (l Ref) lookIn(tries []try) Ref {
	if len(tries) == 0 {
		return l.unchecked(reasonBuilt)
	}
	s, doubt := l.From.Snapshot(), ""
	l.tries, l.Path = tries, tries[0].path()
	for _, t := range tries {
		switch reached, left := s.Walk(t.path()); {
		case left == "" && (reached.IsRegular() || len(tries) == 1 || tries[0].ending == tries[1].ending):
			l.Path = t.path()
			return l.with(Found, reached)
		case left == "":
		case !utf8.ValidString(t.path()):
			doubt = ReasonEncoding
		case !reached.IsRegular() && (!reached.IsDir() || reached.ListError() != nil):
			doubt = "paths that lead out of sight"
		case s.Ignored(t.path()):
			doubt = reasonIgnored
		}
	}
	if doubt != "" {
		return l.unchecked(doubt)
	}
	return l.with(Missing, nil)
}

// orWrongCase tells a missing file from one that differs only in letter case.
func (l Ref) orWrongCase() Ref {
	for _, t := range l.tries {
		if l.State != Missing {
			break
		}
		if to := ignoringCase(l.From.Snapshot(), t.path()); to != nil && (to.IsRegular() || t.ending == "") {
			l.tries, l.Path = []try{t}, t.path()
			return l.with(WrongCase, to)
		}
	}
	return l
}

// respellName puts a new name where the first try's is written. Outside a link, one with a space or a shell's
// punctuation has no safe spelling.
func (l Ref) respellName(written, target string) (string, bool) {
	t, slash := l.tries[0], ""
	if strings.HasSuffix(written, "/") {
		written, slash = strings.TrimSuffix(written, "/"), "/"
	}
	lead, isWritten := strings.CutSuffix(written, strings.TrimSuffix(strings.TrimPrefix(t.name, "./"), "/"))
	spelled := workspace.Relative(t.start.RepoPath(), target)
	if t.ending != "" {
		if spelled = strings.TrimSuffix(spelled, path.Ext(spelled)); path.Base(spelled) == "index" && l.Kind != Entry && l.Kind != Include {
			spelled = path.Dir(spelled)
		}
		// A page may take its route from its frontmatter, or drop a number from its name.
		page := l.From.Snapshot().Root().Lookup(target)
		isWritten = isWritten && !strings.HasPrefix(spelled, "../") && !orderPrefix.MatchString(spelled) && !page.Front().Mentions("\nslug") && !page.Front().Mentions("\nid:")
	}
	switch {
	case strings.HasPrefix(spelled, "../") && lead == "./":
		lead = ""
	case lead == "" && l.Kind == Include && strings.HasPrefix(written, "../") && !strings.HasPrefix(spelled, "../"):
		lead = "./"
	}
	return lead + spelled + slash, isWritten && written != "" && shell.IsPlain(spelled)
}
