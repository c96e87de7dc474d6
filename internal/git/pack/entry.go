package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
)

const (
	// The entry types that hold a delta: against an earlier offset, or against an id.
	offsetDelta, idDelta = 6, 7
	// maxSize and maxChain bound what a damaged pack can cost.
	maxSize, maxChain = 32 << 20, 10_000
	// firstRead holds most commits and deltas whole.
	firstRead = 1536
)

var errUnreadable = errors.New("the pack's entry is damaged, or too large")

// entry is an object or a delta, as stored.
type entry struct {
	kind uint8
	size int64 // once inflated
	base int64 // a delta's; else 0
	// start is where the compressed data begins, and head is as much of it as was read with the header.
	start int64
	head  []byte
}

// inflater is what reading needs, kept between reads.
type inflater struct {
	raw    []byte
	source bytes.Reader
	zlib   io.ReadCloser
}

var inflaters = sync.Pool{New: func() any { return &inflater{raw: make([]byte, firstRead)} }}

func (p *packFile) entry(offset int64, in *inflater) (entry, error) {
	n, _ := p.data.ReadAt(in.raw[:firstRead], offset) // the last entry is followed by less
	raw := in.raw[:n]
	// The size is a varint whose first byte gives three bits to the type.
	value, used := binary.Uvarint(raw)
	if used <= 0 {
		return entry{}, errUnreadable
	}
	e := entry{kind: uint8(value >> 4 & 7), size: int64(value&15 | value>>7<<4)}
	switch raw = raw[used:]; e.kind {
	case offsetDelta:
		var distance int64
		distance, raw = cutDistance(raw)
		if e.base = offset - distance; distance <= 0 || e.base <= 0 {
			return e, errUnreadable
		}
	case idDelta:
		found := false
		if len(raw) >= idLength {
			e.base, found = p.find(ID(raw))
			raw = raw[idLength:]
		}
		if !found {
			return e, errUnreadable
		}
	case 0, 5:
		return e, errUnreadable
	}
	e.start, e.head = offset+int64(n-len(raw)), raw
	return e, nil
}

// cutDistance reads git's other varint, which is big-endian and adds one for each further byte. It is 0 if cut short.
func cutDistance(raw []byte) (int64, []byte) {
	const longest = 8
	distance := int64(-1)
	for i, c := range raw[:min(len(raw), longest)] {
		if distance = (distance+1)<<7 | int64(c&0x7f); c < 0x80 {
			return distance, raw[i+1:]
		}
	}
	return 0, nil
}

// inflate must directly follow the call of entry that used the same inflater.
func (p *packFile) inflate(e entry, in *inflater) ([]byte, error) {
	if e.size > maxSize {
		return nil, errUnreadable
	}
	// Deflate's worst case adds little.
	compressed := e.head
	if most := int(e.size + e.size/8 + 64); most > len(compressed) {
		in.raw = slices.Grow(in.raw[:0], most)
		n, _ := p.data.ReadAt(in.raw[:most], e.start) // what is missing shows below
		compressed = in.raw[:n]
	}
	in.source.Reset(compressed)
	var err error
	if resetter, ok := in.zlib.(zlib.Resetter); ok {
		err = resetter.Reset(&in.source, nil)
	} else {
		in.zlib, err = zlib.NewReader(&in.source)
	}
	if err != nil {
		return nil, err
	}
	// Asking for one byte more reaches the end of the stream, where its checksum is verified.
	data := make([]byte, e.size+1)
	for n := 0; n < len(data); {
		read, err := in.zlib.Read(data[n:])
		if n += read; err != nil {
			if errors.Is(err, io.EOF) && int64(n) == e.size {
				return data[:n:n], nil
			}
			break
		}
	}
	return nil, errUnreadable
}

// object follows the deltas down to a whole or cached object, and applies them upwards.
func (p *packFile) object(offset int64) (Object, error) {
	type link struct {
		offset int64
		delta  []byte
	}
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	var chain []link
	object, cached := p.cache.get(place{p, offset})
	for held := 0; !cached; object, cached = p.cache.get(place{p, offset}) {
		e, err := p.entry(offset, in)
		if err != nil {
			return Object{}, err
		}
		data, err := p.inflate(e, in)
		if held += len(data); err != nil || len(chain) == maxChain || held > 2*maxSize {
			return Object{}, errUnreadable
		}
		if e.base == 0 {
			object = Object{e.kind, data}
			p.cache.put(place{p, offset}, object, len(chain) > 0)
			break
		}
		chain, offset = append(chain, link{offset, data}), e.base
	}
	for i, l := range slices.Backward(chain) {
		var ok bool
		if object.Data, ok = applyDelta(object.Data, l.delta); !ok {
			return Object{}, errUnreadable
		}
		p.cache.put(place{p, l.offset}, object, i > 0)
	}
	return object, nil
}

func (p *packFile) size(offset int64) (int64, error) {
	in := inflaters.Get().(*inflater)
	defer inflaters.Put(in)
	e, err := p.entry(offset, in)
	if err != nil || e.base == 0 {
		return e.size, err
	}
	delta, err := p.inflate(e, in)
	if _, size, _, ok := deltaHeader(delta); err == nil && ok {
		return int64(size), nil
	}
	return 0, errUnreadable
}
