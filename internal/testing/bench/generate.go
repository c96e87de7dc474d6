//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"time"
)

// The shapes of a workspace of documents. The other two have the sizes and counts of the ordinary one.
const (
	ordinary  = "ordinary"
	identical = "identical"
	hub       = "hub"
)

const (
	documentsPerCommit = 6
	linksPerDocument   = 25
	sections           = 5
	wordsPerSection    = 80
	vocabulary         = 20_000
	// One link in brokenEvery is dead.
	brokenEvery = 2000
)

type generator struct {
	random    *rand.Rand
	documents int
	shape     string
}

func pathOf(n int) string { return fmt.Sprintf("area-%d/topic-%d/note-%d.md", n/1000, n/40%25, n) }

// generate makes a repository of a shape, with n of what that shape counts.
func generate(dir string, n int, shape string, seed uint64) error {
	var stream history
	if write, known := otherShapes()[shape]; known {
		write(&stream, n)
	} else {
		generator{rand.New(rand.NewPCG(seed, 0)), n, shape}.write(&stream)
	}
	for _, args := range [][]string{{"init", "--quiet", "--initial-branch=main", dir}, {"-C", dir, "fast-import", "--quiet"}, {"-C", dir, "checkout", "--quiet", "main"}} {
		cmd := exec.Command("git", args...)
		cmd.Stdin = bytes.NewReader(stream.Bytes())
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w\n%s", strings.Join(args, " "), err, out)
		}
	}
	return nil
}

func (g generator) document() string {
	random := g.random
	if g.shape == identical {
		random = rand.New(rand.NewPCG(0, 0))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "---\ntitle: Note\nstatus: %s\n---\n# Note\n", map[bool]string{true: "active", false: "done"}[random.IntN(100) == 0])
	for section := range sections {
		fmt.Fprintf(&text, "\n## Part %d\n\n", section)
		for range wordsPerSection {
			fmt.Fprintf(&text, "w%x ", random.IntN(random.IntN(vocabulary)+1))
		}
		text.WriteString("\n\n")
		for range linksPerDocument / sections {
			target := random.IntN(g.documents)
			if g.shape == hub {
				target = 0
			}
			if random.IntN(brokenEvery) == 0 {
				target += g.documents
			}
			fmt.Fprintf(&text, "- [see](../../%s#part-%d)\n", pathOf(target), random.IntN(sections))
		}
	}
	return text.String()
}

// history is a stream for git fast-import.
type history struct{ bytes.Buffer }

// commit starts one of some commits that are spread over a year.
func (h *history) commit(number, of int) {
	when := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).Add(365 * 24 * time.Hour / time.Duration(of) * time.Duration(number))
	fmt.Fprintf(&h.Buffer, "commit refs/heads/main\ncommitter bench <bench@example.com> %d +0000\ndata 4\nwork\n", when.Unix())
}

func (h *history) put(name, text string) {
	fmt.Fprintf(&h.Buffer, "M 644 inline %s\ndata %d\n%s\n", name, len(text), text)
}

// write lets each commit add some documents and rewrite an old one.
func (g generator) write(h *history) {
	commits := (g.documents + documentsPerCommit - 1) / documentsPerCommit
	for c := range commits {
		h.commit(c, commits)
		first := c * documentsPerCommit
		for n := first - 1; n < min(first+documentsPerCommit, g.documents); n++ {
			written := n
			if n < first {
				written = g.random.IntN(first + 1)
			}
			h.put(pathOf(written), g.document())
		}
	}
}
