package yamldoc

import (
	"bytes"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// Value is a scalar, a list or a map. The zero value is an absent one, and every method accepts it.
type Value struct {
	node *yaml.Node
	line int
}

func valueOf(node *yaml.Node) Value {
	line := node.Line
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return Value{node, line}
}

func (v Value) is(kind yaml.Kind) bool { return v.node != nil && v.node.Kind == kind }

// Exists reports whether the value is there at all, even as null.
func (v Value) Exists() bool { return v.node != nil }

// IsMap reports whether the value is a map.
func (v Value) IsMap() bool { return v.is(yaml.MappingNode) }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.is(yaml.SequenceNode) }

// IsEmpty reports whether the value is absent, null, blank, or a list or map of nothing.
func (v Value) IsEmpty() bool {
	return v.node == nil || len(v.node.Content) == 0 && strings.TrimSpace(v.Text()) == ""
}

// Line is the line of the value's key, or of the value itself in a list. It is 0 for an absent value.
func (v Value) Line() int { return v.line }

// Find returns where a part of a scalar stands in the file that it was read from. The span is empty if the part is
// escaped there, or is not on the scalar's first line.
func (v Value) Find(lines *textfile.Lines, part string) textfile.Span {
	if !strings.Contains(v.Text(), part) || v.node.Line < 1 || v.node.Line > lines.Count() {
		return textfile.Span{}
	}
	line, start := lines.Text(v.node.Line), 0
	for column := 1; column < v.node.Column && start < len(line); column++ {
		_, size := utf8.DecodeRune(line[start:])
		start += size
	}
	i := bytes.Index(line[start:], []byte(part))
	if i < 0 {
		return textfile.Span{}
	}
	start += lines.Start(v.node.Line) + i
	return textfile.Span{Start: start, End: start + len(part)}
}

// Text returns a scalar as written, without quotes. It is empty for null and for anything else.
func (v Value) Text() string {
	if !v.is(yaml.ScalarNode) || v.node.Tag == "!!null" {
		return ""
	}
	return v.node.Value
}

// IsTrue reports whether the value is the word true.
func (v Value) IsTrue() bool { return strings.EqualFold(v.Text(), "true") }

// Get follows keys through nested maps.
func (v Value) Get(keys ...string) Value {
	for _, want := range keys {
		var next Value
		for key, value := range v.Fields() {
			if key == want {
				next = value
				break
			}
		}
		v = next
	}
	return v
}

// Fields returns a map's keys and values in order.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; v.IsMap() && i+1 < len(v.node.Content); i += 2 {
			key, value := v.node.Content[i], valueOf(v.node.Content[i+1])
			value.line = key.Line
			if !yield(key.Value, value) {
				return
			}
		}
	}
}

// Items returns a list's members. Any other value that is not empty is a list of itself.
func (v Value) Items() []Value {
	if !v.IsList() {
		if v.IsEmpty() {
			return nil
		}
		return []Value{v}
	}
	items := make([]Value, len(v.node.Content))
	for i, node := range v.node.Content {
		items[i] = valueOf(node)
	}
	return items
}

// Texts returns the scalars among Items.
func (v Value) Texts() []string {
	var texts []string
	for _, item := range v.Items() {
		if text := item.Text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// IsString reports whether the value is text in quotes, or YAML text that is no number, date or boolean.
func (v Value) IsString() bool { return v.is(yaml.ScalarNode) && v.node.Tag == "!!str" }

// IsBool reports whether the value is that boolean, and not the word in quotes.
func (v Value) IsBool(want bool) bool {
	return v.is(yaml.ScalarNode) && v.node.Tag == "!!bool" && v.IsTrue() == want
}

// Int returns a number's whole part, or fallback for any other value.
func (v Value) Int(fallback int) int {
	n, err := strconv.ParseFloat(v.Text(), 64)
	if err != nil || v.IsString() || math.IsNaN(n) || math.Abs(n) > math.MaxInt32 {
		return fallback
	}
	return int(n)
}

// Split is Items, but also takes a scalar as a list that is separated by commas.
func (v Value) Split() []Value {
	if v.Text() == "" {
		return v.Items()
	}
	var items []Value
	for part := range strings.SplitSeq(v.Text(), ",") {
		items = append(items, Value{&yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(part)}, v.line})
	}
	return items
}
