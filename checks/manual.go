package checks

import (
	"io/fs"
	"path"
	"strings"
)

// Manual is a check's documentation. A test runs the check on both examples.
type Manual struct {
	// Text is Markdown.
	Text string
	// Fires has at least one finding, and Quiet has none.
	Fires, Quiet []ExampleFile
}

// ExampleFile is one file of an example repository.
type ExampleFile struct{ Path, Content string }

// Later is the Path that parts an example's first commit from what follows it. Its lines are "mv A B" and "rm A".
const Later = "(later)"

// ReadManual reads docs/NAME.txtar, where NAME is the id without its suite: the text, then files below
// fires/ and quiet/. The files are embedded, so a missing one is a programming error and panics.
func ReadManual(docs fs.FS, id string) Manual {
	archive, err := fs.ReadFile(docs, "docs/"+path.Base(id)+".txtar")
	if err != nil {
		panic(err)
	}
	sections := strings.Split(strings.TrimSuffix(string(archive), "\n"), "\n-- ")
	m := Manual{Text: strings.TrimSpace(sections[0])}
	for _, section := range sections[1:] {
		header, content, _ := strings.Cut(section+"\n", " --\n")
		switch example, name, _ := strings.Cut(header, "/"); example {
		case "fires":
			m.Fires = append(m.Fires, ExampleFile{name, content})
		case "quiet":
			m.Quiet = append(m.Quiet, ExampleFile{name, content})
		}
	}
	return m
}
