// Package pack reads objects from git's pack files, from many goroutines at once. It is a shortcut past go-git, which
// reads one object at a time and loads each index whole. What it cannot read, the caller asks of go-git.
package pack

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// ID is an object's SHA-1.
type ID = [20]byte

// Object is a commit, tree, blob or tag. Its data is shared, and must not be changed.
type Object struct {
	// Type is git's number for it: 1 to 4, in that order.
	Type uint8
	Data []byte
}

// Store is the packs of some object folders.
type Store struct {
	packs []*packFile
	cache cache
}

// Open lists the packs. It opens each when it is first asked for an object.
func Open(objectFolders []string) *Store {
	s := &Store{}
	for _, folder := range objectFolders {
		entries, _ := os.ReadDir(filepath.Join(folder, "pack")) // a new repository has no packs
		for _, entry := range entries {
			if stem, ok := strings.CutSuffix(entry.Name(), ".idx"); ok && entry.Type().IsRegular() {
				s.packs = append(s.packs, &packFile{stem: filepath.Join(folder, "pack", stem), cache: &s.cache})
			}
		}
	}
	return s
}

// Read returns an object, unless it is in no pack, is very large, or is damaged.
func (s *Store) Read(id ID) (Object, bool) {
	for _, p := range s.packs {
		if offset, ok := p.find(id); ok {
			object, err := p.object(offset)
			return object, err == nil
		}
	}
	return Object{}, false
}

// Size returns an object's length without building it.
func (s *Store) Size(id ID) (int64, bool) {
	for _, p := range s.packs {
		if offset, ok := p.find(id); ok {
			size, err := p.size(offset)
			return size, err == nil
		}
	}
	return 0, false
}

// Close releases the files. It must not run beside a read.
func (s *Store) Close() error {
	var err error
	for _, p := range s.packs {
		for _, file := range []*os.File{p.index, p.data} {
			if file != nil {
				err = errors.Join(err, file.Close())
			}
		}
	}
	return err
}
