package main

import (
	"io"
	"strings"
	"testing"
	"time"
)

func TestProgress(t *testing.T) {
	var quick strings.Builder
	new(progress).show(&quick, time.Hour)()
	if quick.Len() > 0 {
		t.Errorf("a quick run drew %q", quick.String())
	}

	screen, terminal := io.Pipe()
	stop := new(progress).show(terminal, 0)
	if _, err := screen.Read(make([]byte, 1)); err != nil { // the first frame has begun
		t.Fatal(err)
	}
	go func() {
		stop()
		_ = terminal.Close()
	}()
	if drawn, _ := io.ReadAll(screen); !strings.Contains(string(drawn), "0 checks done") || !strings.HasSuffix(string(drawn), "\r\x1b[K") {
		t.Errorf("a slow run drew %q", drawn)
	}
}
