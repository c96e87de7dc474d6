package yamldoc

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// Past these, the parser's own limits and its search for repeated keys take over.
const maxSimpleKey, maxSimpleKeys, maxSimpleText = 100, 50, 16 << 10

// parseSimple reads what most frontmatter is, without the parser: keys in the first column, each with a scalar on its
// line or a list of scalars below. It returns nil for anything else, faults included.
func parseSimple(text string) *yaml.Node {
	text, ok := strings.CutPrefix(text, "---\n")
	if !ok || len(text) > maxSimpleText || !isPrintable(text) {
		return nil
	}
	// One allocation holds every node, since a line makes at most two.
	nodes := make([]yaml.Node, 1, 2*strings.Count(strings.TrimSuffix(text, "\n"), "\n")+3)
	keep := func(node yaml.Node) *yaml.Node {
		nodes = append(nodes, node)
		return &nodes[len(nodes)-1]
	}
	root := &nodes[0]
	*root = yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Line: 2}
	var list *yaml.Node // the value that "- " lines add to
	marker, number := "", 1
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimRight(line, " \n")
		if content := strings.TrimLeft(line, " "); list != nil && strings.HasPrefix(content, "- ") {
			if len(list.Content) == 0 {
				marker = line[:len(line)-len(content)+len("- ")]
			}
			written, aligned := strings.CutPrefix(line, marker)
			item, ok := simpleScalar(written, number)
			if !aligned || !ok {
				return nil
			}
			list.Kind, list.Tag, list.Content = yaml.SequenceNode, "!!seq", append(list.Content, keep(item))
			continue
		}
		key, written, ok := strings.Cut(line, ":")
		if !ok || !isSimpleKey(key) || len(root.Content) == 2*maxSimpleKeys || hasKey(root, key) {
			return nil
		}
		value := yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: number}
		if written != "" {
			if value, ok = simpleScalar(written[1:], number); !ok || written[0] != ' ' {
				return nil
			}
		}
		root.Content = append(root.Content, keep(yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: key, Line: number}), keep(value))
		if list = nil; written == "" {
			list = root.Content[len(root.Content)-1]
		}
	}
	if root.Content == nil {
		return nil
	}
	return root
}

// isPrintable is false for tabs, carriage returns, and the characters that YAML forbids or takes for a line's end.
func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' && r != '\n' || 0x7f <= r && r < 0xa0 || r == 0x2028 || r == 0x2029 || r == 0xfeff || utf8.RuneError <= r && r <= 0xffff
	})
}

func isSimpleKey(key string) bool {
	return key != "" && len(key) <= maxSimpleKey && key[0] != '-' && !strings.ContainsFunc(key, func(r rune) bool {
		return r != '-' && r != '_' && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func hasKey(root *yaml.Node, key string) bool {
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value == key {
			return true
		}
	}
	return false
}

func simpleScalar(written string, line int) (yaml.Node, bool) {
	node := yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: written, Line: line}
	switch {
	case written == "":
		return node, false
	case written[0] == '"' || written[0] == '\'':
		inner, closed := strings.CutSuffix(written[1:], written[:1])
		node.Value = inner
		return node, closed && strings.IndexByte(inner, written[0]) < 0 && strings.IndexByte(inner, '\\') < 0
	case strings.IndexByte(" -?:,[]{}#&*!|>%@`<=", written[0]) >= 0 || strings.Contains(written, ": ") || strings.Contains(written, " #") || strings.HasSuffix(written, ":"):
		return node, false
	case written == "true" || written == "false":
		node.Tag = "!!bool"
	case strings.IndexByte("0123456789+.~", written[0]) >= 0:
		_, err := time.Parse(time.DateOnly, written)
		node.Tag = "!!timestamp"
		return node, err == nil // numbers have too many spellings
	}
	return node, node.Tag == "!!bool" || !strings.EqualFold(written, "null") && !strings.EqualFold(written, "true") && !strings.EqualFold(written, "false")
}
