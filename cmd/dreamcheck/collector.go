package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// firstCollection is the memory use below which no garbage is collected. Most repositories never reach it.
	firstCollection = 145 << 20
	// growthPercent is below Go's 100, since a large run keeps most of what it allocates.
	growthPercent = 30
	// roomyHeap is the live heap up to which firstCollection leaves more room than growthPercent would.
	roomyHeap = 90 << 20
)

// tuneCollector trades a little memory for time in small runs, and a little time for memory in large ones.
// GOGC and GOMEMLIMIT override it.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	afterCollection()
}

// afterCollection lifts the limit once a collection has left too little room below it.
func afterCollection() {
	// The next collection frees this value. It holds a pointer, so it shares its memory with no other.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64() < roomyHeap {
			afterCollection()
			return
		}
		debug.SetGCPercent(growthPercent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, struct{}{})
}
