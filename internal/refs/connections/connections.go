// Package connections finds what agent files name and the workspace lacks, as Health Pulse defines it.
package connections

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/hosts"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	fragmentSyntax = regexp.MustCompile(`(?:^|[^\w-])(skills[/\\]([\w-]+)[/\\]SKILL\.md|instructions[/\\]([\w-]+)\.instructions\.md|` +
		`agents[/\\]([\w-]+)\.agent\.md|prompts[/\\](?:[\w-]+[/\\])?([\w-]+)\.prompt\.md|muscles[/\\]([\w-]+)\.(?:cjs|js|ps1))\b`)
	outsideCheckout = regexp.MustCompile(`^(?:/(?:home|Users|mnt|opt)|[A-Z]:)/`)
	// exampleName is how documentation names a file that the reader is to make.
	exampleName = regexp.MustCompile(`(?i)^(?:my|example|your|sample|foo|bar|new|some|other|another|target)(?:$|[-_])|^(?:test|skill|.)$|(?:^|[-_])name$|^skill-.$`)
)

// Fragment is the end of a path, such as skills/ship/SKILL.md, when nothing of that kind has that name.
type Fragment struct {
	// Text is the fragment with forward slashes.
	Text string
	// Path is the whole path that it ends, as written.
	Path string
	Span textfile.Span
	// InCode is set inside a code block, where it is likely an example.
	InCode bool
}

// DeadFragments returns a skill's, instruction's or agent's dead fragments, except those inside a link,
// which broken-refs judges.
func DeadFragments(s *workspace.Snapshot, it *inventory.Item) []Fragment {
	doc, err := it.File.Document()
	if err != nil || it.Kind == hosts.Prompt || it.Kind == hosts.Memory {
		return nil
	}
	var dead []Fragment
	for _, f := range fragmentsOf(it.File) {
		elsewhere := s.Ignored(f.Path) || refs.IsExamplePath(strings.TrimSuffix(f.Path, f.Text)) || strings.Contains(f.Path, "//") || f.Path[0] == '~' || outsideCheckout.MatchString(f.Path)
		if elsewhere || exists(s, f.Text) || it.File.Parent.Lookup(f.Path) != nil || isInLink(doc, f) {
			continue
		}
		f.InCode = doc.InCodeBlock(f.Span.Start) || doc.InComment(f.Span.Start)
		// A file that is offered to other projects mostly speaks of theirs.
		whole := textfile.Span{Start: f.Span.End - len(f.Path), End: f.Span.End}
		if !IsIllustration(doc, whole) && (it.InProject() || !f.InCode && IsPointedAt(doc, whole)) {
			dead = append(dead, f)
		}
	}
	if dead != nil && otherRepository.Match(doc.Text) {
		return nil
	}
	return dead
}

// KeepsRituals reports whether the workspace follows the Alex architecture, which defines fragments as connections.
// Unless the configuration says, the files in .github/ show it.
func KeepsRituals(s *workspace.Snapshot, configured *bool) bool {
	if configured != nil {
		return *configured
	}
	return slices.ContainsFunc(
		[]string{"brain-version.json", ".alex-brain-version", "config/alex-manifest.json", ".sync-manifest.json", "episodic", "muscles"},
		func(name string) bool { return s.Local().Lookup(".github/"+name) != nil })
}

var fragmentsOf = workspace.ContentFact(func(f *workspace.File) []Fragment {
	doc, _ := f.Document()
	var found []Fragment
	for _, at := range doc.LinesWith("SKILL.md", ".instructions.md", ".agent.md", ".prompt.md", "muscles") {
		line := doc.Text[at.Start:at.End]
		for _, word := range pathsIn(line) {
			for _, m := range fragmentSyntax.FindAllSubmatchIndex(line[word.Start:word.End], -1) {
				name := line[word.Start+max(m[4], m[6], m[8], m[10], m[12]) : word.Start+max(m[5], m[7], m[9], m[11], m[13])]
				from, to := word.Start+m[2], word.Start+m[3]
				if start := bytes.LastIndexAny(line[:from], " \t`\"'([|,*") + 1; !exampleName.Match(name) {
					found = append(found, Fragment{Text: slashes(line[from:to]), Path: slashes(line[start:to]), Span: textfile.Span{Start: at.Start + from, End: at.Start + to}})
				}
			}
		}
	}
	return found
})

// pathsIn returns the words of a line that have a slash.
func pathsIn(line []byte) []textfile.Span {
	var words []textfile.Span
	start := 0
	for word := range bytes.SplitSeq(line, []byte(" ")) {
		if bytes.ContainsAny(word, `/\`) {
			words = append(words, textfile.Span{Start: start, End: start + len(word)})
		}
		start += len(word) + 1
	}
	return words
}

func slashes(name []byte) string { return strings.ReplaceAll(string(name), `\`, "/") }

func exists(s *workspace.Snapshot, fragment string) bool {
	names, name := NamesOf(s), path.Base(fragment)
	switch kind, _, _ := strings.Cut(fragment, "/"); {
	case kind == "muscles":
		stem := "muscles/" + strings.TrimSuffix(name, path.Ext(name))
		return slices.ContainsFunc([]string{".cjs", ".js", ".ps1"}, func(ext string) bool { return len(refs.EndingWith(s, stem+ext)) > 0 })
	case kind == "skills" && names.folders[path.Base(path.Dir(fragment))], kind != "skills" && names.files[name]:
		return true
	}
	// Where all agent files are those of .github/, a packaged copy elsewhere proves nothing.
	return !names.onlyGitHub && len(refs.EndingWith(s, fragment)) > 0
}

// isInLink also covers a link's text, which often repeats its destination.
func isInLink(doc *markdown.Document, f Fragment) bool {
	refs, _ := doc.Refs()
	const nested = 2 // an image in a link
	next := sort.Search(len(refs), func(i int) bool { return refs[i].At.Start > f.Span.Start })
	return slices.ContainsFunc(refs[max(next-nested, 0):min(next+nested, len(refs))], func(ref markdown.Ref) bool { return ref.At.Contains(f.Span.Start) }) ||
		bytes.HasPrefix(bytes.TrimLeft(doc.Text[f.Span.End:], "`*"), []byte("]("))
}
