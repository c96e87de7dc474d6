package fix

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// Diff shows the plan as git shows a change.
func (p *Plan) Diff() string {
	var out strings.Builder
	for _, c := range p.Changes {
		to := c.pathAfter()
		a, b := format.GitName("a/"+c.Path), format.GitName("b/"+to)
		fmt.Fprintf(&out, "diff --git %s %s\n", a, b)
		if c.NewPath != "" {
			fmt.Fprintf(&out, "rename from %s\nrename to %s\n", format.GitName(c.Path), format.GitName(to))
		}
		out.WriteString(udiff.Unified(a, b, string(textfile.Decode(c.before)), string(textfile.Decode(c.after))))
	}
	return out.String()
}
