package history

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/index"
)

func (r *Repo) readIndex() ([]Tracked, error) {
	data, err := os.ReadFile(filepath.Join(r.gitDir, "index"))
	if err != nil {
		return nil, err
	}
	if files := plainIndex(data); files != nil {
		return files, nil
	}
	return decodeIndex(data)
}

func decodeIndex(data []byte) ([]Tracked, error) {
	var idx index.Index
	if err := index.NewDecoder(bytes.NewReader(data)).Decode(&idx); err != nil {
		return nil, err
	}
	files := make([]Tracked, len(idx.Entries))
	for i, e := range idx.Entries {
		files[i] = Tracked{Path: e.Name, Kind: kindOfMode(uint32(e.Mode)), ID: e.Hash, Sparse: e.SkipWorktree}
	}
	return files, nil
}

// plainIndex reads the usual index, of version 2 and with only optional extensions, and returns nil for any other.
// Nothing else can start before the index is read, and go-git's decoder is slow on a large one.
func plainIndex(data []byte) []Tracked {
	const (
		header                  = "DIRC\x00\x00\x00\x02"
		modeAt, idAt, pathAt    = 24, 40, 62
		alignment, extensionTop = 8, 8
	)
	if !bytes.HasPrefix(data, []byte(header)) || len(data) < len(header)+4 {
		return nil
	}
	text, offset := string(data), len(header)+4
	count := int64(binary.BigEndian.Uint32(data[len(header):]))
	files := make([]Tracked, 0, min(count, int64(len(data)/pathAt)))
	for range count {
		if len(data)-offset <= pathAt {
			return nil
		}
		name, _, _ := strings.Cut(text[offset+pathAt:], "\x00")
		files = append(files, Tracked{Path: name, Kind: kindOfMode(binary.BigEndian.Uint32(data[offset+modeAt:])), ID: ID(data[offset+idAt:])})
		offset += (pathAt + len(name) + alignment) &^ (alignment - 1)
	}
	for len(data)-offset >= extensionTop+idLength && 'A' <= data[offset] && data[offset] <= 'Z' {
		offset += extensionTop + int(min(int64(binary.BigEndian.Uint32(data[offset+4:])), int64(len(data))))
	}
	if len(data)-offset != idLength { // only the checksum may be left
		return nil
	}
	return files
}
