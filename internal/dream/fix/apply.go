package fix

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
)

// Apply makes the changes below dir, and returns those that it made. All new contents are written beside their files
// first, so if ctx ends by then nothing has changed. A file that cannot be written stops the others only in a plan
// with renames, whose parts depend on each other.
func (p *Plan) Apply(ctx context.Context, dir string) (made []Change, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	pending := map[string]*atomicfile.Pending{}
	defer func() {
		for _, file := range pending {
			file.Discard()
		}
	}()
	hasRenames := slices.ContainsFunc(p.Changes, func(c Change) bool { return c.NewPath != "" })
	var ready []Change
	for _, c := range p.Changes {
		file, fault := c.prepare(root)
		if err = errors.Join(err, fault); fault == nil {
			ready, pending[c.Path] = append(ready, c), file
		}
		if ctx.Err() != nil || fault != nil && hasRenames {
			return nil, errors.Join(err, context.Cause(ctx), errors.New("no file was changed"))
		}
	}
	for _, c := range ready {
		fault := pending[c.Path].Commit()
		if fault == nil && c.NewPath != "" {
			if fault = root.Rename(filepath.FromSlash(c.Path), filepath.FromSlash(c.NewPath)); fault != nil {
				c.NewPath = ""
				made = append(made, c)
			}
		}
		if err = errors.Join(err, fault); fault == nil {
			made = append(made, c)
		}
	}
	return made, err
}

func (c Change) prepare(root *os.Root) (*atomicfile.Pending, error) {
	name := filepath.FromSlash(c.Path)
	if now, err := root.ReadFile(name); err != nil || !bytes.Equal(now, c.before) {
		return nil, fmt.Errorf("cannot fix %s: it changed while it was being checked", c.Path)
	}
	// Where letter case does not matter, the new name may find the file itself.
	if existing, err := root.Lstat(filepath.FromSlash(c.pathAfter())); err == nil {
		if own, err := root.Lstat(name); err != nil || !os.SameFile(own, existing) {
			return nil, fmt.Errorf("cannot rename %s: %s exists", c.Path, c.NewPath)
		}
	}
	return atomicfile.Prepare(root, c.Path, c.after)
}
