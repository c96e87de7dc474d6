package drift

import (
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var namesIn = workspace.ContentFact(func(f *workspace.File) []mentions.Mention {
	doc, err := f.Document()
	if err != nil {
		return nil
	}
	return mentions.Names(doc)
})

// Names reports the names that stood in the source, and now stand nowhere in it.
func Names(p *checks.Pass, files []*workspace.File) {
	if len(files) == 0 {
		return
	}
	lost := lostNames(p.Workspace)
	parallel.Each(files, func(f *workspace.File) {
		if layoutOf(p, f) == nil {
			return
		}
		for _, m := range namesIn(f) {
			last := lost[m.Text]
			if last.mayBeHidden && !last.isFound {
				p.Unchecked(reasonLacking, f.Path)
			}
			if !last.isFound || !isWithin(last.Path, reachOf(f)) {
				continue
			}
			if isProven(p, f, m, last.Step) {
				p.Report(checks.Finding{
					Path: f.Path, Span: m.Span, Key: m.Text, Target: last.file,
					Message: "names " + m.Text + ", which " + last.fate(), Group: "documents name " + m.Text + ", which " + last.fate(),
				})
			}
		}
	})
}

// lostName is a name that the source does not have.
type lostName struct {
	sighting
	file string
	fate func() string
}

// lostNames works for the documents of both suites at once, so that the source and its history are read once.
var lostNames = workspace.Fact(func(s *workspace.Snapshot) map[string]lostName {
	var names []string
	for _, all := range parallel.Map(s.Documents(), func(f *workspace.File) []mentions.Mention {
		if !role.IsCurrent(f) {
			return nil
		}
		return namesIn(f)
	}) {
		for _, m := range all {
			names = append(names, m.Text)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	t := s.Timeline()
	if t.Earlier != nil && t.Earlier.IsEmpty() || t.IsEmpty() { // a change alone is less to read than the source
		seen := lastSeen(t, wordsOf(names, spelling))
		names = slices.DeleteFunc(names, func(name string) bool { return !seen[spelling(name)[0]].isFound })
	}
	// The programs have most names. All other files are searched only for those that history shows to have been there.
	files := slices.Collect(s.Root().Descendants())
	names = absentFrom(slices.DeleteFunc(slices.Clone(files), func(f *workspace.File) bool { return !isProgramFile(f) }), names)
	lost := map[string]lostName{}
	for ; t != nil; t = t.Earlier {
		seen := lastSeen(t, wordsOf(names, spelling))
		for _, name := range names {
			if word := spelling(name)[0]; !lost[name].isFound {
				lost[name] = newLostName(s, word, seen[word])
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !lost[name].isFound && !lost[name].mayBeHidden })
	absent := map[string]lostName{}
	for _, name := range absentFrom(slices.DeleteFunc(files, isProgramFile), names) {
		absent[name] = lost[name]
	}
	return absent
})

func absentFrom(files []*workspace.File, names []string) []string {
	present := presentIn(files, wordsOf(names, spellings))
	return slices.DeleteFunc(names, func(name string) bool {
		return present[spelling(name)[0]] != 0 || slices.ContainsFunc(spellings(name), func(w string) bool { return present[w] == inCode })
	})
}

func newLostName(s *workspace.Snapshot, word string, last sighting) lostName {
	if !last.isFound {
		return lostName{sighting: last}
	}
	file := workspace.Relative(s.Prefix(), last.Path)
	return lostName{last, file, sync.OnceValue(func() string {
		return "left " + file + inCommit(last.Blame(func(text []byte) bool { return declaresAnywhere(text, word) })) + " and is nowhere in the source"
	})}
}

func wordsOf(names []string, spell func(string) []string) (words []string) {
	for _, name := range names {
		words = append(words, spell(name)...)
	}
	return words
}

// spelling is the word that the source would have for a name.
func spelling(name string) []string { return []string{strings.TrimPrefix(name, "--")} }

// spellings adds the names of fields that libraries make flags and variables from, as clap, Viper and Pydantic do.
func spellings(name string) []string {
	words := spelling(name)
	var parts []string
	if flag, isFlag := strings.CutPrefix(name, "--"); isFlag {
		parts = strings.Split(strings.TrimPrefix(flag, "no-"), "-")
	} else if name == strings.ToUpper(name) { // its first part may be a prefix
		parts = strings.Split(strings.ToLower(strings.Trim(name, "_")), "_")[1:]
	}
	if len(parts) < 2 {
		return words
	}
	pascal := ""
	for _, part := range parts {
		pascal += strings.ToUpper(part[:1]) + part[1:]
	}
	snake := strings.Join(parts, "_")
	return append(words, strings.Join(parts, "-"), snake, strings.ToUpper(snake), pascal, parts[0]+pascal[len(parts[0]):])
}
