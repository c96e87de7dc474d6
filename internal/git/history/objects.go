package history

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/memfs"
	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"github.com/dreamcheck/dreamcheck/internal/git/pack"
)

// objectCacheSize bounds go-git's cache of delta bases. A larger one is no faster.
const objectCacheSize = 8 * cache.MiByte

// openStores opens the repository's objects and those that it borrows. go-git is kept from following
// alternates itself: it goes only one level deep, and reads their pack indexes again for every object.
func (r *Repo) openStores(own billy.Filesystem) {
	objects := cache.NewObjectLRU(objectCacheSize)
	add := func(files billy.Filesystem) {
		r.stores = append(r.stores, filesystem.NewStorageWithOptions(files, objects, filesystem.Options{
			KeepDescriptors: true, ExclusiveAccess: true, AlternatesFS: memfs.New(),
		}))
	}
	add(own)
	r.storage = r.stores[0]
	folders := []string{filepath.Join(r.commonDir, "objects")}
	for i := 0; i < len(folders); i++ {
		list := readRegular(filepath.Join(folders[i], "info", "alternates")) // most repositories borrow nothing
		for line := range strings.Lines(string(list)) {
			folder := strings.TrimSpace(line)
			if !filepath.IsAbs(folder) {
				folder = filepath.Join(folders[i], folder)
			}
			if folder, err := filepath.EvalSymlinks(folder); err == nil && !slices.Contains(folders, folder) {
				folders = append(folders, folder)
				add(osfs.New(filepath.Dir(folder)))
			}
		}
	}
	r.packs = pack.Open(folders)
}

// fromStores asks each store until one has the object. The caller holds the lock.
func fromStores[T any](r *Repo, ask func(*filesystem.Storage) (T, error)) (value T, err error) {
	for i, store := range r.stores {
		if value, err = ask(store); !errors.Is(err, plumbing.ErrObjectNotFound) {
			r.stores[0], r.stores[i] = store, r.stores[0]
			break
		}
	}
	return value, err
}

// Blob returns a file's content, which must not be changed.
func (r *Repo) Blob(id ID) ([]byte, error) {
	_, data, err := r.object(id)
	return data, err
}

// Size returns an object's length without reading it.
func (r *Repo) Size(id ID) (int64, error) {
	if size, ok := r.packs.Size(id); ok {
		return size, nil
	}
	if object := r.fetched[id]; object != nil {
		return object.Size(), nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return fromStores(r, func(store *filesystem.Storage) (int64, error) { return store.EncodedObjectSize(id) })
}

func (r *Repo) object(id ID) (plumbing.ObjectType, []byte, error) {
	if object, ok := r.packs.Read(id); ok {
		return plumbing.ObjectType(object.Type), object.Data, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	object, err := fromStores(r, func(store *filesystem.Storage) (plumbing.EncodedObject, error) {
		if object := r.fetched[id]; object != nil {
			return object, nil
		}
		return store.EncodedObject(plumbing.AnyObject, id)
	})
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		err = ErrMissing
	}
	if err != nil {
		return 0, nil, fmt.Errorf("git object %s: %w", Short(id), err)
	}
	reader, err := object.Reader()
	if err != nil {
		return 0, nil, fmt.Errorf("git object %s: %w", Short(id), err)
	}
	data := make([]byte, object.Size())
	_, err = io.ReadFull(reader, data)
	if err = errors.Join(err, reader.Close()); err != nil {
		return 0, nil, fmt.Errorf("git object %s: %w", Short(id), err)
	}
	return object.Type(), data, nil
}
