package workspace

import (
	"sync"
	"sync/atomic"
)

// Memo returns compute(s), which runs once for each snapshot and result type.
// It lets the packages that interpret a snapshot share their work without the snapshot knowing them.
func Memo[T any](s *Snapshot, compute func(*Snapshot) T) T {
	return memoize(&s.memos, s, compute)
}

// MemoFile is Memo for what follows from one regular file's path and bytes alone. Snapshots share the result.
func MemoFile[T any](f *File, compute func(*File) T) T {
	return memoize(&f.shared().memos, f, compute)
}

// PerFile is for what follows from a file and from more than its bytes. The zero value is ready to use.
type PerFile[T any] struct{ values sync.Map }

// Of returns compute(), which runs once for each file.
func (p *PerFile[T]) Of(f *File, compute func() T) T {
	once, ok := p.values.Load(f)
	if !ok {
		once, _ = p.values.LoadOrStore(f, sync.OnceValue(compute))
	}
	return once.(func() T)()
}

// memos is a list, since every file has one and none holds many.
type memos struct{ first atomic.Pointer[memoLink] }

type memoLink struct {
	cell any // a *cell[T], found by its type
	next *memoLink
}

type cell[T any] struct {
	once  sync.Once
	value T
	done  bool
}

func memoize[S, T any](m *memos, subject S, compute func(S) T) T {
	c := cellOf[T](m)
	c.once.Do(func() { c.value, c.done = compute(subject), true })
	if !c.done {
		panic("a result is missing, since the work on it crashed in another check")
	}
	return c.value
}

func cellOf[T any](m *memos) *cell[T] {
	for {
		first := m.first.Load()
		for link := first; link != nil; link = link.next {
			if c, ok := link.cell.(*cell[T]); ok {
				return c
			}
		}
		if c := new(cell[T]); m.first.CompareAndSwap(first, &memoLink{c, first}) {
			return c
		}
	}
}
