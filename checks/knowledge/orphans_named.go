package knowledge

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// repositoryFiles returns the documents, or the other files worth reading, of the whole repository:
// what lies outside the checked folder can refer to what is in it.
func repositoryFiles(s *workspace.Snapshot, documents bool) []*workspace.File {
	s.Files() // lists in parallel
	var files []*workspace.File
	for f := range s.Root().Descendants() {
		if mayMention(f) && markdown.IsMarkdown(f.Name) == documents && role.IsRead(f.Parent) {
			files = append(files, f)
		}
	}
	return files
}

// withoutMentioned reads code and configuration only if the documents leave a candidate.
func withoutMentioned(s *workspace.Snapshot, lost []*workspace.File) []*workspace.File {
	for _, documents := range []bool{true, false} {
		if len(lost) == 0 {
			break
		}
		// A file leaves a key's list once it is named, so that many files of one name cost no more than one.
		waiting, named := map[mentionKey][]*workspace.File{}, fileSet{}
		for _, f := range lost {
			for _, key := range keysOf(f) {
				waiting[key] = append(waiting[key], f)
			}
		}
		sources := repositoryFiles(s, documents)
		for i, found := range parallel.Map(sources, mentionsIn) {
			source := sources[i]
			keys := slices.DeleteFunc(slices.Collect(maps.Keys(found)), func(key mentionKey) bool { return len(waiting[key]) == 0 })
			// IsReport reads the file again and keeps it, so it is asked only of one that names a document.
			if len(keys) == 0 || role.IsReport(source.Name, source.Text) {
				continue
			}
			for _, key := range keys {
				waiting[key] = slices.DeleteFunc(waiting[key], func(f *workspace.File) bool {
					named[f] = named[f] || f != source
					return named[f]
				})
			}
		}
		lost = slices.DeleteFunc(lost, func(f *workspace.File) bool { return named[f] })
	}
	return lost
}

// isNamedNearby looks for the looser ways of naming a file: its folder, the name that it declares, or its name in other
// letter case or without the extension. Those mean something only close by: in its skill, or in the READMEs and programs above it.
func isNamedNearby(f *workspace.File) bool {
	var near []*workspace.File
	if skill := inventory.SkillFolder(f); skill != nil {
		near = slices.Collect(skill.Descendants())
	}
	for dir := f.Parent; dir != nil; dir = dir.Parent {
		near = append(near, guidesIn(dir)...)
	}
	declared := f.Front().Get("name").Text()
	return slices.ContainsFunc(near, func(other *workspace.File) bool {
		if other == f || !mayMention(other) || role.IsReport(other.Name, other.Text) {
			return false
		}
		text := other.Text()
		return strings.Contains(declared, "-") && namesWord(text, declared) || f.Parent.Parent != nil && namesWord(text, f.Parent.Name+"/") ||
			namesWord(text, strings.ToUpper(f.Stem())+path.Ext(f.Name)) || namesWord(text, strings.ToLower(f.Name)) && f.Name != strings.ToLower(f.Name) ||
			strings.ContainsAny(f.Stem(), "-_ ") && namesWord(text, f.Stem()) ||
			bytes.Contains(text, []byte("`"+f.Stem()+"`")) || bytes.Contains(text, []byte(`"`+f.Stem()+`"`))
	})
}

// guidesIn returns the READMEs, community files and programs of a folder.
var guidesIn = workspace.FileFact(func(dir *workspace.File) []*workspace.File {
	return slices.DeleteFunc(slices.Clone(dir.Children()), func(f *workspace.File) bool {
		return !mayMention(f) || markdown.IsMarkdown(f.Name) && !role.IsEntryPage(f) && !role.IsConventional(f)
	})
})

// namesWord reports whether word stands in text with no more of a name on either side.
func namesWord(text []byte, word string) bool {
	inName := func(i int) bool {
		return i >= 0 && i < len(text) && (isWordByte(text[i]) || text[i] == '-' || text[i] == '_')
	}
	for offset := 0; ; {
		i := bytes.Index(text[offset:], []byte(word))
		if i < 0 {
			return false
		}
		start := offset + i
		if offset = start + len(word); !inName(start-1) && !inName(offset) {
			return true
		}
	}
}

// isPublishedOrMoved reports whether f is there for readers who come from outside: a site's build names a folder
// above it, it has a site's frontmatter in a comment, or it only says where its content went.
func isPublishedOrMoved(s *workspace.Snapshot, f *workspace.File) bool {
	const stub = 400
	text := f.Text()
	head := bytes.ToLower(text[:min(len(text), stub)])
	top, _, nested := strings.Cut(f.RepoPath(), "/")
	return bytes.Contains(head, []byte("front matter")) || len(text) < stub && bytes.Contains(head, []byte("moved")) ||
		nested && slices.ContainsFunc(refs.SiteSettings(s), func(other *workspace.File) bool {
			return mayMention(other) && !markdown.IsMarkdown(other.Name) && !other.Parent.Holds(f) && bytes.Contains(other.Text(), []byte("..")) && namesWord(other.Text(), top)
		})
}
