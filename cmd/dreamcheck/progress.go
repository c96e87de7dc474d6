package main

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

const (
	// progressAfter keeps a quick run silent.
	progressAfter = time.Second
	progressEvery = 100 * time.Millisecond
)

// progress shows on a terminal that a long run is alive.
type progress struct{ done atomic.Int64 }

// show draws on w from delay on, until the function that it returns is called. That also clears the line.
func (p *progress) show(w io.Writer, delay time.Duration) (stop func()) {
	quit, finished := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(finished)
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		// A terminal that cannot be written to needs no progress.
		for frame, wait := 0, delay; ; frame, wait = frame+1, progressEvery {
			select {
			case <-quit:
				if frame > 0 {
					_, _ = io.WriteString(w, "\r\x1b[K")
				}
				return
			case <-time.After(wait):
				_, _ = fmt.Fprintf(w, "\r%c checking, %d checks done\x1b[K", spinner[frame%len(spinner)], p.done.Load())
			}
		}
	}()
	return func() {
		close(quit)
		<-finished
	}
}
