// Package yamldoc reads YAML as a tree of values that know their lines. It never expands aliases
// recursively and never converts scalars, so an alias bomb is harmless and 1.10 stays "1.10".
package yamldoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// SyntaxError is a fault in the text. Lines and columns count from 1; columns count characters.
type SyntaxError struct {
	Line, Column int
	Cause        string
	// PastLimit is set when the text may be sound, and is too large to tell.
	PastLimit bool
	// IsRepeatedKey is set for a fault that many parsers pass over.
	IsRepeatedKey bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// AsJSON ends a sentence about a JSON file.
func (e *SyntaxError) AsJSON() string {
	if e.PastLimit {
		return "was not read: " + e.Cause
	}
	return "is not valid JSON: " + e.Cause
}

// MaxSize bounds the YAML parser's memory, which is about 200 bytes for each byte of dense input.
const MaxSize = 1 << 20

// Parse reads the first document of UTF-8 text. An empty text gives a value that does not exist.
func Parse(text []byte) (Value, *SyntaxError) { return parse(text, false) }

// ParseLastWins is Parse as PyYAML reads: of a key that is given twice, the later value counts.
func ParseLastWins(text []byte) (Value, *SyntaxError) { return parse(text, true) }

func parse(text []byte, lastWins bool) (Value, *SyntaxError) {
	if len(text) > MaxSize {
		return Value{}, &SyntaxError{Line: 1, Column: 1, Cause: "it is larger than the limit of 1 MiB", PastLimit: true}
	}
	text = bytes.ToValidUTF8(text, []byte("\ufffd")) // bytes of an older encoding are no fault of the syntax
	var document yaml.Node
	err := yaml.Unmarshal(text, &document)
	if err != nil && surrogatePair.Match(text) {
		err = yaml.Unmarshal(surrogatePair.ReplaceAllFunc(text, joinSurrogates), &document)
	}
	if err != nil {
		return Value{}, describe(err)
	}
	if len(document.Content) == 0 {
		return Value{}, nil
	}
	if lastWins {
		dropRepeatedKeys(document.Content[0])
	} else if err := duplicateKey(document.Content[0]); err != nil {
		return Value{}, err
	}
	return valueOf(document.Content[0]), nil
}

// surrogatePair is how JSON escapes an emoji. The hosts' parsers accept it, and go-yaml does not.
var surrogatePair = regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

func joinSurrogates(pair []byte) []byte {
	var character string
	_ = json.Unmarshal([]byte(`"`+string(pair)+`"`), &character) // the pattern admits only valid pairs
	return []byte(character)
}

func describe(err error) *SyntaxError {
	const needsQuotes = "a value that starts with * or & needs quotes"
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &SyntaxError{Line: 1, Column: 1, Cause: err.Error()}
	}
	mark, cause := load.Mark, load.Message
	// The parser notices an unclosed construct only at its end; the fault is where it opens.
	switch load.ContextMsg {
	case "while scanning a quoted scalar":
		if cause == "found unexpected end of stream" || cause == "found unexpected document indicator" {
			mark, cause = load.ContextMark, "this quote is never closed"
		}
	case "while parsing a flow mapping":
		mark, cause = load.ContextMark, "the { here does not start a valid map; close it, or quote the value"
	case "while parsing a flow sequence":
		mark, cause = load.ContextMark, "the [ here does not start a valid list; close it, or quote the value"
	case "while scanning a simple key":
		mark, cause = load.ContextMark, "this line is neither a key nor indented under one"
	}
	if strings.HasPrefix(cause, "unknown anchor") { // far more often a glob or bold text than an alias
		cause = needsQuotes
	}
	switch cause {
	case "mapping values are not allowed in this context":
		cause = "a colon and a space inside a value need quotes around the value"
	case "did not find expected key":
		cause = "text follows a finished value; check the quotes and the indentation"
	case "did not find expected alphabetic or numeric character":
		cause = needsQuotes
	case "found character that cannot start any token":
		cause = "a value that starts with @, % or a backtick needs quotes, and a tab cannot indent"
	}
	return &SyntaxError{Line: max(mark.Line, 1), Column: max(mark.Column, 1), Cause: cause}
}

func duplicateKey(node *yaml.Node) *SyntaxError {
	if node.Kind == yaml.MappingNode {
		seen := make(map[string]bool, len(node.Content)/2)
		for i := 0; i < len(node.Content); i += 2 {
			key := node.Content[i]
			if key.Kind != yaml.ScalarNode || key.Value == "<<" {
				continue
			}
			if seen[key.Value] {
				return &SyntaxError{Line: key.Line, Column: key.Column, Cause: fmt.Sprintf("the key %s is given twice", key.Value), IsRepeatedKey: true}
			}
			seen[key.Value] = true
		}
	}
	for _, child := range node.Content {
		if err := duplicateKey(child); err != nil {
			return err
		}
	}
	return nil
}

func dropRepeatedKeys(node *yaml.Node) {
	if node.Kind == yaml.MappingNode {
		var kept []*yaml.Node
		places := map[string]int{}
		for pair := range slices.Chunk(node.Content, 2) {
			if i, seen := places[pair[0].Value]; seen {
				copy(kept[i:], pair)
			} else {
				places[pair[0].Value], kept = len(kept), append(kept, pair...)
			}
		}
		node.Content = kept
	}
	for _, child := range node.Content {
		dropRepeatedKeys(child)
	}
}
