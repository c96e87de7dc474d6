//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives name the owner of model. A container action runs as root, and files left to root
// would keep the runner from cleaning its workspace.
func copyOwner(root *os.Root, name string, model fs.FileInfo) {
	if owner, ok := model.Sys().(*syscall.Stat_t); ok && os.Geteuid() == 0 {
		_ = root.Lchown(name, int(owner.Uid), int(owner.Gid)) // some mounts have no owners
	}
}
