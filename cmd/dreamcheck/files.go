package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/ospath"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// subjects returns the folder to read, and for arguments that are not one folder, their paths in it.
func subjects(args []string) (dir string, files []string, err error) {
	if info, _ := os.Stat(folder(args)); len(args) <= 1 && (info == nil || info.IsDir()) { // opening it says what is wrong
		return folder(args), nil, nil
	}
	for _, name := range args {
		if _, err := os.Lstat(name); err != nil {
			return "", nil, fmt.Errorf("cannot check %s: %w", name, source.Cause(err))
		}
		file := filepath.Join(realFolder(filepath.Dir(filepath.Clean(name))), filepath.Base(name))
		for dir = cmp.Or(dir, filepath.Dir(file)); !ospath.Holds(dir, file) && dir != filepath.Dir(dir); {
			dir = filepath.Dir(dir)
		}
		files = append(files, file)
	}
	root := dream.RootOf(dir)
	switch here := realFolder("."); {
	case root != "":
		dir = root
	case ospath.Holds(here, dir):
		dir = here
	case len(files) > 1 && slices.ContainsFunc(files, func(file string) bool { return filepath.Dir(file) != dir }):
		return "", nil, errors.New("the files are not in one repository, nor all below the current folder")
	}
	for i, file := range files {
		files[i], _ = filepath.Rel(dir, file) // it holds them
	}
	return dir, files, nil
}

// realFolder takes one that exists.
func realFolder(dir string) string {
	abs, _ := ospath.Real(dir)
	return abs
}

// placeInRepository returns the current folder's path in the checked repository, or "" if it lies elsewhere.
func placeInRepository(d *dream.Dream) string {
	root, here := d.Dir, realFolder(".")
	if d.Repo != nil {
		root = d.Repo.Root
	}
	if rel, _ := filepath.Rel(root, here); ospath.Holds(root, here) {
		return filepath.ToSlash(rel)
	}
	return ""
}
