package history

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/go-git/go-git/v5/plumbing/format/index"
)

// Staged lists what the next commit would hold. A hook of git commit is told of a temporary index, by a path from the
// work tree's root. Without one it is the usual index.
func (r *Repo) Staged(indexFile string) ([]Tracked, error) {
	if indexFile != "" && !filepath.IsAbs(indexFile) {
		indexFile = filepath.Join(r.Root, indexFile)
	}
	entries, err := r.readIndex(cmp.Or(indexFile, filepath.Join(r.gitDir, "index")))
	if errors.Is(err, fs.ErrNotExist) && indexFile == "" {
		return nil, nil // nothing was ever added
	}
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(entries, func(e *index.Entry) bool { return e.Stage != 0 }); i >= 0 {
		return nil, fmt.Errorf("%s has an unresolved conflict", entries[i].Name)
	}
	return r.filesOf(slices.DeleteFunc(entries, func(e *index.Entry) bool { return e.IntentToAdd }))
}

func (r *Repo) readIndex(name string) ([]*index.Entry, error) {
	if r.hasSetting("objectformat=sha256") {
		return nil, errSHA256
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var idx index.Index
	err = index.NewDecoder(bytes.NewReader(data)).Decode(&idx)
	// go-git has read the entries before it meets the mark of a sparse index, or the zeroes that index.skipHash writes.
	switch shared, _ := filepath.Glob(filepath.Join(r.gitDir, "sharedindex.*")); {
	case errors.Is(err, index.ErrUnknownExtension) && shared != nil:
		return nil, errors.New("it is a split index, which dreamcheck cannot read; run git update-index --no-split-index")
	case errors.Is(err, index.ErrUnknownExtension), errors.Is(err, index.ErrInvalidChecksum) && bytes.HasSuffix(data, make([]byte, idLength)):
		return idx.Entries, nil
	}
	return idx.Entries, err
}

// filesOf opens the folders that a sparse index keeps as one entry.
func (r *Repo) filesOf(entries []*index.Entry) (files []Tracked, err error) {
	for _, e := range entries {
		if e.Mode != filemode.Dir {
			files = append(files, Tracked{Path: e.Name, Kind: kindOfMode(uint32(e.Mode)), ID: e.Hash, Sparse: e.SkipWorktree, IsExecutable: e.Mode == filemode.Executable})
		} else if files, err = r.appendTree(files, path.Clean(e.Name), e.Hash, true); err != nil {
			break
		}
	}
	return files, err
}
