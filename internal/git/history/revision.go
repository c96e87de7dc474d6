package history

import (
	"container/heap"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/storer"
)

var (
	revisionSyntax = regexp.MustCompile(`^([^~^]+)((?:[~^]\d*)*)$`)
	ancestorStep   = regexp.MustCompile(`([~^])(\d*)`)
)

// minAbbreviation is the shortest id that git accepts.
const minAbbreviation = 4

// Resolve finds a commit by branch, tag or id, followed by any number of ~N and ^N.
func (r *Repo) Resolve(revision string) (*Commit, error) {
	parts := revisionSyntax.FindStringSubmatch(revision)
	if parts == nil {
		return nil, fmt.Errorf("%q is not a branch, tag or commit", revision)
	}
	id, ok := r.lookUp(parts[1])
	if !ok {
		return nil, fmt.Errorf("%s: %w", parts[1], ErrMissing)
	}
	c, err := r.Commit(id)
	for _, step := range ancestorStep.FindAllStringSubmatch(parts[2], -1) {
		n, parent := 1, 1
		if step[2] != "" {
			n, _ = strconv.Atoi(step[2]) // the pattern admits only digits
		}
		if step[1] == "^" {
			n, parent = min(n, 1), n
		}
		for ; n > 0 && err == nil; n-- {
			if parent > len(c.Parents) {
				return nil, fmt.Errorf("%s: commit %s has no such parent", revision, Short(c.ID))
			}
			c, err = r.Commit(c.Parents[parent-1])
		}
	}
	return c, err
}

func (r *Repo) lookUp(name string) (ID, bool) {
	if id, ok := ParseID(name); ok {
		return id, true
	}
	if name == "@" {
		name = "HEAD"
	}
	for _, rule := range plumbing.RefRevParseRules {
		if id, ok := r.ref(fmt.Sprintf(rule, name)); ok {
			return id, true
		}
	}
	prefix, err := hex.DecodeString(name[:len(name)&^1])
	if err != nil || len(name) < minAbbreviation {
		return ID{}, false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	var candidates []ID
	for _, store := range r.stores {
		found, _ := store.HashesWithPrefix(prefix) // a failure leaves the name unknown
		candidates = append(candidates, slices.DeleteFunc(found, func(id ID) bool { return slices.Contains(candidates, id) })...)
	}
	found := ID{}
	for _, id := range candidates {
		if strings.HasPrefix(id.String(), strings.ToLower(name)) {
			if !found.IsZero() && found != id {
				return ID{}, false
			}
			found = id
		}
	}
	return found, !found.IsZero()
}

func (r *Repo) ref(name string) (ID, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	ref, err := storer.ResolveReference(r.storage, plumbing.ReferenceName(name))
	if err != nil || ref.Hash().IsZero() {
		return ID{}, false
	}
	return ref.Hash(), true
}

// MergeBase returns the newest commit that both a and b descend from.
func (r *Repo) MergeBase(a, b *Commit) (*Commit, error) {
	const fromA, fromB = 1, 2
	reached := map[ID]int{a.ID: fromA}
	reached[b.ID] |= fromB
	var best *Commit
	for queue := (newestFirst{a, b}); len(queue) > 0; {
		heap.Init(&queue)
		c := queue.pop()
		if best != nil && c.Time.Before(best.Time) {
			break
		}
		if reached[c.ID] == fromA|fromB {
			// Commits of one second come in any order, so a common ancestor may precede its own descendant.
			if best == nil || r.descendsInOneSecond(c, best) {
				best = c
			}
			continue
		}
		parents, err := r.Parents(c)
		if err != nil {
			return nil, err
		}
		for _, parent := range parents {
			if both := reached[parent.ID] | reached[c.ID]; both != reached[parent.ID] {
				reached[parent.ID] = both
				queue = append(queue, parent)
			}
		}
	}
	if best == nil {
		return nil, fmt.Errorf("a common ancestor of %s and %s: %w", Short(a.ID), Short(b.ID), ErrMissing)
	}
	return best, nil
}

func (r *Repo) descendsInOneSecond(c, ancestor *Commit) bool {
	found := false
	// A history that ends early only means that the ancestor is not found.
	_ = r.Log(c, func(next *Commit) bool {
		found = next.ID == ancestor.ID
		return !found && !next.Time.Before(ancestor.Time)
	})
	return found
}
