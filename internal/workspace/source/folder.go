package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/git/gitignore"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Folder is a work tree on disk: tracked files, and untracked ones that git does not ignore.
// Outside git it still honours .gitignore files.
type Folder struct {
	root string
	repo *history.Repo // nil outside git
	// everything lists ignored files too.
	everything bool
	tracked    func() *trackedFiles
	// declaredSubmodules stands in for the index where there is none, or it cannot be read.
	declaredSubmodules func() map[string]bool
	scopes             sync.Map // folder path to its scope, set while its parent is listed
}

// scope is what a folder inherits from the folders above it.
type scope struct {
	rules   *gitignore.Rules
	ignored bool // the folder is listed only for the tracked files in it
}

// NewFolder opens the absolute path root, which is repo's work tree unless repo is nil.
func NewFolder(root string, repo *history.Repo) *Folder {
	f := &Folder{root: root, repo: repo, tracked: sync.OnceValue(func() *trackedFiles { return loadTracked(repo) })}
	f.declaredSubmodules = sync.OnceValue(f.readSubmodules)
	var top scope
	if repo != nil {
		top.rules = top.rules.With(".", repo.Excludes())
	}
	f.scopes.Store(".", top)
	return f
}

// WithIgnored returns the same folder with ignored files listed too.
func (f *Folder) WithIgnored() *Folder {
	return &Folder{root: f.root, repo: f.repo, tracked: f.tracked, declaredSubmodules: f.declaredSubmodules, everything: true}
}

// Root returns the top folder.
func (f *Folder) Root() Item { return Item{Path: ".", Kind: history.Dir} }

// OSPath returns where a path of the repository lies on disk.
func (f *Folder) OSPath(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

// List returns a folder's entries. Pipes, sockets and devices are left out, as git leaves them out.
func (f *Folder) List(dir Item) ([]Item, error) {
	entries, err := os.ReadDir(f.OSPath(dir.Path))
	if errors.Is(err, fs.ErrNotExist) && f.repo != nil {
		err = nil // a sparse checkout may hold the folder only in the index
	}
	items := make([]Item, 0, len(entries))
	for _, e := range entries {
		item := Item{Path: join(dir.Path, e.Name()), Kind: kindOf(e.Type())}
		if item.Kind == history.Dir && f.isSubmodule(item.Path) {
			item.Kind = history.Submodule
		}
		if item.Kind != history.Absent && e.Name() != ".git" {
			items = append(items, item)
		}
	}
	if !f.everything {
		items = f.withoutIgnored(dir, items)
	}
	return f.withSparse(dir, items), Cause(err)
}

func kindOf(mode fs.FileMode) history.Kind {
	switch {
	case mode.IsDir():
		return history.Dir
	case mode.IsRegular():
		return history.File
	case mode&fs.ModeSymlink != 0:
		return history.Symlink
	}
	return history.Absent
}

// isSubmodule also counts a clone that merely lies inside the work tree, which git does not enter either.
func (f *Folder) isSubmodule(dir string) bool {
	if known, ok := f.tracked().kindOf(dir); ok {
		return known == history.Submodule
	}
	if declared := f.declaredSubmodules()[dir]; declared || f.repo == nil {
		return declared
	}
	_, err := os.Lstat(f.OSPath(dir + "/.git"))
	return err == nil
}

func (f *Folder) withoutIgnored(dir Item, items []Item) []Item {
	var here scope
	if inherited, ok := f.scopes.Load(dir.Path); ok {
		here = inherited.(scope)
	}
	ignoreFile := Item{Path: join(dir.Path, ".gitignore"), Kind: history.File}
	if slices.Contains(items, ignoreFile) {
		text, _ := f.Read(ignoreFile) // git too goes on without an ignore file it cannot read
		here.rules = here.rules.With(dir.Path, text)
	}
	return slices.DeleteFunc(items, func(item Item) bool {
		_, tracked := f.tracked().kindOf(item.Path)
		if tracked && item.Kind != history.Dir {
			return false
		}
		ignored := here.ignored || here.rules.Ignores(item.Path, item.Kind == history.Dir)
		if item.Kind == history.Dir {
			f.scopes.Store(item.Path, scope{here.rules, ignored})
		}
		return ignored && !tracked
	})
}

// withSparse adds what a sparse checkout keeps off the disk. Those files are read from the object store.
// A submodule's empty folder may be gone too, as it is from a cache or a copy.
func (f *Folder) withSparse(dir Item, items []Item) []Item {
	sparse := f.tracked().sparse[dir.Path]
	if len(sparse) == 0 {
		return items
	}
	onDisk := make(map[string]bool, len(items))
	for _, item := range items {
		onDisk[item.Path] = true
	}
	for _, item := range sparse {
		if !onDisk[item.Path] {
			items = append(items, item)
		}
	}
	return items
}

// Read returns a file's bytes, or a symlink's target.
func (f *Folder) Read(file Item) ([]byte, error) {
	if !file.ID.IsZero() {
		return tree{objects: f.repo}.Read(file)
	}
	if file.Kind == history.Symlink {
		target, err := os.Readlink(f.OSPath(file.Path))
		return []byte(filepath.ToSlash(target)), Cause(err)
	}
	data, err := readFile(f.OSPath(file.Path))
	return data, Cause(err)
}

func readFile(name string) ([]byte, error) {
	// The flag spares four system calls, and no pipe that has taken the file's place can stall the run.
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxFileSize {
		return nil, ErrTooLarge
	}
	data := make([]byte, info.Size())
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // the file shrank while it was read
	}
	return data[:n], err
}

// Identify hashes the file. Its size and time are not trusted to show a change.
func (f *Folder) Identify(file Item) history.ID {
	if !file.ID.IsZero() {
		return file.ID
	}
	if known := f.tracked().files[textfile.Composed(file.Path)]; known != nil && file.Kind == history.Submodule {
		return known.ID
	}
	data, err := f.Read(file)
	if errors.Is(err, ErrTooLarge) {
		return history.FileID(f.OSPath(file.Path))
	}
	if err != nil {
		return history.ID{}
	}
	return f.IdentifyContent(file, data)
}

// IdentifyContent is Identify for a file that has been read.
func (f *Folder) IdentifyContent(file Item, data []byte) history.ID {
	id := history.BlobID(data)
	// With autocrlf the work tree has CRLF where the repository has LF.
	known := f.tracked().files[textfile.Composed(file.Path)]
	if known != nil && id != known.ID && history.BlobID(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == known.ID {
		return known.ID
	}
	return id
}

// Tracks reports whether git tracks a file, or a file in a folder.
func (f *Folder) Tracks(name string) bool {
	_, tracked := f.tracked().kindOf(name)
	return tracked
}

// Modified returns a file's time on disk, or the zero time.
func (f *Folder) Modified(name string) time.Time {
	info, err := os.Lstat(f.OSPath(name))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime().UTC()
}

// Cause strips the absolute path from an error, so that reports do not depend on where the checkout lies.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// IsExecutable reports whether git marks a file so, or will when it is added.
func (f *Folder) IsExecutable(name string) bool {
	if known := f.tracked().files[textfile.Composed(name)]; known != nil && known.IsExecutable {
		return true
	}
	info, err := os.Lstat(f.OSPath(name))
	return err == nil && info.Mode()&0o100 != 0
}
