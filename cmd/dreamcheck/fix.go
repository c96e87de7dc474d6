package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dreamcheck/dreamcheck/internal/atomicfile"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/fix"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// repair makes the fixes, or with --dry-run prints them.
func (c *checkRun) repair(cmd *cobra.Command, dir string) error {
	return withFolder(&c.input, cmd, dir, (*dream.Dream).Repair, func(d *dream.Dream, plan *fix.Plan) error {
		for _, why := range plan.Declined {
			note(cmd, "%s", why)
		}
		if len(plan.Changes) == 0 {
			note(cmd, "nothing to fix")
		}
		if c.dryRun {
			return c.write(cmd, []byte(printable(plan.Diff())))
		}
		// A signal ends the run only once every changed file has been named.
		held, release := atomicfile.HoldSignals(cmd.Context())
		defer release()
		made, err := plan.Apply(held, d.Dir)
		for _, change := range made {
			if change.NewPath != "" {
				note(cmd, "renamed %s to %s", change.Path, change.NewPath)
			} else {
				note(cmd, "fixed %s", change.Path)
			}
		}
		c.options.Scope = plan.PathAfter(c.options.Scope)
		for i, name := range c.options.Files {
			c.options.Files[i] = plan.PathAfter(name)
		}
		return cmp.Or(err, context.Cause(held))
	})
}

// printable keeps tabs and line ends, so that an ordinary diff still applies.
func printable(diff string) string {
	var out strings.Builder
	for line := range strings.Lines(diff) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		parts := strings.Split(text, "\t")
		for i, part := range parts {
			parts[i] = format.Plain(part)
		}
		line = strings.Join(parts, "\t") + line[len(text):]
		// A runner would take this line of context for a command. Removed and added again, it changes the same.
		if strings.HasPrefix(strings.TrimSpace(line), "::") && strings.Count(line, "::") > 1 {
			line = "-" + line[1:] + "+" + line[1:]
		}
		out.WriteString(line)
	}
	return out.String()
}
