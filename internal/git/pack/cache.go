package pack

import "sync"

const (
	// generationSize is in bytes. The cache holds at most twice as much.
	generationSize = 6 << 20
	// entryOverhead is about what the map spends on one object.
	entryOverhead = 64
	commitType    = 1
)

// place is where an object is stored.
type place struct {
	pack   *packFile
	offset int64
}

// cache keeps recent objects in two generations. One that is used moves to the newer.
type cache struct {
	mu           sync.Mutex
	newer, older map[place]Object
	size         int
}

func (c *cache) get(at place) (Object, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	object, ok := c.newer[at]
	if !ok {
		if object, ok = c.older[at]; ok {
			c.add(at, object)
		}
	}
	return object, ok
}

// put keeps what is likely to be read again: a tree, which each walk reads twice, and a blob, which is the base of its
// file's earlier version.
func (c *cache) put(at place, object Object, isBase bool) {
	if (isBase || object.Type != commitType) && len(object.Data) < generationSize/4 {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.add(at, object)
	}
}

func (c *cache) add(at place, object Object) {
	if c.newer == nil || c.size > generationSize {
		c.newer, c.older, c.size = make(map[place]Object, len(c.newer)), c.newer, 0
	}
	c.newer[at] = object
	c.size += len(object.Data) + entryOverhead
}
