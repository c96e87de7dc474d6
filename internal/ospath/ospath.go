// Package ospath compares paths on disk.
package ospath

import "path/filepath"

// Real returns the absolute path of something that exists, without symlinks.
func Real(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

// Holds reports whether a path is a folder or lies below it, by their spelling alone.
func Holds(dir, name string) bool {
	rel, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rel)
}
