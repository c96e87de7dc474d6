package yamldoc

import (
	"encoding/json"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

var (
	flatField   = regexp.MustCompile(`^([\w][\w.-]*)[ \t]*[:=][ \t]*(.*)$`)
	quotedStart = regexp.MustCompile(`^("(?:[^"\\]|\\.)*"|'[^']*')[ \t]*(#.*)?$`)
	listMember  = regexp.MustCompile(`\s*("(?:[^"\\]|\\.)*"|'[^']*'|[^,]+)\s*,?`)
)

// ParseFlat reads "key: value" lines one by one, as tools do that never call a YAML parser. It cannot fail,
// so it also recovers the keys of malformed YAML, and of simple TOML. It knows quotes, inline lists,
// "- " lists and continuation lines. Where a key is repeated, the first counts.
func ParseFlat(text []byte) Value {
	root := &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	var open *yaml.Node // the value that indented lines add to
	var parts []string
	finish := func() {
		if len(parts) > 0 && open.Kind == yaml.ScalarNode {
			open.Tag, open.Value = "", strings.TrimSpace(open.Value+" "+strings.Join(parts, " "))
		}
		parts = nil
	}
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		trimmed := strings.TrimSpace(line)
		member, isMember := strings.CutPrefix(trimmed, "- ")
		switch field := flatField.FindStringSubmatch(strings.TrimRight(line, " \t\r\n")); {
		case field != nil:
			finish()
			open = flatValue(field[2], number)
			root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: field[1], Line: number}, open)
		case open == nil || trimmed == "" || trimmed[0] == '#':
		case isMember && open.Value == "" && len(parts) == 0:
			open.Kind = yaml.SequenceNode
			open.Content = append(open.Content, flatScalar(member, number))
		case line[0] == ' ' || line[0] == '\t':
			parts = append(parts, trimmed)
		}
	}
	finish()
	return valueOf(root)
}

func flatValue(text string, line int) *yaml.Node {
	if text != "" && strings.Trim(text, "|>+-") == "" {
		text = ""
	}
	plain := flatScalar(text, line)
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(plain.Value, "]") {
		return plain
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: line}
	for _, member := range listMember.FindAllStringSubmatch(plain.Value[1:len(plain.Value)-1], -1) {
		list.Content = append(list.Content, flatScalar(member[1], line))
	}
	return list
}

func flatScalar(text string, line int) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: line}
	text = strings.TrimSpace(text)
	if quoted := quotedStart.FindStringSubmatch(text); quoted != nil {
		if json.Unmarshal([]byte(quoted[1]), &node.Value) != nil {
			node.Value = quoted[1][1 : len(quoted[1])-1]
		}
		return node
	}
	text, _, _ = strings.Cut(" "+text, " #")
	if node.Value = strings.TrimSpace(text); node.Value == "null" || node.Value == "~" {
		node.Tag, node.Value = "!!null", ""
	}
	return node
}
