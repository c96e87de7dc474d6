package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// DeadPath is a mention of a file or folder that was removed while the mention stood.
type DeadPath struct {
	mentions.Path
	From *workspace.File
	// IsRun is set for a script that a command runs.
	IsRun bool
	// rest is the part of the mention that leads from start to what was removed.
	rest, start string
	removed     workspace.Version
	lacksFile   bool
}

// Paths reports the dead paths of some documents, but for the scripts, which Commands does. It returns both.
func Paths(p *checks.Pass, files []*workspace.File) []DeadPath {
	if gap := p.Workspace.HistoryGap(); gap != nil { // once for the three checks
		for _, f := range files {
			p.Unchecked("documents whose older mentions of code only history could judge ("+gap.Error()+")", f.Path)
		}
	}
	dead := deadPaths(p, files)
	reportPaths(p, slices.DeleteFunc(slices.Clone(dead), func(d DeadPath) bool { return d.IsRun }))
	return dead
}

func deadPaths(p *checks.Pass, files []*workspace.File) []DeadPath {
	return slices.Concat(parallel.Map(files, func(f *workspace.File) []DeadPath {
		if layoutOf(p, f) == nil || p.Workspace.Timeline().IsEmpty() {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(deadPathsIn(f)), func(d DeadPath) bool {
			if d.lacksFile {
				p.Unchecked(reasonLacking, f.Path)
			}
			return d.lacksFile
		})
	})...)
}

// deadPathsIn includes those that the clone cannot judge.
var deadPathsIn = workspace.FileFact(func(f *workspace.File) (dead []DeadPath) {
	doc, _ := f.Document() // its layout is known
	t := f.Snapshot().Timeline()
	for _, m := range mentions.Paths(doc, func(last string) bool { return t.Removed(last) != nil }) {
		if d, ok := judgePath(f, m); ok && !isBelowDeadEntry(d, dead) {
			dead = append(dead, d)
		}
	}
	return dead
})

// isBelowDeadEntry spares a diagram a finding for each file of a folder that is gone.
func isBelowDeadEntry(d DeadPath, earlier []DeadPath) bool {
	doc, _ := d.From.Document()
	block, _ := doc.CodeBlockAt(d.Span.Start)
	return d.Form == mentions.Tree && slices.ContainsFunc(earlier, func(e DeadPath) bool {
		return block.Contains(e.Span.Start) && strings.HasPrefix(d.removed.Path, e.removed.Path+"/")
	})
}

func judgePath(f *workspace.File, m mentions.Path) (DeadPath, bool) {
	s, d := f.Snapshot(), DeadPath{Path: m, From: f}
	starts, isFixed := d.locate()
	exists := func(start string) bool { return s.Root().Lookup(path.Join(start, d.rest)) != nil }
	if starts == nil || slices.ContainsFunc(starts, exists) {
		return d, false
	}
	all := removalsByEnding(s)(d.rest)
	if all == nil || !isFixed && d.isAnyProjectsName() && !d.mayStandBeside() {
		return d, false
	}
	d.IsRun = IsRun(f, m)
	pr := newProver(f, m.Mention)
	for _, r := range all {
		candidates := r.versions
		if isFixed {
			candidates = r.from(starts)
		} else if len(candidates) > 1 { // of several, only one near the document can be meant
			candidates = r.from(append(foldersAbove(pr.prove(r.step).path), starts...))
		}
		for _, d.removed = range candidates {
			d.start, _ = startOf(d.removed.Path, d.rest)
			// What would not mean the file even from beside it needs no proof.
			if !d.fits() || !d.isDiagramOfStart() || !isFixed && !d.isMeant(starts, d.start) {
				continue
			}
			if result := pr.prove(r.step); (result.holds || result.lacksFile) && (isFixed || d.isMeant(starts, path.Dir(result.path))) && !d.isOutOfSight() {
				d.lacksFile = result.lacksFile
				return d, true
			}
		}
	}
	return d, false
}

// locate sets rest, and returns the folders that the mention may start at. They are fixed if the text says which.
func (d *DeadPath) locate() (starts []string, isFixed bool) {
	f, s := d.From, d.From.Snapshot()
	if dir, rest, ok := refs.ExpandVariable(s, f, d.Name); ok {
		d.rest = path.Clean(rest)
		return []string{dir.RepoPath()}, true
	}
	if d.rest = path.Clean(d.Name); strings.ContainsAny(d.rest, "${}") {
		return nil, false
	}
	if rest, isRooted := strings.CutPrefix(d.rest, "/"); isRooted {
		if d.rest = rest; !strings.Contains(rest, "/") || path.Ext(rest) == "" && !strings.HasSuffix(d.Text, "/") { // a route, or a command
			return nil, false
		}
		return []string{"."}, true
	}
	for _, dir := range enteredAt(f, d.Path) {
		starts = append(starts, path.Join(f.Parent.RepoPath(), dir), path.Clean(dir))
	}
	if climb := strings.Count(d.rest, "../"); climb > 0 {
		d.rest = d.rest[climb*len("../"):]
		starts = append(starts, f.Parent.RepoPath())
		for i := range starts {
			starts[i] = path.Join(starts[i], strings.Repeat("../", climb))
		}
		return starts, true
	}
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		starts = append(starts, dir.RepoPath())
	}
	if d.Form == mentions.Tree {
		d.rest = withoutProjectName(s, d.rest)
	}
	return starts, false
}

// withoutProjectName drops the top of a diagram where that is the name of a checkout, which no folder of it has.
func withoutProjectName(s *workspace.Snapshot, name string) string {
	top, rest, _ := strings.Cut(name, "/")
	if rest == "" || foldersOf(s)[top] != nil || s.Timeline().Removed(top) != nil {
		return name
	}
	return rest
}

func startOf(name, rest string) (string, bool) {
	if name == rest {
		return ".", true
	}
	return strings.CutSuffix(name, "/"+rest)
}

// fits reports whether the mention has the form of what was removed. A bare word may be anything.
func (d DeadPath) fits() bool {
	if d.removed.IsDir() {
		return strings.Contains(d.Text, "/") || d.Form == mentions.Tree
	}
	return !strings.HasSuffix(d.Text, "/")
}

// isDiagramOfStart tells a diagram of this repository from one of its user's: most entries were there.
func (d DeadPath) isDiagramOfStart() bool {
	const enough = 40
	if d.Form != mentions.Tree {
		return true
	}
	entries, there := d.Diagram[:min(len(d.Diagram), enough)], 0
	then, now := d.removed.Step.Before().Root(), d.From.Snapshot().Root()
	for _, entry := range entries {
		if name := path.Join(d.start, withoutProjectName(now.Snapshot(), entry)); now.Lookup(name) != nil || then.Lookup(name) != nil {
			there++
		}
	}
	return there*2 > len(entries)
}

// isOutOfSight reports whether the path may well exist for its reader: git ignores it, or it lies in a submodule.
func (d DeadPath) isOutOfSight() bool {
	s := d.From.Snapshot()
	l := refs.PlainPath(d.From, d.Span, d.Text, s.Root(), d.removed.Path)
	return l.State != refs.Missing || d.removed.IsDir() && s.Ignored(l.Path+"/any") || d.start != "." && s.Ignored(path.Join(s.Root().Path, d.rest))
}

// reportPaths says where each file or folder went, and makes a rename the fix.
func reportPaths(p *checks.Pass, dead []DeadPath) {
	s := p.Workspace
	names := make([]string, len(dead))
	for i, d := range dead {
		names[i] = workspace.Relative(s.Prefix(), d.removed.Path)
	}
	removals, _ := s.Moves(names, nil)
	for i, d := range dead {
		f := checks.Finding{Path: d.From.Path, Span: d.Span, Key: d.Text, Target: names[i]}
		fate := fateOf(removals, names[i])
		if now := removals[names[i]].Now; now != nil {
			f.Fix = d.fix(now)
		}
		subject := "cites " + d.Text
		if d.IsRun {
			subject = "says to run " + d.Text
		}
		if path.Clean(d.Text) != names[i] {
			subject += ", that is " + names[i]
		}
		f.Message, f.Group = subject+", which "+fate, "documents cite "+names[i]+", which "+fate
		p.Report(weigh(f, d.From, d.removed.Step))
	}
}

func fateOf(removals map[string]workspace.Removal, name string) string {
	switch removal, known := removals[name]; {
	case !known:
		return "was removed"
	case removal.Now != nil:
		return "was renamed to " + removal.Now.Path + removal.When()
	default:
		return "was deleted" + removal.When()
	}
}

// fix writes the new path from the same folder. An entry of a diagram can only take another name.
func (d DeadPath) fix(now *workspace.File) *checks.Fix {
	written := strings.TrimSuffix(d.Text, "/")
	old, start := d.rest, d.start
	if d.Form == mentions.Tree {
		old = path.Clean(written)
		start, _ = startOf(d.removed.Path, old)
	}
	spelled := workspace.Relative(start, now.RepoPath())
	if !strings.HasSuffix(written, old) || strings.HasPrefix(spelled, "../") || !shell.IsPlain(spelled) ||
		d.Form == mentions.Tree && path.Dir(spelled) != path.Dir(old) {
		return nil
	}
	end := d.Span.Start + len(written)
	return checks.Replace(textfile.Span{Start: end - len(old), End: end}, spelled)
}
