package refs

import (
	"net/url"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Written returns the link's destination as it stands in the file, up to its query or fragment, and that span.
func (l Ref) Written() (string, textfile.Span) {
	written := string(l.From.Text()[l.Dest.Start:l.Dest.End])
	stops := "#?"
	if l.ByName() {
		stops = "#"
	}
	if end := strings.IndexAny(written, stops); end >= 0 && l.Kind != Path {
		written = written[:end]
	}
	return written, textfile.Span{Start: l.Dest.Start, End: l.Dest.Start + len(written)}
}

// Respell returns what Written must become for the link to reach the path target, in the style that
// its author chose. It is false when the link's syntax cannot say that.
func (l Ref) Respell(s *workspace.Snapshot, target string) (string, bool) {
	return l.RespellFrom(s, l.From.Parent.Path, target)
}

// RespellFrom is Respell for a link whose own file moves to the folder dir.
func (l Ref) RespellFrom(s *workspace.Snapshot, dir, target string) (string, bool) {
	written, _ := l.Written()
	target = s.RepoPath(target)
	keepsExtension := !markdown.IsMarkdown(target) || markdown.IsMarkdown(written)
	switch {
	case l.tries != nil && dir != l.From.Parent.Path:
		return "", false
	case l.tries != nil:
		return l.respellName(written, target)
	case !l.IsLink():
		return "", false
	case l.Kind == Citation:
		return l.respellCitation(s, target)
	case l.ByName():
		if !keepsExtension {
			target = strings.TrimSuffix(target, path.Ext(target))
		}
		if v := vaultOf(s, l.From); v != nil && strings.Contains(written, "/") {
			return workspace.Relative(v.root.RepoPath(), target), !strings.ContainsAny(target, "#|[]^")
		}
		return path.Base(target), !strings.ContainsAny(target, "#|[]^")
	case !keepsExtension && (WikiOf(l.From) != nil || SiteOf(s, l.From) != nil):
		return "", false // a route or a page name, which the path alone does not give
	}
	spelled := workspace.Relative(s.RepoPath(dir), target)
	if dir, _, ok := ExpandVariable(s, l.From, written); ok {
		variable, _, _ := strings.Cut(written, "/")
		return variable + "/" + escape(workspace.Relative(dir.RepoPath(), target), false), true
	}
	switch {
	case strings.HasPrefix(written, "/"):
		spelled = "/" + target
	case (strings.HasPrefix(written, "./") || strings.Contains(spelled, ":")) && !strings.HasPrefix(spelled, "../"):
		spelled = "./" + spelled
	}
	if strings.HasSuffix(written, "/") && !strings.HasSuffix(spelled, "/") {
		spelled += "/"
	}
	return escape(spelled, strings.Contains(written, " ")), true
}

func (l Ref) respellCitation(s *workspace.Snapshot, target string) (string, bool) {
	if base := nodes.Of(s).Locate(l.From).Base; base != nil {
		for _, n := range base.Nodes {
			if rest, ok := strings.CutPrefix(target, n.Dir.RepoPath()+"/"); ok {
				return "optimal://nodes/" + n.Dir.Name + "/" + escape(rest, false), true
			}
		}
	}
	return "", false
}

// escape encodes only what would end or change a destination, so that other scripts stay readable.
func escape(name string, keepSpaces bool) string {
	var out strings.Builder
	for _, c := range []byte(name) {
		switch {
		case c == '&':
			out.WriteString("%26")
		case c < ' ' || c == ' ' && !keepSpaces || strings.IndexByte("%#?()<>[]\"'`|\\", c) >= 0:
			out.WriteString(url.PathEscape(string(rune(c))))
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}
