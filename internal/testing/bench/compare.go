//go:build unix

package main

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// trial is one command's measurements.
type trial struct {
	command []string
	seconds []float64
	peakMB  int64
}

// compare runs the commands in turn, so that a change in the machine's load falls on all alike.
func compare(out io.Writer, dreamcheck string, dirs []string, runs int) error {
	dreamcheck, err := filepath.Abs(dreamcheck)
	if err != nil {
		return err
	}
	table := "| Folder | lychee | Links ÷ lychee | All ÷ lychee | All | Peak | With base ÷ all |\n|---|--:|--:|--:|--:|--:|--:|\n"
	for _, dir := range dirs {
		lychee := &trial{command: []string{"lychee", "--offline", "--include-fragments", "--hidden", "--extensions", "md", "--no-progress", "."}}
		links := &trial{command: []string{dreamcheck, "--fail-on=never", "--check=broken-refs"}}
		all := &trial{command: []string{dreamcheck, "--fail-on=never"}}
		based := &trial{command: []string{dreamcheck, "--fail-on=never", "--base=HEAD~1"}}
		for range runs + 1 {
			for _, t := range []*trial{lychee, links, all, based} {
				if err := t.measure(dir, t == lychee); err != nil {
					return fmt.Errorf("%s in %s: %w", t.command[0], dir, err)
				}
			}
		}
		table += fmt.Sprintf("| %s | %.2f s | %.2f | %.2f | %.2f s | %d MB | %.2f |\n",
			filepath.Base(dir), median(lychee.seconds[1:]), links.over(lychee), all.over(lychee), median(all.seconds[1:]), all.peakMB, based.over(all))
	}
	_, err = io.WriteString(out, table)
	return err
}

// measure lets lychee exit with its status for broken links.
func (t *trial) measure(dir string, mayFail bool) error {
	cmd := exec.Command(t.command[0], t.command[1:]...)
	cmd.Dir = dir
	start := time.Now()
	if err := cmd.Run(); err != nil && (cmd.ProcessState == nil || !mayFail) {
		return err
	}
	t.seconds = append(t.seconds, time.Since(start).Seconds())
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if runtime.GOOS == "darwin" { // it counts bytes, not kilobytes
		peak >>= 10
	}
	t.peakMB = max(t.peakMB, peak)
	return nil
}

// over is the median of the ratios within each round. The first round only warms the file cache.
func (t *trial) over(other *trial) float64 {
	var ratios []float64
	for i := 1; i < len(t.seconds); i++ {
		ratios = append(ratios, t.seconds[i]/other.seconds[i])
	}
	return median(ratios)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
