package design

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

const statePath = ".design/STATE.md"

var (
	blockTag    = regexp.MustCompile(`^<(/?)([a-z_]+)>\s*$`)
	blockerLine = regexp.MustCompile(`^\[[^\]]+\]\s*\[[^\]]+\]:`)
	resolved    = regexp.MustCompile(`(?i)\(resolved\)|\[resolved\]|\bresolved:`)
	pendingLine = regexp.MustCompile(`^M-\d+:.*\|\s*status:\s*["']?pending["']?$`)
)

func stateFile() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/state-file", Severity: checks.Warn, Summary: "Faults for which the pipeline would reject STATE.md, and its other files that are not valid JSON",
		Advice: "Correct the pipeline's state files", Minutes: 2,
	}, judgeStateFile)
}

func judgeStateFile(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	v := p.start(statePath)
	if v.skipped != "" {
		return v
	}
	v.findings = slices.Clone(p.faults)
	if _, fault := p.dir.Lookup("config.json").JSON(); fault != nil {
		v.add(checks.Warn, ".design/config.json", fault.Line, "json", fault.AsJSON())
	}
	return v
}

// line is one line of a block, trimmed.
type line struct {
	number int
	text   string
}

// state is STATE.md, read leniently.
type state struct {
	exists, recognised bool
	// blocks has the frontmatter under the empty name.
	blocks map[string][]line
	faults []checks.Finding
}

func readState(f *workspace.File) state {
	st := state{exists: f != nil, blocks: map[string][]line{}}
	doc, err := f.Document()
	if err != nil {
		return st
	}
	fault := func(number int, key, message string) {
		st.faults = append(st.faults, checks.Finding{Severity: checks.Warn, Path: statePath, Line: number, Key: key, Message: message})
	}
	const frontmatter = ""
	block, opened, inComment := frontmatter, 1, false
	if strings.TrimSpace(string(doc.Lines().Text(1))) != "---" {
		opened = 0
		fault(1, "frontmatter", "has no frontmatter")
	}
	unclosed := func() {
		if opened > 0 && block == frontmatter {
			fault(opened, "frontmatter", "has frontmatter that no --- line closes")
		} else if opened > 0 {
			fault(opened, "unclosed "+block, fmt.Sprintf("has a <%s> block that is never closed", block))
		}
	}
	for n := opened + 1; n <= doc.Lines().Count(); n++ {
		raw := string(doc.Lines().Text(n))
		text := strings.TrimSpace(raw)
		switch tag := blockTag.FindStringSubmatch(raw); {
		case tag != nil && tag[1] == "":
			unclosed()
			if _, twice := st.blocks[tag[2]]; twice {
				fault(n, "twice "+tag[2], fmt.Sprintf("has a second <%s> block", tag[2]))
			}
			block, opened, inComment = tag[2], n, false
			st.blocks[block] = slices.Clip(st.blocks[block]) // records that the block is there, even if it stays empty
		case tag != nil && tag[2] == block, block == frontmatter && text == "---":
			opened = 0
		case inComment || strings.HasPrefix(text, "<!--"):
			inComment = !strings.Contains(text, "-->")
		case opened > 0 && text != "":
			st.blocks[block] = append(st.blocks[block], line{n, text})
		}
	}
	unclosed()
	_, hasPosition := st.blocks["position"]
	st.recognised = hasPosition || st.field("", "stage").number > 0 || st.field("", "pipeline_state_version").number > 0
	if !hasPosition {
		fault(1, "position", "has no <position> block")
	}
	for _, l := range st.blocks["blockers"] {
		if !blockerLine.MatchString(l.text) {
			fault(l.number, "blocker "+l.text, "has a blocker that does not read [stage] [date]: text")
		}
	}
	for _, l := range st.blocks["connections"] {
		name, value := split(l.text)
		if !slices.Contains([]string{"available", "unavailable", "not_configured", "permission_denied", "unreachable", "not_loaded"}, value) {
			fault(l.number, "connection "+name, "has a connection whose value is not available, unavailable or not_configured")
		}
	}
	return st
}

// split cuts at the first colon, and strips one pair of quotes.
func split(text string) (key, value string) {
	key, value, _ = strings.Cut(text, ":")
	if value = strings.TrimSpace(value); len(value) >= 2 && strings.Contains(`"'`, value[:1]) && value[len(value)-1] == value[0] {
		value = value[1 : len(value)-1]
	}
	return strings.TrimSpace(key), value
}

// field returns a key's value in one block. Other blocks have a stage too, so the whole file is never searched.
func (st state) field(block, key string) line {
	for _, l := range st.blocks[block] {
		if name, value := split(l.text); name == key {
			return line{l.number, value}
		}
	}
	return line{}
}

func (st state) stage() line {
	front, position := st.field("", "stage"), st.field("position", "stage")
	if front.text != "" {
		return front
	}
	return cmp.Or(position, front)
}

func (st state) count(block string, counts func(text string) bool) int {
	n := 0
	for _, l := range st.blocks[block] {
		if counts(l.text) {
			n++
		}
	}
	return n
}

func (st state) counts() report.DesignCounts {
	return report.DesignCounts{
		Connections: st.count("connections", func(text string) bool { _, value := split(text); return value == "available" }),
		Blockers:    st.count("blockers", func(text string) bool { return !resolved.MatchString(text) }),
		MustHaves:   st.count("must_haves", pendingLine.MatchString),
	}
}

// values returns what the file says, without its keys, tags and comments.
func (st state) values() string {
	var values []string
	for block, lines := range st.blocks {
		for _, l := range lines {
			text, _, _ := strings.Cut(l.text, "| status:")
			if _, value, keyed := strings.Cut(text, ":"); keyed && block != "todos" {
				text = value
			}
			values = append(values, text)
		}
	}
	return strings.Join(values, " ")
}
