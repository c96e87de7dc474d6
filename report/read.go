package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

// countOrList is a number in the flat shape, and an array in the nested one.
type countOrList[T any] struct {
	count int
	items []T
}

func (c *countOrList[T]) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		return json.Unmarshal(data, &c.count)
	}
	c.count = len(items)
	if json.Unmarshal(data, &c.items) != nil { // another tool's items still count
		c.items = nil
	}
	return nil
}

// Read parses a stored report in either shape and any encoding. One that another tool wrote has only the
// marker's fields, and FormatVersion 0.
func Read(data []byte) (*Report, error) {
	text := textfile.Decode(data)
	if !json.Valid(text) {
		_, fault := yamldoc.ParseJSON(text)
		return nil, fmt.Errorf("it is not valid JSON: %w", fault)
	}
	r := &Report{}
	stored := struct {
		*Report
		Timestamp      string                     `json:"timestamp"`
		Inventory      *inventory                 `json:"inventory"`
		TrifectaIssues countOrList[trifectaIssue] `json:"trifectaIssues"`
		BrokenRefs     countOrList[BrokenRef]     `json:"brokenRefs"`
	}{Report: r}
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, fmt.Errorf("it is not a dream report: %w", err)
	}
	var ok bool
	switch r.Timestamp, ok = textfile.ParseTime(stored.Timestamp, time.UTC); {
	case stored.Timestamp == "":
		return nil, errors.New("it has no timestamp")
	case !ok:
		return nil, errors.New("its timestamp " + textfile.DateFault(stored.Timestamp))
	}
	r.TrifectaIssues, r.BrokenRefs = stored.TrifectaIssues.count, stored.BrokenRefs.count
	r.Scan.Broken = stored.BrokenRefs.items
	for _, issue := range stored.TrifectaIssues.items {
		r.Scan.LoneSkills = append(r.Scan.LoneSkills, LoneSkill{Name: issue.Skill})
	}
	if inv := stored.Inventory; inv != nil {
		r.Skills, r.Instructions, r.Prompts, r.Agents = inv.Skills, inv.Instructions, inv.Prompts, inv.Agents
	}
	return r, nil
}
