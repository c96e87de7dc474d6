package workspace

import (
	"errors"

	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

// JSON parses a file, once. An absent file gives an absent value and no fault.
func (f *File) JSON() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(asJSON) }

// YAML is like JSON.
func (f *File) YAML() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(asYAML) }

// PyYAML is YAML for a file that a Python program reads, to which a repeated key is no fault.
func (f *File) PyYAML() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(asPyYAML) }

// TOML is like JSON.
func (f *File) TOML() (yamldoc.Value, *yamldoc.SyntaxError) { return f.parse(asTOML) }

func (f *File) parse(as func(*File) parsed) (yamldoc.Value, *yamldoc.SyntaxError) {
	if f = f.Resolve(); !f.IsRegular() {
		return yamldoc.Value{}, nil
	}
	result := as(f)
	return result.value, result.fault
}

type parsed struct {
	value yamldoc.Value
	fault *yamldoc.SyntaxError
}

var (
	asJSON   = parsedBy(yamldoc.ParseJSON)
	asYAML   = parsedBy(yamldoc.Parse)
	asPyYAML = parsedBy(yamldoc.ParseLastWins)
	asTOML   = parsedBy(yamldoc.ParseTOML)
)

func parsedBy(parse func([]byte) (yamldoc.Value, *yamldoc.SyntaxError)) func(*File) parsed {
	return ContentFact(func(f *File) parsed {
		doc, err := f.Document()
		if err != nil {
			return parsed{fault: &yamldoc.SyntaxError{Line: 1, Column: 1, Cause: err.Error(), PastLimit: errors.Is(err, source.ErrTooLarge)}}
		}
		value, fault := parse(doc.Text)
		return parsed{value, fault}
	})
}
