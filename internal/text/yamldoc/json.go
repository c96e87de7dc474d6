package yamldoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// maxJSONValues bounds the tree's memory, at about 150 bytes a value.
const maxJSONValues = 1_000_000

// ParseJSON reads UTF-8 JSON into the same tree as YAML, so that a value of the wrong type spoils nothing else.
func ParseJSON(text []byte) (Value, *SyntaxError) {
	lines := textfile.NewLines(text)
	if !json.Valid(text) {
		return Value{}, jsonFault(text, lines)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	open := []*yaml.Node{{}}
	counted, column := 0, 1
	for values := 0; values <= maxJSONValues; {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n,:"))
		token, err := decoder.Token()
		if err == io.EOF { // the text is valid, so there is no other error
			return valueOf(open[0].Content[0]), nil
		}
		node := &yaml.Node{Kind: yaml.ScalarNode, Line: lines.Number(start)}
		if lines.Start(node.Line) > counted {
			counted, column = lines.Start(node.Line), 1
		}
		counted, column = start, column+utf8.RuneCount(text[counted:start])
		node.Column = column
		parent := open[len(open)-1]
		switch token := token.(type) {
		case string:
			node.Tag, node.Value = "!!str", token
		case json.Number:
			node.Tag, node.Value = "!!float", token.String()
		case bool:
			node.Tag, node.Value = "!!bool", strconv.FormatBool(token)
		case nil:
			node.Tag = "!!null"
		case json.Delim:
			if token == '}' || token == ']' {
				open = open[:len(open)-1]
				continue
			}
			if node.Kind, open = yaml.MappingNode, append(open, node); token == '[' {
				node.Kind = yaml.SequenceNode
			}
		}
		parent.Content = append(parent.Content, node)
		values++
	}
	return Value{}, &SyntaxError{Line: 1, Column: 1, Cause: "it has more than the limit of 1,000,000 values", PastLimit: true}
}

func jsonFault(text []byte, lines *textfile.Lines) *SyntaxError {
	err := json.Unmarshal(text, new(json.RawMessage))
	fault := &SyntaxError{Line: 1, Column: 1, Cause: err.Error()}
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return fault
	}
	at := max(int(syntax.Offset)-1, 0)
	fault.Line = lines.Number(at)
	switch before := bytes.TrimSpace(text[:at]); {
	case len(bytes.TrimSpace(text)) == 0:
		fault.Cause = "it is empty"
	case strings.HasPrefix(fault.Cause, "invalid character '/'"):
		fault.Cause = "it has a comment, which JSON does not allow"
	case bytes.HasSuffix(before, []byte(",")) && bytes.ContainsAny(text[at:at+1], "}]"):
		fault.Cause = "it has a comma after the last member, which JSON does not allow"
	}
	return fault
}

// WithoutComments blanks the comments and trailing commas that editors allow in JSON. Every line keeps its number.
func WithoutComments(text []byte) []byte {
	out := bytes.Clone(text)
	comma := -1
	for i := 0; i < len(out); i++ {
		switch c := out[i]; {
		case c == '"':
			for i++; i < len(out) && out[i] != '"'; i++ {
				if out[i] == '\\' {
					i++
				}
			}
			comma = -1
		case c == '/' && i+1 < len(out) && (out[i+1] == '/' || out[i+1] == '*'):
			closing := map[byte]string{'/': "\n", '*': "*/"}[out[i+1]]
			end := len(out)
			if n := bytes.Index(out[i+2:], []byte(closing)); n >= 0 {
				end = i + 2 + n + len(closing)
			}
			for ; i < end; i++ {
				if out[i] != '\n' {
					out[i] = ' '
				}
			}
			i--
		case c == ',':
			comma = i
		case (c == '}' || c == ']') && comma >= 0:
			out[comma], comma = ' ', -1
		case c > ' ':
			comma = -1
		}
	}
	return out
}
