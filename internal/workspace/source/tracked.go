package source

import (
	"os"
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// trackedFiles is the index, keyed by paths with composed accents: macOS hands out either form.
type trackedFiles struct {
	files  map[string]*history.Tracked
	dirs   map[string]bool
	sparse map[string][]Item // by folder: what need not be on the disk
}

func loadTracked(repo *history.Repo) *trackedFiles {
	if repo == nil {
		return &trackedFiles{}
	}
	list, _ := repo.Tracked() // with neither index nor commit, nothing is tracked
	t := &trackedFiles{files: make(map[string]*history.Tracked, len(list)), dirs: map[string]bool{}, sparse: map[string][]Item{}}
	sparseDirs := map[string]bool{".": true}
	for i, file := range list {
		name := textfile.Composed(file.Path)
		t.files[name] = &list[i]
		for dir := path.Dir(name); !t.dirs[dir]; dir = path.Dir(dir) {
			t.dirs[dir] = true
		}
		for item := (Item{file.Path, file.Kind, file.ID, file.IsExecutable}); file.Sparse || file.Kind == history.Submodule; {
			dir := path.Dir(item.Path)
			t.sparse[dir] = append(t.sparse[dir], item)
			if sparseDirs[dir] {
				break
			}
			sparseDirs[dir], item = true, Item{Path: dir, Kind: history.Dir}
		}
	}
	return t
}

func (t *trackedFiles) kindOf(name string) (history.Kind, bool) {
	name = textfile.Composed(name)
	if file := t.files[name]; file != nil {
		return file.Kind, true
	}
	return history.Dir, t.dirs[name]
}

func (f *Folder) readSubmodules() map[string]bool {
	paths := map[string]bool{}
	if info, err := os.Lstat(f.OSPath(".gitmodules")); err != nil || !info.Mode().IsRegular() {
		return paths
	}
	text, _ := readFile(f.OSPath(".gitmodules")) // what cannot be read declares none
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "path" {
			paths[strings.Trim(value, " \t\r\n\"")] = true
		}
	}
	return paths
}
