package history

import (
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/parallel"
)

// Edit is a file that a change added, rewrote or removed, or a folder that it removed.
type Edit struct {
	Path string
	// Kind and Was are what stood there before. They are zero for a file that was added.
	Kind Kind
	Was  ID
	// IsRemoval is set if nothing of that kind stands there afterwards.
	IsRemoval bool
}

// Link is a commit, with what it did to its first parent.
type Link struct {
	Commit, Parent *Commit
	Edits          []Edit
}

// IsInstalled reports whether a folder of that name holds packages. Their edits are many, and tell nothing of the project.
func IsInstalled(name string) bool { return name == "node_modules" || name == "vendor" }

// Line follows first parents from a commit, for as far as the clone holds them and their trees.
func (r *Repo) Line(from *Commit) []Link {
	var line []Link
	for c := from; len(c.Parents) > 0 && !r.shallow[c.ID]; {
		parent, err := r.Commit(c.Parents[0])
		if err != nil {
			break
		}
		line, c = append(line, Link{Commit: c, Parent: parent}), parent
	}
	// Neighbours share trees, so each processor takes a stretch of the line.
	const stretch = 256
	stretches := slices.Collect(slices.Chunk(line, stretch))
	for i, read := range parallel.Map(stretches, r.compareAll) {
		if read < len(stretches[i]) {
			return line[:i*stretch+read]
		}
	}
	return line
}

// compareAll fills in the edits, and returns for how many links it could.
func (r *Repo) compareAll(links []Link) int {
	trees := comparer{repo: r}
	for i := range links {
		if l := &links[i]; trees.edits("", l.Parent.Tree, l.Commit.Tree, &l.Edits) != nil {
			return i
		}
	}
	return len(links)
}

func (c *comparer) edits(dir string, older, newer ID, edits *[]Edit) error {
	changes, err := c.changes(older, newer)
	if err != nil {
		return err
	}
	for _, ch := range changes {
		isDir := ch.was.kind == Dir || ch.is.kind == Dir
		if !isDir || ch.is.kind == Absent {
			*edits = append(*edits, Edit{dir + ch.name, ch.was.kind, ch.was.id, ch.is.kind == Absent})
		}
		if isDir && !IsInstalled(ch.name) {
			if err := c.edits(dir+ch.name+"/", ch.was.subtree(), ch.is.subtree(), edits); err != nil {
				return err
			}
		}
	}
	return nil
}
