package fix

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Diff shows the plan as git shows a change.
func (p *Plan) Diff() string {
	var out strings.Builder
	for _, c := range p.Changes {
		to := c.pathAfter()
		a, b := quoted("a/"+c.Path), quoted("b/"+to)
		fmt.Fprintf(&out, "diff --git %s %s\n", a, b)
		if c.NewPath != "" {
			fmt.Fprintf(&out, "rename from %s\nrename to %s\n", quoted(c.Path), quoted(to))
		}
		out.WriteString(udiff.Unified(a, b, string(textfile.Decode(c.before)), string(textfile.Decode(c.after))))
	}
	return out.String()
}

// quoted spells a name with control characters as git does, so that it stays on its line.
func quoted(name string) string {
	isControl := func(r rune) bool { return r < ' ' }
	if !strings.ContainsFunc(name, isControl) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		if isControl(rune(c)) || c == '"' || c == '\\' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
