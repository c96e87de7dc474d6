package pack

import "encoding/binary"

// deltaHeader returns the lengths of a delta's base and result, and its instructions.
func deltaHeader(delta []byte) (from, to uint64, rest []byte, ok bool) {
	from, n := binary.Uvarint(delta)
	if n <= 0 {
		return 0, 0, nil, false
	}
	to, m := binary.Uvarint(delta[n:])
	if m <= 0 || to > 1<<62 {
		return 0, 0, nil, false
	}
	return from, to, delta[n+m:], true
}

// applyDelta builds an object from instructions that either copy from the base or insert their own bytes.
func applyDelta(base, delta []byte) ([]byte, bool) {
	from, to, delta, ok := deltaHeader(delta)
	if !ok || from != uint64(len(base)) || to > maxSize {
		return nil, false
	}
	result := make([]byte, 0, to)
	for len(delta) > 0 {
		op := delta[0]
		delta = delta[1:]
		var part []byte
		switch {
		case op >= 0x80:
			// The low seven bits say which bytes follow: four of the offset, then three of the length.
			var fields uint64
			for bit := range 7 {
				if op>>bit&1 == 0 {
					continue
				}
				if len(delta) == 0 {
					return nil, false
				}
				fields, delta = fields|uint64(delta[0])<<(8*bit), delta[1:]
			}
			start, length := fields&0xffffffff, fields>>32
			if length == 0 {
				length = 1 << 16
			}
			if start+length > from {
				return nil, false
			}
			part = base[start : start+length]
		case op > 0 && int(op) <= len(delta):
			part, delta = delta[:op], delta[op:]
		default:
			return nil, false
		}
		if len(part) > cap(result)-len(result) {
			return nil, false
		}
		result = append(result, part...)
	}
	return result, uint64(len(result)) == to
}
