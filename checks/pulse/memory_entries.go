package pulse

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// minFactWords keeps labels such as "Notes:" from counting as duplicates.
const minFactWords = 3

var (
	entryStart = regexp.MustCompile(`^(?:[-*+]|\d+[.)]|\|)\s+`)
	// ownVersion is a version of the architecture or its extension, not that of some other product.
	ownVersion = regexp.MustCompile(`(?i)(?:\b(alex|architecture|brain|extension)(?: version)?(?: is|:)? v?|` +
		`(?:^|\b(?:on|in|is|at|for|use|uses|using|running|current|currently|the) )(?:version:? v?|v))(\d+(?:\.\d+){1,2})\b`)
	filePath = regexp.MustCompile(`(?:^|[\s(\x60"'])(\.?[\w-]+(?:/[\w.-]+)*\.[a-zA-Z]\w*)`)
)

// entry is one fact: a top-level list item, a table row or a paragraph.
type entry struct {
	file        *workspace.File
	line, lines int
	text        string
}

func (e entry) key() string { return markdown.Words(e.text) }

func entriesOf(f *workspace.File) []entry {
	doc, _ := f.Document() // only files that can be read are memories
	var entries []entry
	var text []string
	end := func() {
		if len(text) > 0 {
			last := &entries[len(entries)-1]
			last.lines, last.text, text = len(text), strings.Join(text, " "), nil
		}
	}
	for n := doc.Lines().Number(doc.BodyStart()); n <= doc.Lines().Count(); n++ {
		line := string(doc.Lines().Text(n))
		isBreak := strings.Trim(line, " \t-|:") == "" || line[0] == '#'
		if isBreak || entryStart.MatchString(line) {
			end()
		}
		if isBreak {
			continue
		}
		if len(text) == 0 {
			entries = append(entries, entry{file: f, line: n})
		}
		text = append(text, strings.TrimSpace(entryStart.ReplaceAllString(line, "")))
	}
	end()
	return entries
}

// outdatedEntries says for each entry why it is outdated, or nothing.
func outdatedEntries(s *workspace.Snapshot, entries []entry) []string {
	cited := make([][]string, len(entries))
	for i, e := range entries {
		for _, m := range filePath.FindAllStringSubmatch(e.text, -1) {
			if s.Lookup(m[1]) == nil && !s.Ignored(m[1]) {
				cited[i] = append(cited[i], m[1])
			}
		}
	}
	removals, _ := s.Moves(slices.Concat(cited...), nil)
	architecture, extension := architectureVersion(s), s.Outside().ExtensionVersion
	reasons := make([]string, len(entries))
	for i, e := range entries {
		for _, m := range ownVersion.FindAllStringSubmatch(e.text, -1) {
			current := cmp.Or(architecture, extension)
			if strings.EqualFold(m[1], "extension") {
				current = cmp.Or(extension, architecture)
			}
			if isOlder(m[2], current) {
				reasons[i] = fmt.Sprintf("it speaks of version %s, which %s has superseded", m[2], current)
			}
		}
		for _, name := range cited[i] {
			// A memory may be about any project, so a missing file counts only where it was, or would be, this one's.
			if removal, removed := removals[name]; removed {
				reasons[i] = "it names " + name + ", which was removed" + removal.When()
			} else if strings.HasPrefix(name, ".github/") && s.Lookup(".github") != nil {
				reasons[i] = "it names " + name + ", which does not exist"
			}
		}
	}
	return reasons
}

// isOlder compares only as many parts as both versions have, so 9.1 is not older than 9.1.4.
func isOlder(version, current string) bool {
	own, other := strings.Split(version, "."), strings.Split(strings.TrimPrefix(current, "v"), ".")
	for i := range min(len(own), len(other)) {
		a, _ := strconv.Atoi(own[i])
		b, err := strconv.Atoi(other[i])
		if err != nil || a != b {
			return err == nil && a < b
		}
	}
	return false
}
