package checks

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// ignoreComment takes check ids or suite names, and then perhaps a reason after a colon or two hyphens.
var ignoreComment = regexp.MustCompile(`(?s)^<!--\s*dreamcheck-ignore(-file)?(?:\s+([\w/,\s-]*?))?(?:\s*(?::|\s--\s).*?)?\s*-->$`)

type ignored struct {
	name string // a check or suite; empty for all
	line int    // wholeFile for every line
}

const wholeFile = -1

// Silenced reports whether the configuration or a comment would drop a check's finding at a line.
// It lets a count that is derived from the same faults agree with the findings.
func (in Input) Silenced(suite, check, path string, line int) bool {
	return in.Config.Level(check, path) == config.Off || in.ignoredByComment(suite, check, path, line)
}

func (in Input) ignoredByComment(suite, check, path string, line int) bool {
	f := in.Workspace.Lookup(path)
	if !f.IsDocument() {
		return false
	}
	covered := ignoresOf(f)
	for _, name := range []string{"", suite, check} {
		if covered[ignored{name, wholeFile}] || covered[ignored{name, max(line, 1)}] {
			return true
		}
	}
	return false
}

// ignoresOf returns what a file's comments cover.
var ignoresOf = workspace.ContentFact(func(f *workspace.File) map[ignored]bool {
	doc, err := f.Document()
	if err != nil || !bytes.Contains(doc.Text, []byte("dreamcheck-ignore")) {
		return nil
	}
	covered := map[ignored]bool{}
	for _, at := range doc.Comments() {
		m := ignoreComment.FindSubmatch(doc.Text[at.Start:at.End])
		if m == nil {
			continue
		}
		lines := []int{wholeFile}
		if len(m[1]) == 0 {
			last := doc.Lines().Number(at.End - 1)
			lines = []int{doc.Lines().Number(at.Start), last, last + 1}
		}
		names := strings.Fields(strings.ReplaceAll(string(m[2]), ",", " "))
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			for _, line := range lines {
				covered[ignored{name, line}] = true
			}
		}
	}
	return covered
})
