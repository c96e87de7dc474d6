// Package atomicfile replaces files so that a reader sees the old content or the new, never a part.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	fileMode = 0o644
	dirMode  = 0o755
)

// Write replaces the file at a path that the user chose, creating its folders.
// A device or pipe, such as /dev/stdout, is written to directly.
func Write(name string, data []byte) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return failure(name, os.WriteFile(name, data, fileMode))
	}
	dir := filepath.Dir(name)
	for {
		if _, err := os.Lstat(dir); err == nil || dir == filepath.Dir(dir) {
			break
		}
		dir = filepath.Dir(dir)
	}
	rel, err := filepath.Rel(dir, name)
	if err == nil {
		err = write(dir, rel, data)
	}
	return failure(name, err)
}

// WriteBelow is Write for a path inside dir. No symlink leads it out of dir.
func WriteBelow(dir, rel string, data []byte) error {
	return failure(rel, write(dir, filepath.FromSlash(rel), data))
}

func write(dir, rel string, data []byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing is written through the handle itself
	model, err := makeDirs(root, filepath.Dir(rel))
	if err != nil {
		return err
	}
	mode := fs.FileMode(fileMode)
	switch old, err := root.Lstat(rel); {
	case err == nil && old.IsDir():
		return errors.New("it is a folder")
	case err == nil && old.Mode().IsRegular():
		model, mode = old, old.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(rel), ".dreamcheck-"+rand.Text())
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err == nil {
		copyOwner(root, temporary, model)
		err = root.Rename(temporary, rel)
	}
	if err != nil {
		_ = root.Remove(temporary) // the first error is the one to report
	}
	return err
}

// makeDirs creates a folder and those above it, each owned like its parent, and returns its description.
func makeDirs(root *os.Root, dir string) (fs.FileInfo, error) {
	info, err := root.Stat(dir)
	if !errors.Is(err, fs.ErrNotExist) || dir == "." {
		return info, err
	}
	parent, err := makeDirs(root, filepath.Dir(dir))
	if err != nil {
		return nil, err
	}
	if err := root.Mkdir(dir, dirMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	copyOwner(root, dir, parent)
	return parent, nil
}

func failure(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}
