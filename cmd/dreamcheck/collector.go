package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstCollection is the memory use below which no garbage is collected. Most repositories never reach it.
	firstCollection = 145 << 20
	// growthPercent is below Go's 100, since a large run keeps most of what it allocates.
	growthPercent = 30
)

// tuneCollector trades a little memory for time in small runs, and a little time for memory in large ones.
// GOGC and GOMEMLIMIT override it.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection)
	// The first collection frees this value. It holds a pointer, so it shares its memory with no other.
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, growthPercent)
}
