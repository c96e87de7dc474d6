package yamldoc

import (
	"errors"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v4"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// ParseTOML reads TOML into the same tree as YAML. Its error quotes nothing of the text, which may hold secrets.
func ParseTOML(text []byte) (Value, *SyntaxError) {
	if len(text) > MaxSize {
		return Value{}, &SyntaxError{Line: 1, Column: 1, Cause: "it is larger than the limit of 1 MiB", PastLimit: true}
	}
	if err := toml.Unmarshal(text, &map[string]any{}); err != nil {
		fault := &SyntaxError{Line: 1, Column: 1, Cause: "a key or table is defined twice"}
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			fault.Line, fault.Column = syntax.Position()
			fault.Cause = "it cannot be read from this line on"
		}
		return Value{}, fault
	}
	t := tomlTree{lines: textfile.NewLines(text)}
	var parser unstable.Parser
	root := &yaml.Node{Kind: yaml.MappingNode}
	table := root
	for parser.Reset(text); parser.NextExpression(); {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			t.set(table, expression)
		case unstable.ArrayTable:
			list := t.descend(root, expression)
			table = &yaml.Node{Kind: yaml.MappingNode, Line: t.line}
			list.Kind, list.Content = yaml.SequenceNode, append(list.Content, table)
		default:
			table = t.descend(root, expression)
		}
	}
	return valueOf(root), nil
}

type tomlTree struct {
	lines *textfile.Lines
	line  int // of the latest key
}

// descend follows a dotted key, and makes the tables that it lacks. In a list of tables it means the last.
func (t *tomlTree) descend(node *yaml.Node, expression *unstable.Node) *yaml.Node {
	for key := expression.Key(); key.Next(); {
		if node.Kind == yaml.SequenceNode {
			node = node.Content[len(node.Content)-1]
		}
		name := string(key.Node().Data)
		t.line = t.lines.Number(int(key.Node().Raw.Offset))
		next := valueOf(node).Get(name).node
		if next == nil {
			next = &yaml.Node{Kind: yaml.MappingNode, Line: t.line}
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: name, Line: t.line}, next)
		}
		node = next
	}
	return node
}

func (t *tomlTree) set(table *yaml.Node, pair *unstable.Node) {
	place := t.descend(table, pair)
	*place = *t.value(pair.Value())
}

func (t *tomlTree) value(v *unstable.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: string(v.Data), Line: t.line, Column: 1}
	switch children := v.Children(); v.Kind {
	case unstable.Array:
		for node.Kind = yaml.SequenceNode; children.Next(); {
			node.Content = append(node.Content, t.value(children.Node()))
		}
	case unstable.InlineTable:
		for node.Kind = yaml.MappingNode; children.Next(); {
			t.set(node, children.Node())
		}
	case unstable.String:
		node.Tag, node.Line = "!!str", t.lines.Number(int(v.Raw.Offset))
	}
	return node
}
