package pack

import "testing"

// FuzzApplyDelta holds that a delta is refused, or gives the size that it declares.
func FuzzApplyDelta(f *testing.F) {
	f.Add([]byte("hello"), []byte("\x05\x06\x90\x05\x01!"))
	f.Add([]byte("hello"), []byte("\x05\x05\x91\x04\x05"))
	f.Add([]byte(""), []byte("\x00\xff\xff\xff\xff\xff\xff\xff\xff\x7f\x80"))
	f.Fuzz(func(t *testing.T, base, delta []byte) {
		_, size, _, _ := deltaHeader(delta)
		if result, ok := applyDelta(base, delta); ok && uint64(len(result)) != size {
			t.Errorf("got %d bytes, want %d", len(result), size)
		}
	})
}
