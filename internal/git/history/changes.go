package history

import "sync"

const (
	// maxRemembered bounds the pairs of trees whose changes are kept, at about 200 bytes each.
	maxRemembered      = 200_000
	treesPerGeneration = 64
)

// change is a name whose entries differ between two trees.
type change struct {
	name    string
	was, is side
}

// side is one tree's entry of a name.
type side struct {
	id   ID
	kind Kind
}

func sideOf(row treeRow) side {
	if row == nil {
		return side{}
	}
	return side{row.id(), KindOf(row.mode())}
}

// subtree is the entry's id if it is a folder, else the zero id, which stands for an empty tree.
func (s side) subtree() ID {
	if s.kind == Dir {
		return s.id
	}
	return ID{}
}

// remembered holds the changes between pairs of trees. A run walks the same commits several times, for other paths.
type remembered struct {
	mu      sync.Mutex
	changes map[[2]ID][]change
}

// comparer compares trees for one walk.
type comparer struct {
	repo *Repo
	// A commit's trees are read again as its child's parent, so recent ones are kept, in two generations.
	trees, olderTrees map[ID][]byte
}

// changes compares the entries of two trees. The zero id is the empty tree.
func (c *comparer) changes(older, newer ID) ([]change, error) {
	known, pair := &c.repo.remembered, [2]ID{older, newer}
	known.mu.Lock()
	changes, ok := known.changes[pair]
	known.mu.Unlock()
	if ok {
		return changes, nil
	}
	after, err := c.tree(newer)
	if err != nil {
		return nil, err
	}
	before, err := c.tree(older)
	if err != nil {
		return nil, err
	}
	diffRows(before, after, func(was, is treeRow) {
		row := was
		if row == nil {
			row = is
		}
		changes = append(changes, change{string(row.name()), sideOf(was), sideOf(is)})
	})
	known.mu.Lock()
	defer known.mu.Unlock()
	if len(known.changes) < maxRemembered {
		known.changes[pair] = changes
	}
	return changes, nil
}

func (c *comparer) tree(id ID) ([]byte, error) {
	if id.IsZero() {
		return nil, nil
	}
	if data, ok := c.trees[id]; ok {
		return data, nil
	}
	data, ok := c.olderTrees[id]
	if !ok {
		var err error
		if _, data, err = c.repo.object(id); err != nil {
			return nil, err
		}
	}
	if c.trees == nil || len(c.trees) >= treesPerGeneration {
		c.trees, c.olderTrees = make(map[ID][]byte, treesPerGeneration), c.trees
	}
	c.trees[id] = data
	return data, nil
}
