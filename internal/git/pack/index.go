package pack

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"sort"
	"sync"
)

// A version 2 index has a header, 256 running counts by first byte, and then, for all objects in turn:
// the ids, the checksums, the offsets, and the offsets that need 64 bits.
const (
	indexHeader = "\xfftOc\x00\x00\x00\x02"
	tableStart  = len(indexHeader) + 256*4
	idLength    = len(ID{})
	// largeOffset marks an offset that is a position in the last table.
	largeOffset = 1 << 31
)

// packFile is one pack and its index.
type packFile struct {
	stem  string
	cache *cache

	open        sync.Once
	index, data *os.File
	counts      [257]int64 // of the ids whose first byte is lower; all zero if the files cannot be used
	buckets     [256]bucket
}

// bucket is the part of the index for one first byte. A run that reads few objects loads few of them.
type bucket struct {
	load         sync.Once
	ids, offsets []byte
}

func (p *packFile) openFiles() {
	var err error
	if p.index, err = os.Open(p.stem + ".idx"); err != nil {
		return
	}
	if p.data, err = os.Open(p.stem + ".pack"); err != nil {
		return
	}
	head := p.readIndex(0, int64(tableStart))
	info, err := p.index.Stat()
	if err != nil || !bytes.HasPrefix(head, []byte(indexHeader)) {
		return
	}
	var counts [257]int64
	for i := range 256 {
		counts[i+1] = int64(binary.BigEndian.Uint32(head[len(indexHeader)+4*i:]))
		if counts[i+1] < counts[i] || counts[i+1]*int64(idLength) > info.Size() {
			return
		}
	}
	p.counts = counts
}

// readIndex returns nil unless all n bytes are there.
func (p *packFile) readIndex(offset, n int64) []byte {
	part := make([]byte, n)
	if _, err := p.index.ReadAt(part, offset); err != nil {
		return nil
	}
	return part
}

// find returns where an object starts in the pack.
func (p *packFile) find(id ID) (int64, bool) {
	p.open.Do(p.openFiles)
	first, total, b := p.counts[id[0]], p.counts[256], &p.buckets[id[0]]
	n := p.counts[int(id[0])+1] - first
	if n == 0 {
		return 0, false
	}
	offsetTable := int64(tableStart) + total*int64(idLength+4)
	b.load.Do(func() {
		if b.offsets = p.readIndex(offsetTable+first*4, n*4); b.offsets != nil {
			b.ids = p.readIndex(int64(tableStart)+first*int64(idLength), n*int64(idLength))
		}
	})
	start := binary.BigEndian.Uint64(id[:])
	i, found := sort.Find(len(b.ids)/idLength, func(i int) int {
		other := b.ids[i*idLength:][:idLength]
		if order := cmp.Compare(start, binary.BigEndian.Uint64(other)); order != 0 {
			return order
		}
		return bytes.Compare(id[:], other)
	})
	if !found {
		return 0, false
	}
	offset := int64(binary.BigEndian.Uint32(b.offsets[4*i:]))
	if offset < largeOffset {
		return offset, true
	}
	large := p.readIndex(offsetTable+total*4+(offset-largeOffset)*8, 8)
	if large == nil {
		return 0, false
	}
	return int64(binary.BigEndian.Uint64(large)), true
}
