package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/report"
)

// Patch renders the fixes for git apply, with paths from the repository's root. It is empty without any.
func Patch(r *report.Report) string {
	changes, _ := r.ChangedLines()
	var out strings.Builder
	for _, ofFile := range runsOf(changes, func(c report.ChangedLine) string { return c.Path }) {
		a, b := GitName("a/"+ofFile[0].Path), GitName("b/"+ofFile[0].Path)
		fmt.Fprintf(&out, "diff --git %s %s\n--- %s\n+++ %s\n", a, b, a, b)
		writeHunks(&out, ofFile)
	}
	return out.String()
}

// LeftOutOfPatch says how many fixes a patch cannot hold, or is empty.
func LeftOutOfPatch(r *report.Report) string {
	if _, left := r.ChangedLines(); left > 0 {
		return "The patch leaves out the fixes of " + checks.Count(left, "finding") + ", whose lines the report does not quote; dreamcheck --fix makes them"
	}
	return ""
}

// writeHunks makes one of each run of lines that the changes to a file quote.
func writeHunks(out *strings.Builder, changes []report.ChangedLine) {
	old, edited := map[int]string{}, map[int]string{}
	for _, c := range changes {
		for i, line := range c.Context {
			old[c.Line+1+i] = line
		}
		old[c.Line], edited[c.Line] = c.Old, c.New
	}
	shift := 0
	for _, start := range slices.Sorted(maps.Keys(old)) {
		if old[start-1] != "" {
			continue
		}
		var hunk strings.Builder
		write := func(mark, text string) (count int) {
			for line := range strings.Lines(text) {
				if hunk.WriteString(mark + line); !strings.HasSuffix(line, "\n") {
					hunk.WriteString("\n\\ No newline at end of file\n")
				}
				count++
			}
			return count
		}
		before, after := 0, 0
		for n := start; old[n] != ""; n++ {
			if text, isEdited := edited[n]; isEdited {
				before, after = before+write("-", old[n]), after+write("+", text)
			} else {
				before, after = before+1, after+write(" ", old[n])
			}
		}
		fmt.Fprintf(out, "@@ -%d,%d +%d,%d @@\n%s", start, before, start+shift, after, &hunk)
		shift += after - before
	}
}

// GitName spells a name with control characters or quotes as git does, so that it stays on its line.
func GitName(name string) string {
	needsEscape := func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }
	if !strings.ContainsFunc(name, needsEscape) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		if needsEscape(rune(c)) {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
