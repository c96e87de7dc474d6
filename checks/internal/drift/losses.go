package drift

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/facts/targets"
	"github.com/dreamcheck/dreamcheck/internal/text/filetype"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// lostFrom returns the version of a build file after which the command stopped working in a folder, or nil.
func (c command) lostFrom(dir string) *workspace.Version {
	var latest *workspace.Version
	files := buildHistories(c.from.Snapshot())[c.Kind]
	if c.Kind == filetype.PackageJSON && c.Filter == "" {
		files = packagesAbove(c.from.Snapshot(), dir)
	}
	for _, file := range files {
		if !c.mayRead(file.path, dir) {
			continue
		}
		v := file.lastWith(c.Name.Text)
		if _, name, hasNamespace := strings.Cut(c.Name.Text, ":"); v == nil && hasNamespace && c.Kind == filetype.Taskfile {
			v = file.lastWith(name)
		}
		if v != nil && (latest == nil || v.Step.Age < latest.Step.Age) {
			if before := v.Step.Before(); c.selects(before.Root().Lookup(v.Path)) || c.Filter == "" && c.ask(before, dir) == targets.Defined {
				latest = v
			}
		}
	}
	return latest
}

// packagesAbove returns the histories of the package.json files in a folder and above it, by path.
func packagesAbove(s *workspace.Snapshot, dir string) (found []*buildHistory) {
	for ; ; dir = path.Dir(dir) {
		if found = append(found, packagesByFolder(s)[dir]...); dir == path.Dir(dir) {
			return slices.SortedFunc(slices.Values(found), func(a, b *buildHistory) int { return strings.Compare(a.path, b.path) })
		}
	}
}

var packagesByFolder = workspace.Fact(func(s *workspace.Snapshot) map[string][]*buildHistory {
	byFolder := map[string][]*buildHistory{}
	for _, h := range buildHistories(s)[filetype.PackageJSON] {
		byFolder[path.Dir(h.path)] = append(byFolder[path.Dir(h.path)], h)
	}
	return byFolder
})

// mayRead reports whether the tool may come to read a file: one in the folder or above, or a part to include.
func (c command) mayRead(name, dir string) bool {
	return c.Filter != "" || isWithin(dir, path.Dir(name)) || c.Kind != filetype.PackageJSON && path.Base(name) != "Makefile"
}

// buildHistory is what stood at the path of a build file.
type buildHistory struct {
	path     string
	now      *workspace.File
	versions []workspace.Version

	mu    sync.Mutex
	texts []targets.Version // as far as they were needed
	lost  map[string]*workspace.Version
}

// lastWith returns the latest version that defines a target, or nil if none does or the file still does.
func (h *buildHistory) lastWith(target string) *workspace.Version {
	h.mu.Lock()
	defer h.mu.Unlock()
	if v, known := h.lost[target]; known || h.now.IsRegular() && targets.Defines(h.now, target) {
		return v
	}
	h.lost[target] = nil
	for i, v := range h.versions {
		if i == len(h.texts) {
			text, _ := v.Text() // what the clone lacks proves nothing
			h.texts = append(h.texts, targets.Version{FileName: path.Base(h.path), Text: text})
		}
		if h.texts[i].Defines(target) {
			h.lost[target] = &h.versions[i]
			break
		}
	}
	return h.lost[target]
}

var buildHistories = workspace.Fact(func(s *workspace.Snapshot) map[filetype.Build][]*buildHistory {
	var names []string
	for t := s.Timeline(); t != nil; t = t.Earlier {
		for name := range t.Own() {
			if filetype.BuildOf(path.Base(name)) != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	all := map[filetype.Build][]*buildHistory{}
	for _, name := range slices.Compact(names) {
		kind := filetype.BuildOf(path.Base(name))
		all[kind] = append(all[kind], &buildHistory{path: name, now: s.Root().Lookup(name), versions: s.Timeline().Versions(name), lost: map[string]*workspace.Version{}})
	}
	return all
})
