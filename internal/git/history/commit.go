package history

import (
	"bytes"
	"container/heap"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
)

// Commit is what dreamcheck needs of a commit.
type Commit struct {
	ID, Tree ID
	// Parents are named even where a shallow clone lacks them.
	Parents []ID
	// Time is the committer's, in UTC. Authored is the author's, which a rebase keeps.
	Time, Authored time.Time
	Message        string
}

// Subject is the message's first line.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// Commit reads a commit, or the commit that an annotated tag names.
func (r *Repo) Commit(id ID) (*Commit, error) {
	r.mu.Lock()
	c := r.commits[id]
	r.mu.Unlock()
	if c != nil {
		return c, nil
	}
	kind, data, err := r.object(id)
	if err != nil {
		return nil, err
	}
	header, message, _ := bytes.Cut(data, []byte("\n\n"))
	c = &Commit{ID: id, Message: string(message)}
	for line := range bytes.SplitSeq(header, []byte{'\n'}) {
		key, value, _ := bytes.Cut(line, []byte{' '})
		switch string(key) {
		case "object":
			return r.Commit(plumbing.NewHash(string(value)))
		case "tree":
			c.Tree = plumbing.NewHash(string(value))
		case "parent":
			c.Parents = append(c.Parents, plumbing.NewHash(string(value)))
		case "author":
			c.Authored = timeOf(value)
		case "committer":
			c.Time = timeOf(value)
		}
	}
	if kind != plumbing.CommitObject {
		return nil, fmt.Errorf("git object %s is a %s, not a commit", Short(id), kind)
	}
	r.mu.Lock()
	r.commits[id] = c
	r.mu.Unlock()
	return c, nil
}

func timeOf(signature []byte) time.Time {
	stamp, _, _ := bytes.Cut(bytes.TrimSpace(signature[bytes.LastIndexByte(signature, '>')+1:]), []byte{' '})
	seconds, _ := strconv.ParseInt(string(stamp), 10, 64) // git too reads a bad date as 1970
	return time.Unix(seconds, 0).UTC()
}

// Parents returns the parents that the clone holds: none at a shallow boundary.
func (r *Repo) Parents(c *Commit) ([]*Commit, error) {
	if r.shallow[c.ID] {
		return nil, nil
	}
	parents := make([]*Commit, len(c.Parents))
	for i, id := range c.Parents {
		var err error
		if parents[i], err = r.Commit(id); err != nil {
			return nil, err
		}
	}
	return parents, nil
}

// Log calls visit for from and its ancestors, newest first, until visit returns false.
func (r *Repo) Log(from *Commit, visit func(*Commit) bool) error {
	seen := map[ID]bool{from.ID: true}
	for queue := (newestFirst{from}); len(queue) > 0; {
		c := queue.pop()
		if !visit(c) {
			break
		}
		parents, err := r.Parents(c)
		if err != nil {
			return err
		}
		for _, parent := range parents {
			if !seen[parent.ID] {
				seen[parent.ID] = true
				heap.Push(&queue, parent)
			}
		}
	}
	return nil
}

// newestFirst is a heap of commits.
type newestFirst []*Commit

func (q newestFirst) Len() int           { return len(q) }
func (q newestFirst) Less(i, j int) bool { return q[i].Time.After(q[j].Time) }
func (q newestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *newestFirst) Push(c any)        { *q = append(*q, c.(*Commit)) }
func (q *newestFirst) pop() *Commit      { return heap.Pop(q).(*Commit) }

func (q *newestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
