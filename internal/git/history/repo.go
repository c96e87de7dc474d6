// Package history reads a git repository: its commits, their trees, and when each path last changed.
//
// It uses go-git's storage layer directly. The higher-level PlainOpen rejects ordinary configuration,
// such as sparse checkouts and negative refspecs.
package history

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"github.com/dreamcheck/dreamcheck/internal/git/pack"
)

// ErrMissing marks an object that the clone does not hold.
var ErrMissing = errors.New("not in this clone")

// ErrNoCommits is the history of a repository that has only been initialised.
var ErrNoCommits = errors.New("the repository has no commits")

var errSHA256 = errors.New("the repository uses SHA-256 object names, which dreamcheck cannot read")

// Repo is an open repository. It is safe for concurrent use, and never writes.
type Repo struct {
	// Root is the absolute path of the work tree.
	Root string

	gitDir, commonDir string
	shallow           map[ID]bool
	remembered        remembered
	packs             *pack.Store
	fetched           map[ID]plumbing.EncodedObject

	mu      sync.Mutex // go-git's storage is not safe for concurrent use
	storage *filesystem.Storage
	stores  []*filesystem.Storage // storage and its alternates, the last useful one first
	commits map[ID]*Commit
}

// Find opens the repository whose work tree holds the absolute path dir. It returns nil outside git.
func Find(dir string) *Repo {
	for {
		if gitDir := gitDirOf(dir); gitDir != "" {
			return open(dir, gitDir)
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil
		}
		dir = parent
	}
}

func gitDirOf(root string) string {
	gitDir := filepath.Join(root, ".git")
	info, err := os.Stat(gitDir)
	if err != nil {
		return ""
	}
	if info.Mode().IsRegular() { // a linked work tree or a submodule
		return pointer(root, gitDir, "gitdir:")
	}
	if _, err := os.Stat(filepath.Join(gitDir, "HEAD")); err != nil {
		return ""
	}
	return gitDir
}

// pointer reads a file that names another folder, relative to base.
func pointer(base, file, label string) string {
	text, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(string(text), label)
	if err != nil || !ok {
		return ""
	}
	if target = strings.TrimSpace(target); filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(base, target)
}

func open(root, gitDir string) *Repo {
	r := &Repo{Root: root, gitDir: gitDir, commonDir: gitDir, shallow: map[ID]bool{}, commits: map[ID]*Commit{}}
	r.remembered.changes = map[[2]ID][]change{}
	files := osfs.New(gitDir)
	if common := pointer(gitDir, filepath.Join(gitDir, "commondir"), ""); common != "" {
		r.commonDir = common
		files = dotgit.NewRepositoryFilesystem(files, osfs.New(common))
	}
	r.openStores(files)
	// An unreadable list shows later, as a parent commit that is missing.
	if isRegular(filepath.Join(r.commonDir, "shallow")) {
		boundary, _ := r.storage.Shallow()
		for _, id := range boundary {
			r.shallow[id] = true
		}
	}
	return r
}

// Close releases the pack files.
func (r *Repo) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.packs.Close()
	for _, store := range r.stores {
		err = errors.Join(err, store.Close())
	}
	return err
}

// Shallow reports whether the clone lacks older commits.
func (r *Repo) Shallow() bool { return len(r.shallow) > 0 }

// Partial reports whether the clone was made with a filter, so that it may lack the files of other commits.
func (r *Repo) Partial() bool { return r.hasSetting("promisor=true") }

// hasSetting searches the text, since go-git's parser rejects ordinary configuration.
func (r *Repo) hasSetting(setting string) bool {
	config := readRegular(filepath.Join(r.commonDir, "config")) // absent settings are the defaults
	return bytes.Contains(bytes.ToLower(bytes.Join(bytes.Fields(config), nil)), []byte(setting))
}

// Head returns the checked-out commit, or an error that says why the history cannot be read.
func (r *Repo) Head() (*Commit, error) {
	switch {
	case r.hasSetting("objectformat=sha256"):
		return nil, errSHA256
	case r.hasSetting("refstorage=reftable"):
		return nil, errors.New("the repository keeps its refs in a reftable, which dreamcheck cannot read")
	}
	if _, err := os.Stat(r.gitDir); err != nil {
		return nil, errors.New("the git directory that .git points to is not there")
	}
	id, ok := r.ref("HEAD")
	if !ok {
		return nil, ErrNoCommits
	}
	return r.Commit(id)
}

// readRegular returns nothing for a file that is absent, or that would block as a named pipe does.
func readRegular(name string) []byte {
	if !isRegular(name) {
		return nil
	}
	data, _ := os.ReadFile(name) // to git's optional files, unreadable is as good as absent
	return data
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
