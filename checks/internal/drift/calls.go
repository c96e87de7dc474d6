package drift

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/shell"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var callsIn = workspace.ContentFact(func(f *workspace.File) []mentions.Call {
	doc, _ := f.Document() // its layout is known
	return mentions.Calls(doc)
})

// callAt returns the command that a path is a word of.
func callAt(f *workspace.File, m mentions.Path) (mentions.Call, bool) {
	if m.Form != mentions.Shell && m.Form != mentions.Span {
		return mentions.Call{}, false
	}
	calls := callsIn(f)
	i := sort.Search(len(calls), func(i int) bool { return calls[i].Words[0].Span.Start > m.Span.Start }) - 1
	if i < 0 || calls[i].Words[len(calls[i].Words)-1].Span.End < m.Span.End {
		return mentions.Call{}, false
	}
	return calls[i], true
}

// enteredAt returns the folders that cd commands lead to before a path in a command.
func enteredAt(f *workspace.File, m mentions.Path) []string {
	c, ok := callAt(f, m)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(append([]string{c.Dir}, c.Entered...), func(dir string) bool { return dir == "." || !shell.IsRelative(dir) })
}

// IsRun reports whether a path is the script of a command. A path that stands alone is one only after "./".
func IsRun(f *workspace.File, m mentions.Path) bool {
	c, ok := callAt(f, m)
	if !ok {
		return false
	}
	program, isFile := c.Program()
	return isFile && program.Span.Contains(m.Span.Start) && !strings.HasSuffix(m.Text, "/") &&
		(program != c.Words[0] || strings.HasPrefix(m.Text, "./") && slices.Contains([]string{"", ".sh", ".py", ".ps1"}, path.Ext(m.Text)) || path.Ext(m.Text) == ".sh" && len(c.Words) > 1)
}
