package report

import (
	"time"
)

// goodIssues is the most issues with which the nested shape's health is still "good".
const goodIssues = 5

type inventory struct {
	Skills       int `json:"skills"`
	Instructions int `json:"instructions"`
	Prompts      int `json:"prompts"`
	Agents       int `json:"agents"`
	Total        int `json:"total"`
}

type trifectaIssue struct {
	Type   string `json:"type"`
	Skill  string `json:"skill"`
	Detail string `json:"detail"`
}

// NestedJSON renders dream-report.json in the shape that the Alex extension reads: arrays in place of the
// two counts. Every other field of the flat shape follows.
func (r *Report) NestedJSON() ([]byte, error) {
	nested := struct {
		SchemaVersion  int             `json:"schemaVersion"`
		Timestamp      time.Time       `json:"timestamp"`
		Workspace      string          `json:"workspace"`
		Inventory      inventory       `json:"inventory"`
		TrifectaIssues []trifectaIssue `json:"trifectaIssues"`
		BrokenRefs     []BrokenRef     `json:"brokenRefs"`
		Health         string          `json:"health"`
		*Report
	}{
		1, r.Timestamp, ".", inventory{r.Skills, r.Instructions, r.Prompts, r.Agents, r.Skills + r.Instructions + r.Prompts + r.Agents},
		[]trifectaIssue{}, append([]BrokenRef{}, r.Scan.Broken...), "healthy", r,
	}
	for _, skill := range r.Scan.LoneSkills {
		nested.TrifectaIssues = append(nested.TrifectaIssues, trifectaIssue{"orphan-skill", skill.Name, "no instruction or prompt"})
	}
	if issues := r.TrifectaIssues + r.BrokenRefs; issues > goodIssues {
		nested.Health = "needs-attention"
	} else if issues > 0 {
		nested.Health = "good"
	}
	return Encode(nested)
}
