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

// PlainPath resolves a path that stands at a span of any kind of file. It is written as target, and leads from the
// folder start by rest, which leaves out a leading variable. It is Missing only where that is sure: in the
// repository, outside submodules and symlinks, and not ignored by git.
func PlainPath(from *workspace.File, at textfile.Span, target string, start *workspace.File, rest string) Ref {
	s := from.Snapshot()
	l := Ref{From: from, Kind: Path, Target: target, At: at, Path: path.Join(start.Path, rest), start: start}
	if bytes.HasSuffix(from.Text()[at.Start:at.End], []byte(rest)) {
		l.Dest = textfile.Span{Start: at.End - len(rest), End: at.End}
	}
	switch reached, left := s.Walk(l.Path); {
	case left == "":
		return l.with(Found, reached)
	case !utf8.ValidString(l.Path):
		return l.unchecked(ReasonEncoding)
	case !reached.IsRegular() && (!reached.IsDir() || reached.ListError() != nil):
		return l.unchecked("paths that lead out of sight")
	case s.Ignored(l.Path):
		return l.unchecked(reasonIgnored)
	}
	return l.with(Missing, nil)
}

// respellPath keeps a leading "./". Outside a link, a name with a space or a shell's punctuation has no safe spelling.
func (l Ref) respellPath(written, target string) (string, bool) {
	spelled := workspace.Relative(l.start.RepoPath(), target)
	if strings.HasPrefix(written, "./") && !strings.HasPrefix(spelled, "../") {
		spelled = "./" + spelled
	}
	if strings.HasSuffix(written, "/") {
		spelled += "/"
	}
	return spelled, written != "" && shell.IsPlain(spelled)
}
