// Package manual renders the checks' own documentation, for explain and for the pages of checks and hosts.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
)

// List is a line for each check.
func List(suites []*checks.Suite) string {
	var out strings.Builder
	for _, suite := range suites {
		fmt.Fprintf(&out, "%s\n", suite.Name)
		for _, c := range suite.Checks {
			fmt.Fprintf(&out, "  %-26s %-6s %s\n", c.ID, c.Severity, c.Summary)
		}
	}
	return out.String()
}

// Check explains one check as Markdown that also reads well as text.
func Check(c *checks.Check) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n%s. Usual severity: %s.", c.ID, c.Summary, c.Severity)
	if c.Slow {
		out.WriteString(" A quick run leaves it out.")
	}
	fmt.Fprintf(&out, "\n\n%s\n", c.Manual.Text)
	for i, t := range c.Thresholds {
		if i == 0 {
			out.WriteString("\nThresholds:\n\n")
		}
		fmt.Fprintf(&out, "- `%s` (%d): %s.\n", t.Name, t.Default, t.Meaning)
	}
	out.WriteString("\nIt fires on:\n\n" + example(c.Manual.Fires, nil))
	out.WriteString("\nIt stays quiet on:\n\n" + example(c.Manual.Quiet, c.Manual.Fires))
	return out.String()
}

// example shows a repository file by file. One that the earlier example has too is only named.
func example(files, earlier []checks.ExampleFile) string {
	text := "```text\n"
	for _, f := range files {
		name, _, _ := strings.Cut(f.Path, " | ")
		if slices.Contains(earlier, f) && f.Path != checks.Later {
			text += "── " + name + " (as above)\n"
		} else {
			text += "── " + name + "\n" + f.Content
		}
	}
	return text + "```\n"
}

// Page is the part of the checks page that the code defines.
func Page(suites []*checks.Suite) string {
	var out strings.Builder
	out.WriteString("| Check | Severity | Finds |\n|---|---|---|\n")
	for _, suite := range suites {
		for _, c := range suite.Checks {
			fmt.Fprintf(&out, "| [`%s`](#%s) | %s | %s |\n", c.ID, strings.ReplaceAll(c.ID, "/", ""), c.Severity, c.Summary)
		}
	}
	for _, suite := range suites {
		fmt.Fprintf(&out, "\n## The %s suite\n\n%s\n", suite.Name, suite.About)
		for _, c := range suite.Checks {
			out.WriteString("\n" + Check(c))
		}
	}
	return out.String()
}

// Explain describes a suite or a check, and is empty for any other name.
func Explain(suites []*checks.Suite, name string) string {
	for _, suite := range suites {
		if suite.Name == name {
			return suite.About + "\n\n" + List([]*checks.Suite{suite})
		}
		for _, c := range suite.Checks {
			if c.ID == name {
				return Check(c)
			}
		}
	}
	return ""
}
