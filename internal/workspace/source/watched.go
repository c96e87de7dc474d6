package source

import (
	"errors"
	"fmt"
	"sync"
)

// Watched is a source that remembers its first failure. A base with a hole in it would make old findings look new.
type Watched struct {
	Source
	mu  sync.Mutex
	err error
}

// Watch wraps a source.
func Watch(s Source) *Watched { return &Watched{Source: s} }

// List is Source.List.
func (w *Watched) List(dir Item) ([]Item, error) {
	items, err := w.Source.List(dir)
	w.note(dir, err)
	return items, err
}

// Read is Source.Read.
func (w *Watched) Read(file Item) ([]byte, error) {
	data, err := w.Source.Read(file)
	w.note(file, err)
	return data, err
}

func (w *Watched) note(item Item, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil && err != nil && !errors.Is(err, ErrTooLarge) {
		w.err = fmt.Errorf("%s: %w", item.Path, err)
	}
}

// Err returns the first failure, or nil.
func (w *Watched) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}
