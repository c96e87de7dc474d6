package history

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// Tracked is a file that git tracks.
type Tracked struct {
	Path string
	Kind Kind
	ID   ID
	// Sparse is set when a sparse checkout leaves the file off the disk.
	Sparse       bool
	IsExecutable bool
}

// Tracked lists the index. Where go-git cannot read its format, it lists the checked-out commit instead.
func (r *Repo) Tracked() ([]Tracked, error) {
	if entries, err := r.readIndex(filepath.Join(r.gitDir, "index")); err == nil {
		return r.filesOf(entries)
	}
	head, err := r.Head()
	if err != nil {
		return nil, err
	}
	_, err = os.Stat(filepath.Join(r.gitDir, "info", "sparse-checkout"))
	return r.appendTree(nil, ".", head.Tree, err == nil)
}

func kindOfMode(mode uint32) Kind {
	switch mode {
	case 0o120000:
		return Symlink
	case 0o160000:
		return Submodule
	}
	return File
}

func (r *Repo) appendTree(files []Tracked, dir string, id ID, sparse bool) ([]Tracked, error) {
	entries, err := r.Tree(id)
	for _, e := range entries {
		if e.Kind != Dir {
			files = append(files, Tracked{Path: path.Join(dir, e.Name), Kind: e.Kind, ID: e.ID, Sparse: sparse, IsExecutable: e.IsExecutable})
		} else if files, err = r.appendTree(files, path.Join(dir, e.Name), e.ID, sparse); err != nil {
			break
		}
	}
	return files, err
}

// Excludes returns the ignore patterns that stand outside the work tree: the user's, then the clone's.
func (r *Repo) Excludes() []byte {
	home, _ := os.UserHomeDir() // without one, the files below are simply not found
	configDir := os.Getenv("XDG_CONFIG_HOME")
	if configDir == "" {
		configDir = filepath.Join(home, ".config")
	}
	users := filepath.Join(configDir, "git", "ignore")
	for _, name := range []string{filepath.Join(configDir, "git", "config"), filepath.Join(home, ".gitconfig")} {
		text := readRegular(name)
		settings := config.New()
		if config.NewDecoder(bytes.NewReader(text)).Decode(settings) != nil {
			continue
		}
		if value := settings.Section("core").Option("excludesfile"); strings.HasPrefix(value, "~/") {
			users = filepath.Join(home, value[2:])
		} else if value != "" {
			users = value
		}
	}
	first := readRegular(users)
	second := readRegular(filepath.Join(r.commonDir, "info", "exclude"))
	return bytes.Join([][]byte{first, second}, []byte{'\n'})
}
