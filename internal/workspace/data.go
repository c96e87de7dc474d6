package workspace

import (
	"errors"

	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// JSON parses a file. An absent file gives an absent value and no fault.
func (f *File) JSON() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(yamldoc.ParseJSON) }

// YAML is like JSON.
func (f *File) YAML() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(yamldoc.Parse) }

// PyYAML is YAML for a file that a Python program reads, to which a repeated key is no fault.
func (f *File) PyYAML() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(yamldoc.ParseLastWins) }

// TOML is like JSON.
func (f *File) TOML() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(yamldoc.ParseTOML) }

func (f *File) parse(with func([]byte) (yamldoc.Value, *yamldoc.SyntaxError)) (yamldoc.Value, *yamldoc.SyntaxError) {
	if !f.Resolve().IsRegular() {
		return yamldoc.Value{}, nil
	}
	doc, err := f.Document()
	if err != nil {
		return yamldoc.Value{}, &yamldoc.SyntaxError{Line: 1, Column: 1, Cause: err.Error(), PastLimit: errors.Is(err, source.ErrTooLarge)}
	}
	return with(doc.Text)
}
