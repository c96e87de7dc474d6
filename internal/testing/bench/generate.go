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

// The shapes of a workspace. The other two have the sizes and counts of the ordinary one.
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

// generate makes a repository with a year of history. Each commit adds some documents and rewrites an old one.
func generate(dir string, documents int, shape string, seed uint64) error {
	g := generator{rand.New(rand.NewPCG(seed, 0)), documents, shape}
	start, commits := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), (documents+documentsPerCommit-1)/documentsPerCommit
	var stream bytes.Buffer
	for c := range commits {
		when := start.Add(365 * 24 * time.Hour / time.Duration(commits) * time.Duration(c))
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter bench <bench@example.com> %d +0000\ndata 4\nwork\n", when.Unix())
		first := c * documentsPerCommit
		for n := first - 1; n < min(first+documentsPerCommit, documents); n++ {
			written := n
			if n < first {
				written = g.random.IntN(first + 1)
			}
			text := g.document()
			fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", pathOf(written), len(text), text)
		}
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
