package history

import (
	"fmt"
	"io"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/storage/memory"
)

// AddPack makes a fetched pack's objects readable. They stay in memory. Call it before the repository is shared.
func (r *Repo) AddPack(pack io.Reader) error {
	fetched := memory.NewStorage()
	parser, err := packfile.NewParserWithStorage(packfile.NewScanner(pack), thinStorage{fetched, r})
	if err == nil {
		_, err = parser.Parse()
	}
	if err != nil {
		return fmt.Errorf("the fetched pack cannot be read: %w", err)
	}
	r.fetched = fetched.Objects
	return nil
}

// thinStorage finds in the clone the objects that a pack's deltas build on.
type thinStorage struct {
	*memory.Storage
	clone *Repo
}

func (s thinStorage) EncodedObject(kind plumbing.ObjectType, id ID) (plumbing.EncodedObject, error) {
	if object, err := s.Storage.EncodedObject(kind, id); err == nil {
		return object, nil
	}
	kind, data, err := s.clone.object(id)
	if err != nil {
		return nil, plumbing.ErrObjectNotFound
	}
	object := s.NewEncodedObject()
	object.SetType(kind)
	w, err := object.Writer()
	if err == nil {
		_, err = w.Write(data)
	}
	return object, err
}
