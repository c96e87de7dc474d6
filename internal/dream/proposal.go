package dream

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/memo"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
	"github.com/dreamcheck/dreamcheck/report"
)

// Proposal is all fixes, as a commit on top of the checked one.
type Proposal struct {
	Parent *history.Commit
	Files  []ProposedFile
	Fixed  []report.Finding
	// Score is the one with the fixes.
	Score *int
	// ID is the same for the same fixes, wherever their lines have moved.
	ID string
}

// ProposedFile is a file's new content, with its path from the repository's root.
type ProposedFile struct {
	Path         string
	Content      []byte
	IsExecutable bool
}

// storedFile is a commit's version of a file on disk.
type storedFile struct {
	source.Item
	// isTurned is set where the checkout has turned the line ends that git stores, and isCommitted if nothing else differs.
	isTurned, isCommitted bool
}

// Propose works out the fixes outside a folder of the repository. It leaves the files that differ from the commit, whose
// other changes would be published with them.
func (d *Dream) Propose(notIn string) (*Proposal, error) {
	if d.Head == nil {
		return nil, errors.New("the checkout has no commit")
	}
	tree := source.Tree(d.Repo, d.Head.Tree)
	withLF := func(raw []byte) []byte { return bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n")) }
	stored := memo.ByKey(func(name string) storedFile {
		item := source.Find(tree, d.Snapshot.RepoPath(name))
		raw, _ := d.Snapshot.Lookup(name).Read() // an unreadable file has no fix
		isTurned := item.ID != history.BlobID(raw)
		return storedFile{item, isTurned, !isTurned || item.ID == history.BlobID(withLF(raw))}
	})
	r, err := d.repair(func(f checks.Finding) bool {
		return stored(f.Path).isCommitted && f.Fix.Edit != nil && !f.IsPrivate && !strings.HasPrefix(d.Snapshot.RepoPath(f.Path), notIn+"/")
	})
	if err != nil {
		return nil, err
	}
	p, id := &Proposal{Parent: d.Head, Score: d.check(r.snapshot, r.inScope).Report.Score}, sha256.New()
	for _, c := range r.plan.Changes {
		item := stored(c.Path)
		file := ProposedFile{item.Path, c.Content(), item.IsExecutable}
		if item.isTurned {
			file.Content = withLF(file.Content)
		}
		p.Files = append(p.Files, file)
	}
	for _, step := range r.made {
		f := step.Finding
		p.Fixed = append(p.Fixed, report.Finding{Check: f.Check, Severity: f.Severity, Path: f.Path, Line: f.Line, Message: f.Message})
		id.Write(fmt.Appendf(nil, "%q %q %q\n", f.Path, f.Key, f.Fix.Edit.Text))
	}
	p.ID = fmt.Sprintf("%.12x", id.Sum(nil))
	return p, nil
}
