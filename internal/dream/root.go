package dream

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
)

// RootOf returns the folder to check for work in dir, which is absolute: the nearest at or above it that has a configuration, or
// else its repository's root. With neither it is "".
func RootOf(dir string) string {
	has := func(name string) bool { _, err := os.Lstat(filepath.Join(dir, name)); return err == nil }
	for ; !has(".git") && !slices.ContainsFunc(config.FileNames(), has); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}
