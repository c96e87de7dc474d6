//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing where files inherit their access rights from the folder.
func copyOwner(*os.Root, string, fs.FileInfo) {}
