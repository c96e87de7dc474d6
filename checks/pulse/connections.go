package pulse

import (
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
)

func connectionsCheck() *checks.Check {
	return &checks.Check{
		ID:       "pulse/connections",
		Severity: checks.Warn,
		Summary:  "Connection health below 95%",
		Manual:   checks.ReadManual(docs, "connections"),
		Advice:   "Mend the broken references that start in agent files",
		Minutes:  5,
		Run:      runConnections,
	}
}

func runConnections(p *checks.Pass) {
	scan := ScanOf(p.Input)
	count := scan.Skills + scan.Instructions + scan.Prompts
	if count == 0 {
		p.Skip("there are no skills, instructions or prompts")
		return
	}
	examineInventory(p)
	if health := connectionHealth(count, len(scan.Broken)); health < goodConnections {
		// Each broken reference is a finding already. Only the rituals give their share a meaning of its own.
		severity := checks.Info
		if keepsRituals(p.Input) {
			severity = checks.Warn
		}
		p.Report(checks.Finding{Severity: severity, Reason: checks.Advice, Message: fmt.Sprintf("connection health is %d%%: skills, instructions and prompts number %d, and their broken references %d", health, count, len(scan.Broken))})
	}
}
