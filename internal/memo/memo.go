// Package memo keeps what is worked out about an immutable value, so that it is worked out once.
package memo

import (
	"sync"
	"sync/atomic"
)

// Table holds the results for one subject. The zero value is empty, and it is safe for concurrent use.
// It is a list, since every file has one and none holds many.
type Table struct{ first atomic.Pointer[entry] }

type entry struct {
	key  *byte
	cell any // the *cell[T] of the key's function
	next *entry
}

type cell[T any] struct {
	once  sync.Once
	value T
	done  bool
}

// Declare returns a function that calls compute once for each subject, and keeps the result in the subject's table.
// Each call of Declare has results of its own, so it belongs in a package's variable.
func Declare[S, T any](tableOf func(S) *Table, compute func(S) T) func(S) T {
	key := new(byte)
	return func(subject S) T {
		c := cellOf[T](tableOf(subject), key)
		c.once.Do(func() { c.value, c.done = compute(subject), true })
		if !c.done {
			panic("a result is missing, since the work on it crashed in another check")
		}
		return c.value
	}
}

func cellOf[T any](t *Table, key *byte) *cell[T] {
	for {
		first := t.first.Load()
		for e := first; e != nil; e = e.next {
			if e.key == key {
				return e.cell.(*cell[T])
			}
		}
		if c := new(cell[T]); t.first.CompareAndSwap(first, &entry{key, c, first}) {
			return c
		}
	}
}

// ByKey returns a function that calls compute once for each key.
func ByKey[K comparable, T any](compute func(K) T) func(K) T {
	var known sync.Map
	return func(key K) T {
		result, ok := known.Load(key)
		if !ok {
			result, _ = known.LoadOrStore(key, sync.OnceValue(func() T { return compute(key) }))
		}
		return result.(func() T)()
	}
}
