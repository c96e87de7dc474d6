package citations

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Edit puts text in place of a part of a file.
type Edit struct {
	File *workspace.File
	Span textfile.Span
	Text string
}

// Moves maps the paths of files and folders to their new ones.
type Moves map[string]string

func (m Moves) after(name string) string {
	for dir := name; dir != "." && dir != ".."; dir = path.Dir(dir) {
		if to, moves := m[dir]; moves {
			return to + name[len(dir):]
		}
	}
	return name
}

// Carry returns the edits with which citations still reach their files after some moves: those to what moves, and those in it.
// It leaves copies, and the plain paths of what tells of the past.
func Carry(s *workspace.Snapshot, moves Moves) []Edit {
	return slices.Concat(parallel.Map(citing(s), func(f *workspace.File) (edits []Edit) {
		if role.Of(f) == role.Copy {
			return nil
		}
		for _, c := range In(f) {
			e, ok := c.carry(moves)
			if ok && e.Span.End > 0 && e.Text != string(f.Text()[e.Span.Start:e.Span.End]) && !slices.Contains(edits, e) {
				edits = append(edits, e)
			}
		}
		return edits
	})...)
}

func (c Citation) carry(moves Moves) (Edit, bool) {
	s, dir, target := c.From.Snapshot(), path.Dir(moves.after(c.From.Path)), c.To.Path
	if c.link != nil && c.link.Path != "" && s.Lookup(c.link.Path) != nil { // it may name the page's folder, or a symlink
		target = c.link.Path
	}
	to := moves.after(target)
	if to == target && dir == c.From.Parent.Path {
		return Edit{}, false
	}
	if c.link != nil {
		written, span := c.link.Written()
		followsItsFile := c.link.IsRelative() && path.Join(c.From.Parent.Path, c.link.Name()) == target
		if written == "" || followsItsFile && path.Join(dir, c.link.Name()) == to || !followsItsFile && to == target {
			return Edit{}, false
		}
		text, ok := c.link.RespellFrom(s, dir, to)
		return Edit{c.From, span, text}, ok
	}
	start := moves.after(c.start.Path)
	if c.start == c.From.Parent && (c.start != s.Dir() || c.From.Text()[max(c.written.Start-1, 0)] == '@') { // else it is meant from the root
		start = dir
	}
	written, text := string(c.From.Text()[c.written.Start:c.written.End]), workspace.Relative(s.RepoPath(start), s.RepoPath(to))
	if strings.HasPrefix(written, "./") && !strings.HasPrefix(text, "../") {
		text = "./" + text
	}
	return Edit{c.From, c.written, text}, path.Join(start, written) != to && shell.IsPlain(text) && role.Of(c.From) != role.Record
}
