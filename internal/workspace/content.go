package workspace

import (
	"errors"
	"io/fs"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/overlap"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// ErrBinary is returned for a file that is not text.
var ErrBinary = errors.New("it is not text, or is UTF-16 without a byte order mark")

// IsPastLimit reports whether Document refused a file for its size or its bytes, which a change controls.
func IsPastLimit(err error) bool {
	return errors.Is(err, source.ErrTooLarge) || errors.Is(err, ErrBinary)
}

// content is what snapshots share of a file with the same bytes. It refers to no snapshot.
type content struct {
	source   source.Source
	item     source.Item
	read     sync.Once
	document *markdown.Document
	err      error
	identify sync.Once
	id       history.ID
	facts    memo.Table
}

// ID returns the git id of a file's content.
func (f *File) ID() history.ID {
	if !f.item.ID.IsZero() {
		return f.item.ID
	}
	c := f.shared()
	c.identify.Do(func() {
		// A document is read anyway.
		if disk := f.snapshot.past.disk; disk != nil && f.IsDocument() {
			if doc, err := f.Document(); err == nil {
				c.id = disk.IdentifyContent(f.item, doc.Raw)
				return
			}
		}
		c.id = c.source.Identify(c.item)
	})
	return c.id
}

// Read returns a file's bytes and does not keep them.
func (f *File) Read() ([]byte, error) {
	if f = f.Resolve(); !f.IsRegular() {
		return nil, fs.ErrNotExist
	}
	return f.snapshot.source.Read(f.item)
}

// Document returns a text file, which need not be Markdown. For a nil file the error is fs.ErrNotExist.
func (f *File) Document() (*markdown.Document, error) {
	if f = f.Resolve(); !f.IsRegular() {
		return nil, fs.ErrNotExist
	}
	c := f.shared()
	c.read.Do(func() {
		var raw []byte
		if raw, c.err = c.source.Read(c.item); c.err != nil {
			return
		}
		if c.document = markdown.New(raw); textfile.IsBinary(c.document.Text) {
			c.document, c.err = nil, ErrBinary
		}
	})
	return c.document, c.err
}

// Text returns a file's decoded content. It is empty for a file that is absent or cannot be read.
func (f *File) Text() []byte {
	doc, err := f.Document()
	if err != nil {
		return nil
	}
	return doc.Text
}

// Front returns a file's frontmatter, or nil.
func (f *File) Front() *markdown.Frontmatter {
	doc, err := f.Document()
	if err != nil {
		return nil
	}
	return doc.Front
}

func (f *File) shared() *content {
	f.open.Do(func() {
		if twin := f.snapshot.twin; twin != nil && f.IsRegular() {
			if other := twin.Lookup(f.Path); other.IsRegular() && f.equals(other) {
				f.content = other.shared()
				return
			}
		}
		f.content = &content{source: f.snapshot.source, item: f.item}
	})
	return f.content
}

// equals reports whether the twin's file of the same path has the same content.
func (f *File) equals(other *File) bool {
	if edits := f.snapshot.edits; edits != nil {
		return edits[f.RepoPath()] == nil
	}
	return !other.ID().IsZero() && other.ID() == f.item.ID
}

// LimitKey is the key for a finding that f is past a limit. It changes with the content, so that against a base
// every edit of such a file is new. Otherwise padding a file once would hide all its later faults from the gate.
func (f *File) LimitKey() string { return "limit " + f.ID().String() }

// Wording returns a document's body, prepared for measuring its overlap with another.
func (f *File) Wording() *overlap.Text { return wordingOf(f) }

var wordingOf = ContentFact(func(f *File) *overlap.Text {
	doc, err := f.Document()
	if err != nil {
		return overlap.NewText(nil)
	}
	return overlap.NewText(doc.Body())
})
