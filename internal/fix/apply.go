package fix

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
)

// Apply makes the changes below dir and returns those that it made. A change that fails does not stop the others.
func (p *Plan) Apply(dir string) ([]Change, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	var made []Change
	var faults []error
	for _, c := range p.Changes {
		if err := c.apply(root); err != nil {
			faults = append(faults, err)
		} else {
			made = append(made, c)
		}
	}
	return made, errors.Join(append(faults, root.Close())...)
}

func (c Change) apply(root *os.Root) error {
	name := filepath.FromSlash(c.Path)
	if c.fresh != nil {
		if now, err := root.ReadFile(name); err != nil || !bytes.Equal(now, c.stored) {
			return fmt.Errorf("cannot fix %s: it changed while it was being checked", c.Path)
		}
		if err := atomicfile.WriteBelow(root.Name(), c.Path, c.fresh); err != nil {
			return err
		}
	}
	if c.NewPath == "" {
		return nil
	}
	// Where letter case does not matter, the new name may find the file itself.
	if existing, err := root.Lstat(filepath.FromSlash(c.NewPath)); err == nil {
		if own, err := root.Lstat(name); err != nil || !os.SameFile(own, existing) {
			return fmt.Errorf("cannot rename %s: %s exists", c.Path, c.NewPath)
		}
	}
	return root.Rename(name, filepath.FromSlash(c.NewPath))
}
