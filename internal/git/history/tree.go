package history

import (
	"bytes"
	"strings"
)

// Kind is what a tree entry is.
type Kind uint8

// The kinds of entry. Absent is the zero value.
const (
	Absent Kind = iota
	File
	Dir
	Symlink
	Submodule
)

// Entry is one name in a folder.
type Entry struct {
	Name         string
	Kind         Kind
	ID           ID
	IsExecutable bool
}

// KindOf reads a git file mode, such as "100644".
func KindOf[T string | []byte](mode T) Kind {
	switch string(mode) {
	case "40000", "040000":
		return Dir
	case "120000":
		return Symlink
	case "160000":
		return Submodule
	}
	return File
}

// Tree lists a tree object.
func (r *Repo) Tree(id ID) ([]Entry, error) {
	_, data, err := r.object(id)
	var entries []Entry
	for row, rest := cutRow(data); row != nil; row, rest = cutRow(rest) {
		entries = append(entries, row.entry())
	}
	return entries, err
}

// At returns what stands at a path below a tree, or the zero entry. Unlike Tree, it lists nothing.
func (r *Repo) At(tree ID, name string) Entry {
	found := Entry{Kind: Dir, ID: tree}
	for part := range strings.SplitSeq(name, "/") {
		if found.Kind != Dir {
			return Entry{}
		}
		_, data, _ := r.object(found.ID) // what cannot be read holds nothing
		row, rest := cutRow(data)
		for row != nil && string(row.name()) != part {
			row, rest = cutRow(rest)
		}
		if row == nil {
			return Entry{}
		}
		found = row.entry()
	}
	return found
}

// treeRow is a tree entry as stored: mode, space, name, NUL, id. A nil row is an absent entry.
type treeRow []byte

const idLength = len(ID{})

func cutRow(tree []byte) (treeRow, []byte) {
	const shortestMode = len("40000")
	end := bytes.IndexByte(tree, 0) + 1 + idLength
	if end <= idLength+shortestMode+2 || end > len(tree) || tree[shortestMode] != ' ' && tree[shortestMode+1] != ' ' {
		return nil, nil
	}
	return tree[:end], tree[end:]
}

func (t treeRow) mode() []byte { return t[:bytes.IndexByte(t, ' ')] }
func (t treeRow) name() []byte { return t[bytes.IndexByte(t, ' ')+1 : len(t)-idLength-1] }
func (t treeRow) id() ID       { return ID(t[len(t)-idLength:]) }
func (t treeRow) isDir() bool  { return t != nil && KindOf(t.mode()) == Dir }

func (t treeRow) entry() Entry {
	return Entry{Name: string(t.name()), Kind: KindOf(t.mode()), ID: t.id(), IsExecutable: string(t.mode()) == "100755"}
}

// compareRows orders rows as git does, with a slash after a folder's name. Absent rows come last.
func compareRows(a, b treeRow) int {
	switch {
	case a == nil:
		return 1
	case b == nil:
		return -1
	}
	x, y := a.name(), b.name()
	n := min(len(x), len(y))
	if order := bytes.Compare(x[:n], y[:n]); order != 0 {
		return order
	}
	next := func(row treeRow, name []byte) int {
		switch {
		case n < len(name):
			return int(name[n])
		case row.isDir():
			return '/'
		}
		return 0
	}
	return next(a, x) - next(b, y)
}

// diffRows calls visit for each name whose rows differ between two trees.
func diffRows(older, newer []byte, visit func(was, is treeRow)) {
	for !bytes.Equal(older, newer) { // after the last difference, one comparison ends it
		was, afterWas := cutRow(older)
		for was != nil && bytes.HasPrefix(newer, was) {
			older, newer = afterWas, newer[len(was):]
			was, afterWas = cutRow(older)
		}
		is, afterIs := cutRow(newer)
		if was == nil && is == nil {
			return
		}
		switch order := compareRows(was, is); {
		case order < 0:
			visit(was, nil)
			older = afterWas
		case order > 0:
			visit(nil, is)
			newer = afterIs
		default:
			visit(was, is)
			older, newer = afterWas, afterIs
		}
	}
}
