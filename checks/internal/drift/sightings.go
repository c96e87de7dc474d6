package drift

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// sighting is the latest version of a source file that declares a word.
type sighting struct {
	workspace.Version
	isFound bool
	// mayBeHidden is set where the clone lacks versions.
	mayBeHidden bool
}

// sightings remembers what a timeline was asked, since a head and its base ask much the same.
type sightings struct {
	mu    sync.Mutex
	known map[string]sighting
}

var sightingsOf = workspace.TimelineFact(func(*workspace.Timeline) *sightings { return &sightings{known: map[string]sighting{}} })

// lastSeen searches a timeline's own steps. For a word that the source has lost, that is the step which took it.
func lastSeen(t *workspace.Timeline, words []string) map[string]sighting {
	seen := sightingsOf(t)
	seen.mu.Lock()
	defer seen.mu.Unlock()
	if fresh := slices.DeleteFunc(slices.Clone(words), func(word string) bool { _, ok := seen.known[word]; return ok }); len(fresh) > 0 {
		seen.search(t, fresh)
	}
	return maps.Clone(seen.known)
}

func (seen *sightings) search(t *workspace.Timeline, words []string) {
	type result struct {
		found map[string]workspace.Version
		err   error
	}
	var files [][]workspace.Version
	for name, versions := range t.Own() {
		if isProgram(name) {
			files = append(files, versions)
		}
	}
	slices.SortFunc(files, func(a, b []workspace.Version) int { return strings.Compare(a[0].Path, b[0].Path) })
	set, lacksSome := newWordSet(words), false
	for _, r := range parallel.Map(files, func(versions []workspace.Version) result {
		r := result{found: map[string]workspace.Version{}}
		var newer []byte
		for _, v := range versions {
			text, err := v.Text()
			if r.err = cmp.Or(r.err, err); isGenerated(v.Path, text) {
				break
			}
			changed := changedLines(text, newer)
			set.find(changed, func(word string, offset int) {
				if _, known := r.found[word]; !known && declares(changed, offset, word) {
					r.found[word] = v
				}
			})
			newer = text
		}
		return r
	}) {
		lacksSome = lacksSome || r.err != nil
		for word, v := range r.found {
			if other := seen.known[word]; !other.isFound || v.Step.Age < other.Step.Age {
				seen.known[word] = sighting{Version: v, isFound: true}
			}
		}
	}
	for _, word := range words {
		last := seen.known[word]
		last.mayBeHidden = lacksSome
		seen.known[word] = last
	}
}

// changedLines leaves out the lines that a text starts and ends with in common with another.
func changedLines(text, other []byte) []byte {
	const block = 128
	start, end := 0, len(text)
	for start+block <= min(len(text), len(other)) && bytes.Equal(text[start:start+block], other[start:start+block]) {
		start += block
	}
	for shift := len(other) - len(text); end-block >= start && end-block+shift >= start && bytes.Equal(text[end-block:end], other[end-block+shift:end+shift]); {
		end -= block
	}
	if i := bytes.IndexByte(text[end:], '\n'); i >= 0 {
		text = text[:end+i]
	}
	return text[bytes.LastIndexByte(text[:start], '\n')+1:]
}

// notProgram is a test, a sample, a bundle or another project's code. What leaves those says nothing of the project's own names.
var notProgram = regexp.MustCompile(`(?i)(?:^|/)(?:\.yarn|_*tests?_*|e2e|testdata|fixtures?|mocks?|examples?|samples?|demos?|docs?|website|templates?|dist|build|third[_-]party)/|(?:^|[/._-])(?:test|spec|min|pb)[._]`)

func isProgram(name string) bool { return filetype.IsCode(name) && !notProgram.MatchString(name) }

// isGenerated knows the notice that Go prescribes, and minified JavaScript as GitHub's Linguist does.
func isGenerated(name string, text []byte) bool {
	const head, longestMeanLine = 2000, 110
	if ext := path.Ext(name); ext == ".js" || ext == ".mjs" || ext == ".cjs" {
		if lines := max(bytes.Count(text, []byte("\n")), bytes.Count(text, []byte("\r"))) + 1; len(text) > longestMeanLine*lines {
			return true
		}
	}
	return bytes.Contains(text[:min(len(text), head)], []byte("// Code generated "))
}
