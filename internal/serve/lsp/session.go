package lsp

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/uri"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

type buffer struct {
	text    []byte
	version int32
}

// session is the folder on disk, and the files that the editor holds.
type session struct {
	opening dream.Options
	// changed has a value while the diagnostics are out of date.
	changed chan struct{}

	mu      sync.Mutex // guards the next three
	buffers map[uri.URI]*buffer
	isStale bool
	cancel  context.CancelFunc // of the check under way

	using sync.Mutex // guards the rest
	disk  *dream.Dream
	// watched are the paths whose sizes and times make stamp.
	watched []string
	stamp   uint64
}

func newSession(options dream.Options) *session {
	return &session{opening: options, changed: make(chan struct{}, 1), buffers: map[uri.URI]*buffer{}, isStale: true, cancel: func() {}}
}

func (s *session) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.cancel()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// setBuffer takes nil for a file that was closed.
func (s *session) setBuffer(name uri.URI, b *buffer) {
	s.change(func() {
		if s.buffers[name] = b; b == nil {
			delete(s.buffers, name)
		}
	})
}

func (s *session) diskChanged() { s.change(func() { s.isStale = true }) }

// view is the folder as the editor shows it.
type view struct {
	*dream.Dream
	buffers map[uri.URI]*buffer
	// open has the paths of those buffers that are files of the folder.
	open map[uri.URI]string
}

// look gives use the present state, narrowed to the open files.
func (s *session) look(use func(view) error) error {
	s.using.Lock()
	defer s.using.Unlock()
	s.mu.Lock()
	v, isStale := view{buffers: maps.Clone(s.buffers), open: map[uri.URI]string{}}, s.isStale
	s.isStale = false
	s.mu.Unlock()
	if isStale || s.disk == nil {
		if err := s.reopen(); err != nil {
			return err
		}
	}
	v.Dream = s.disk
	edits, files := source.Edits{}, []string{}
	for name, b := range v.buffers {
		rel := v.pathOf(name)
		f := v.Snapshot.Lookup(rel)
		isNew := f == nil && v.Snapshot.Lookup(path.Dir(rel)).IsDir() && !v.Snapshot.Ignored(rel)
		if f.IsRegular() {
			rel = f.Path // behind a symlink
		}
		if rel == "" || !filepath.IsLocal(rel) || !isNew && !f.IsRegular() {
			continue
		}
		if v.open[name], files = rel, append(files, rel); isNew || !bytes.Equal(b.text, f.Text()) {
			edits[v.Snapshot.RepoPath(rel)] = b.text
		}
	}
	v.Dream = s.disk.With(edits, files)
	return use(v)
}

func (s *session) reopen() (err error) {
	s.close()
	if s.disk, err = dream.Open(s.opening); err != nil {
		s.watched = []string{s.opening.Dir, s.opening.ConfigPath}
		for _, name := range config.FileNames() {
			s.watched = append(s.watched, filepath.Join(s.opening.Dir, name))
		}
	} else {
		s.watched = append(watchedIn(s.disk), s.opening.ConfigPath)
	}
	s.stamp = stampOf(s.watched)
	return err
}

func (s *session) close() {
	if s.disk != nil {
		_ = s.disk.Close() // it was only read
		s.disk = nil
	}
}

// maxWatched bounds the work of each look at the disk. Past it, an edit to source code is seen at the next save.
const maxWatched = 20_000

func watchedIn(d *dream.Dream) (names []string) {
	files := d.Snapshot.Files()
	if len(files) > maxWatched {
		files = slices.Concat(d.Snapshot.Documents(), d.Snapshot.Dir().Children())
	}
	for _, f := range slices.Concat(d.Snapshot.Dirs(), files) {
		names = append(names, filepath.Join(d.Dir, filepath.FromSlash(f.Path)))
	}
	return names
}

func stampOf(names []string) uint64 {
	sum := fnv.New64()
	for _, name := range names {
		if info, err := os.Lstat(name); err == nil {
			sum.Write(fmt.Appendln(nil, name, info.Size(), info.ModTime().UnixNano()))
		}
	}
	return sum.Sum64()
}

// pollDisk is needed since many editors do not say what other programs change.
func (s *session) pollDisk() {
	s.using.Lock()
	defer s.using.Unlock()
	if s.watched != nil && stampOf(s.watched) != s.stamp {
		s.diskChanged()
	}
}

// pathOf returns a file's path from the checked folder, or "" if it lies elsewhere. Its folder need not exist.
func (v view) pathOf(name uri.URI) string {
	if !name.IsFile() {
		return ""
	}
	dir, rest := filepath.Dir(name.FsPath()), filepath.Base(name.FsPath())
	for ; dir != filepath.Dir(dir); dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved
			break
		}
	}
	if rel, err := filepath.Rel(v.Dir, filepath.Join(dir, rest)); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return ""
}

// file is nil for one that the folder does not have.
func (v view) file(name uri.URI) *workspace.File {
	if rel := v.pathOf(name); rel != "" {
		return v.Snapshot.Lookup(rel)
	}
	return nil
}

// uriOf spells an open file as the editor does.
func (v view) uriOf(f *workspace.File) uri.URI {
	for _, name := range slices.Sorted(maps.Keys(v.open)) {
		if v.open[name] == f.Path {
			return name
		}
	}
	return uri.File(filepath.Join(v.Dir, filepath.FromSlash(f.Path)))
}
