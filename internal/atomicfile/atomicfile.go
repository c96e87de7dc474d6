// Package atomicfile replaces files so that a reader sees the old content or the new, never a part.
package atomicfile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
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

// HoldSignals keeps an interrupt or a termination from ending the program until release is called. The context ends when one comes.
func HoldSignals(ctx context.Context) (held context.Context, release func()) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

func write(dir, rel string, data []byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // nothing is written through the handle itself
	held, release := HoldSignals(context.Background())
	defer release()
	file, err := prepare(root, rel, data)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := context.Cause(held); err != nil {
		return err
	}
	return root.Rename(file.temporary, rel)
}

// Pending is a file's new content, written beside it.
type Pending struct {
	root            *os.Root
	name, temporary string
}

// Prepare does all that can fail of replacing a file. The caller holds signals, and calls Discard in any case.
func Prepare(root *os.Root, rel string, data []byte) (*Pending, error) {
	file, err := prepare(root, filepath.FromSlash(rel), data)
	return file, failure(rel, err)
}

// Commit replaces the file.
func (p *Pending) Commit() error { return failure(p.name, p.root.Rename(p.temporary, p.name)) }

// Discard removes the new content, unless it was committed.
func (p *Pending) Discard() { _ = p.root.Remove(p.temporary) }

func prepare(root *os.Root, rel string, data []byte) (*Pending, error) {
	model, err := makeDirs(root, filepath.Dir(rel))
	if err != nil {
		return nil, err
	}
	mode := fs.FileMode(fileMode)
	switch old, err := root.Lstat(rel); {
	case err == nil && old.IsDir():
		return nil, errors.New("it is a folder")
	case err == nil && old.Mode().IsRegular():
		model, mode = old, old.Mode().Perm()
	}
	p := &Pending{root, rel, filepath.Join(filepath.Dir(rel), ".dreamcheck-"+rand.Text())}
	file, err := root.OpenFile(p.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		p.Discard()
		return nil, err
	}
	copyOwner(root, p.temporary, model)
	return p, nil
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
