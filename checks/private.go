package checks

import "cmp"

// Public is a finding without the text of its files. Counts and ages may stay.
type Public struct {
	// Path replaces one that is itself a title. It may be empty.
	Path string
	// Message may be empty, and then only the check and the place are told.
	Message string
}

// isPrivate reports whether a file's text must stay out of what is stored or published: git ignores it, or it is a chat memory.
func (in Input) isPrivate(path string) bool {
	s := in.Workspace
	return path != "" && (s.IsLocal(path) || s.IsMemory(path))
}

// Withheld returns the finding as anyone may see it.
func (f Finding) Withheld() Finding {
	if f.IsPrivate {
		f.Path, f.Message = cmp.Or(f.Public.Path, f.Path), cmp.Or(f.Public.Message, "has a finding that would quote private text; run dreamcheck in a terminal to read it")
		f.Target, f.Group = "", ""
	}
	return f
}
