package memo_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/memo"
)

func TestEachDeclarationKeepsItsOwnResult(t *testing.T) {
	var calls atomic.Int32
	declare := func(n int) func(*memo.Table) int {
		return memo.Declare(func(t *memo.Table) *memo.Table { return t }, func(*memo.Table) int { calls.Add(1); return n })
	}
	one, two := declare(1), declare(2)
	var all sync.WaitGroup
	for _, table := range []*memo.Table{{}, {}} {
		for range 20 {
			all.Go(func() {
				if one(table) != 1 || two(table) != 2 {
					t.Error("two functions of one type share a result")
				}
			})
		}
	}
	if all.Wait(); calls.Load() != 4 {
		t.Errorf("two results for each of two subjects took %d calls", calls.Load())
	}
}
