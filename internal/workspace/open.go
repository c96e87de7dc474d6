package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/ospath"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// Checkout is a folder on disk, and the repository around it.
type Checkout struct {
	// Snapshot is the folder as it is now.
	Snapshot *Snapshot
	// Dir is the folder's absolute path.
	Dir string
	// Repo is nil outside git.
	Repo *history.Repo
	// Head is the checked-out commit. It is nil where there is no history to read.
	Head *history.Commit
}

// Open takes a snapshot of a folder. A folder that its repository ignores counts as outside git.
func Open(dir string, outside Outside) (*Checkout, error) {
	abs, err := resolveDir(dir)
	if err != nil {
		return nil, err
	}
	c := &Checkout{Dir: abs, Repo: history.Find(abs)}
	root, prefix := abs, "."
	if c.Repo != nil {
		rel, err := filepath.Rel(c.Repo.Root, abs)
		if err != nil {
			return nil, fmt.Errorf("cannot check %s: %w", dir, err)
		}
		root, prefix = c.Repo.Root, filepath.ToSlash(rel)
	}
	folder := source.NewFolder(root, c.Repo)
	c.Snapshot = newSnapshot(folder, prefix)
	if !c.Snapshot.Dir().IsDir() {
		if err := c.Close(); err != nil {
			return nil, err
		}
		c.Repo, folder = nil, source.NewFolder(abs, nil)
		c.Snapshot = newSnapshot(folder, ".")
	}
	s := c.Snapshot
	s.past = newPast(s, c.Repo, nil, folder)
	if c.Repo != nil {
		c.Head, s.past.unreadable = c.Repo.Head()
		s.past.head = c.Head
		if remotes := c.Repo.Remotes(); remotes != nil && !slices.ContainsFunc(remotes, func(name string) bool { return slices.Contains(outside.Home.Repositories, name) }) {
			outside.Home = Home{Repositories: remotes}
		}
		outside.Home = outside.Home.Or(Home{DefaultBranch: c.Repo.DefaultBranch()})
	}
	s.outside, s.past.workTree = outside, s
	s.local = sync.OnceValue(func() *Snapshot { return s.withLocal(folder.WithIgnored()) })
	return c, nil
}

// UseIndex makes the snapshot that of the staged files. indexFile is the value of GIT_INDEX_FILE.
func (c *Checkout) UseIndex(indexFile string) error {
	if c.Repo == nil {
		return errors.New("there is no index to check, since the folder is not in a git repository")
	}
	files, err := c.Repo.Staged(indexFile)
	if err != nil {
		return fmt.Errorf("cannot read git's index: %w", source.Cause(err))
	}
	index := source.Index(c.Repo, files)
	c.Snapshot = c.Snapshot.uncommitted(index, withIgnored{index, c.Snapshot})
	return nil
}

// WithEdits returns the folder as it would be after some edits. It shares the documents that they leave alone.
func (s *Snapshot) WithEdits(edits source.Edits) *Snapshot {
	edited := s.uncommitted(source.Overlay(s.source, edits), source.Overlay(s.Local().source, edits))
	edited.twin, edited.edits = s, edits
	return edited
}

// uncommitted returns another state of the work that follows the head commit.
func (s *Snapshot) uncommitted(src, local source.Source) *Snapshot {
	other := newSnapshot(src, s.prefix)
	other.outside, other.past, other.declared = s.outside, s.past.of(other), s.declared
	other.local = sync.OnceValue(func() *Snapshot { return other.withLocal(local) })
	return other
}

// PathFrom returns the way from another folder to this one, or "" if there is none.
func (c *Checkout) PathFrom(dir string) string {
	abs, _ := resolveDir(dir) // opening it says what is wrong
	rel, _ := filepath.Rel(abs, c.Dir)
	return filepath.ToSlash(rel)
}

func resolveDir(dir string) (string, error) {
	abs, err := ospath.Real(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot check %s: there is no such folder", dir)
	}
	if err != nil {
		return "", fmt.Errorf("cannot check %s: %w", dir, err)
	}
	if info, err := os.Stat(abs); err == nil && !info.IsDir() {
		return "", fmt.Errorf("cannot check %s: it is a file, not a folder", dir)
	}
	if _, err := os.ReadDir(abs); err != nil {
		return "", fmt.Errorf("cannot check %s: %w", dir, errors.Unwrap(err))
	}
	return abs, nil
}

// Close releases the repository. It accepts a nil checkout.
func (c *Checkout) Close() error {
	if c == nil || c.Repo == nil {
		return nil
	}
	return c.Repo.Close()
}
