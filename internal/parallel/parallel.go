// Package parallel spreads work over the processors and keeps the results in order.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Map returns work(item) for every item. A panic in work is raised again in the caller, which can recover it.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var (
		next    atomic.Int64
		failure atomic.Pointer[string]
		workers sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.CompareAndSwap(nil, new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				results[i] = work(items[i])
			}
		})
	}
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	return results
}

// Each is Map for work without a result.
func Each[T any](items []T, work func(T)) {
	Map(items, func(item T) struct{} {
		work(item)
		return struct{}{}
	})
}
