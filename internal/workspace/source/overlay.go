package source

import (
	"path"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
)

// Edits are the new contents of files, by path. A nil content removes the file. Their folders exist already.
type Edits map[string][]byte

// Overlay returns a source as it would be after some edits.
func Overlay(under Source, edits Edits) Source {
	o := overlay{under, edits, map[string][]Item{}}
	for name, content := range edits {
		if content != nil {
			o.written[path.Dir(name)] = append(o.written[path.Dir(name)], Item{Path: name, Kind: history.File})
		}
	}
	return o
}

type overlay struct {
	Source
	edits   Edits
	written map[string][]Item // by folder
}

func (o overlay) List(dir Item) ([]Item, error) {
	items, err := o.Source.List(dir)
	items = slices.DeleteFunc(items, func(item Item) bool {
		_, edited := o.edits[item.Path]
		return edited
	})
	return append(items, o.written[dir.Path]...), err
}

func (o overlay) Read(file Item) ([]byte, error) {
	switch content := o.edits[file.Path]; {
	case len(content) > MaxFileSize:
		return nil, ErrTooLarge
	case content != nil:
		return content, nil
	}
	return o.Source.Read(file)
}

func (o overlay) Identify(file Item) history.ID {
	if content := o.edits[file.Path]; content != nil {
		return history.BlobID(content)
	}
	return o.Source.Identify(file)
}
