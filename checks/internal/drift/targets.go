package drift

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/targets"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// Commands reports the targets, scripts and slash commands that are gone, and the targets that the project's own
// instructions name and it does not define.
func Commands(p *checks.Pass, files []*workspace.File) {
	reportPaths(p, slices.DeleteFunc(deadPaths(p, files), func(d DeadPath) bool { return !d.IsRun }))
	for _, all := range targets.All(p.Workspace) {
		for _, f := range all {
			if cause := targets.PastLimit(f); cause != "" && len(files) > 0 && p.Workspace.Dir().Holds(f) {
				p.ReportPastLimit(f, checks.Warn, cause)
			}
		}
	}
	reportSlashCommands(p, slices.Concat(parallel.Map(files, func(f *workspace.File) []checks.Finding {
		doc := layoutOf(p, f)
		if doc == nil {
			return nil
		}
		reportTargets(p, f)
		return deadSlashCommands(p, f, doc)
	})...))
}

// command is a call of a target in a document.
type command struct {
	mentions.Target
	from *workspace.File
}

func reportTargets(p *checks.Pass, f *workspace.File) {
	var undefined []command
	working := 0
	for _, call := range callsIn(f) {
		for _, t := range call.Targets(f.Text()) {
			c := command{t, f}
			if !shell.IsRelative(c.Dir) || call.IsForgiven || c.isSupplied() {
				continue
			}
			switch answer, lost := c.judge(); {
			case answer == targets.Defined:
				working++
			case answer == targets.Unknown:
				p.Unchecked("targets of build files that compute them, include absent files, or cannot be parsed", f.Path)
			case lost == nil:
				undefined = append(undefined, c)
			default:
				if isProven(p, f, c.Mention, lost.Step) {
					p.Report(weigh(c.finding(lost), f, lost.Step))
				} else {
					undefined = append(undefined, c)
				}
			}
		}
	}
	reportNeverDefined(p, f, undefined, working)
}

// judge tries the folders that the command may be meant for, the likeliest first. One whose build file has lost the
// target decides before a farther one that has it.
func (c command) judge() (answer targets.Answer, lost *workspace.Version) {
	s := c.from.Snapshot()
	var fileless []string
	for _, dir := range c.folders() {
		now := c.ask(s, dir)
		if answer = max(answer, now); now >= targets.Unknown {
			return now, nil
		}
		if now == targets.NoFile {
			fileless = append(fileless, dir)
		} else if lost = c.lostFrom(dir); lost != nil {
			return answer, lost
		}
	}
	for _, dir := range fileless {
		lost = cmp.Or(lost, c.lostFrom(dir))
	}
	return answer, lost
}

// folders start at the repository's root.
func (c command) folders() []string {
	var all []string
	for _, entered := range append(slices.Clone(c.Call.Entered), ".") {
		for dir := c.from.Parent; dir != nil && shell.IsRelative(entered); dir = dir.Parent {
			name := path.Join(dir.RepoPath(), entered, c.Dir)
			// An earlier cd into a folder that the repository never had is mostly into its own checkout.
			if !slices.Contains(all, name) && (entered == "." || dir.Lookup(entered).IsDir() || c.from.Snapshot().Timeline().Removed(path.Base(entered)) != nil) {
				all = append(all, name)
			}
		}
	}
	return all
}

// ask says what the command would meet in a folder, now or at an earlier time.
func (c command) ask(s *workspace.Snapshot, dir string) (answer targets.Answer) {
	if c.Filter == "" {
		folder := s.Root().Lookup(dir)
		if c.Kind == filetype.Makefile && targets.IsGenerated(folder) {
			return max(targets.Unknown, targets.Ask(targets.FileFor(folder, c.Kind), c.Name.Text))
		}
		return targets.Ask(targets.FileFor(folder, c.Kind), c.Name.Text)
	}
	files := targets.All(s)[c.Kind]
	if c.Filter != mentions.AnyPackage {
		files = targets.IndexOf(s, c.Kind).Packages(c.Filter)
	}
	for _, f := range files {
		if c.selects(f) {
			answer = max(answer, targets.Ask(f, c.Name.Text))
		}
	}
	return answer
}

func (c command) selects(f *workspace.File) bool {
	return f.IsRegular() && (c.Filter == mentions.AnyPackage || c.Filter != "" && targets.IsPackage(f, c.Filter))
}

// isSupplied reports whether something other than the folder's own build file answers to the command: a dependency's
// program, a script with a colon in any of Yarn's workspaces, a folder that the text names, or a file that it shows.
func (c command) isSupplied() bool {
	doc, _ := c.from.Document()
	text, name := doc.Text, c.Name.Text
	if c.Kind == filetype.PackageJSON && bytes.Contains(text, []byte(`"`+name+`": "`)) {
		return true
	}
	_, after := mentions.Sentence(doc, c.Span)
	near := text[max(c.Span.Start-nearby, 0) : c.Span.End+len(after)]
	all := targets.IndexOf(c.from.Snapshot(), c.Kind)
	if c.MayBeProgram && all.Programs[name] {
		return true
	}
	others := all.Definers[name]
	if isGlobal := c.Call.Words[0].Text == "yarn" && strings.Contains(name, ":") && c.from.Snapshot().Root().Child(".yarnrc.yml") != nil; !isGlobal && others != nil {
		others = all.InFoldersNamedBy(near)
	}
	return c.Dir == "." && c.Filter == "" && slices.ContainsFunc(others, func(f *workspace.File) bool {
		return !f.Parent.Holds(c.from) && targets.Defines(f, name)
	})
}

// nearby is how far before a command the text may name the folder to run it in.
const nearby = 400

func (c command) finding(lost *workspace.Version) checks.Finding {
	s, name := c.from.Snapshot(), c.Name.Text
	file := workspace.Relative(s.Prefix(), lost.Path)
	before := lost.Step.Before().Lookup(file)
	if !targets.Defines(before, name) { // it is included under a namespace
		_, name, _ = strings.Cut(name, ":")
	}
	when := inCommit(lost.Blame(func(text []byte) bool {
		return (&targets.Version{FileName: path.Base(lost.Path), Text: text}).Defines(name)
	}))
	fate := name + " was removed from " + file + when
	f := checks.Finding{Path: c.from.Path, Span: c.Span, Key: c.Text, Target: file}
	if now := s.Lookup(file); now == nil {
		fate = file + " was removed" + when
	} else if renamed := targets.Successor(before, now, name); renamed != "" {
		fate = name + " was renamed to " + renamed + " in " + file + when
		f.Fix = checks.Replace(c.Name.Span, renamed)
	}
	f.Message, f.Group = "says to run "+c.oneLine()+", but "+fate, "documents name a target that is gone: "+fate
	return f
}

func (c command) oneLine() string {
	if c.Mention == c.Name {
		return c.Call.Words[0].Text + " " + c.Text
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(c.Text), func(word string) bool { return word == `\` }), " ")
}
