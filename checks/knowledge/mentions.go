package knowledge

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxMention bounds the search backwards for the start of a path.
const maxMention = 300

// mentions are the Markdown files that a text names.
type mentions map[mentionKey]bool

// mentionKey is what a path says of a file: its name and its last folder. Either may be anyName, for a wildcard, a
// variable or a folder that goes unsaid.
type mentionKey struct{ folder, name string }

const (
	anyName = "*"
	// topFolder is the folder of a file at the repository's root, which a path may give any name.
	topFolder = "/"
)

// mentionsIn reads any file: a document is in memory already, and other files are not kept.
var mentionsIn = workspace.ContentFact(func(f *workspace.File) mentions {
	if markdown.IsMarkdown(f.Name) {
		return findMentions(f.Text())
	}
	raw, _ := f.Read() // what cannot be read names nothing
	if text := textfile.Decode(raw); !textfile.IsBinary(text) {
		return findMentions(text)
	}
	return nil
})

func findMentions(text []byte) mentions {
	var found mentions
	for offset := 0; ; {
		i := bytes.Index(text[offset:], []byte(".m"))
		if i < 0 {
			return found
		}
		dot := offset + i
		for offset = dot + 1; offset < len(text) && isWordByte(text[offset]) && text[offset] < 0x80; {
			offset++
		}
		if ext := string(text[dot:offset]); ext != ".md" && ext != ".mdx" && ext != ".mdc" && ext != ".markdown" {
			continue
		}
		start := dot
		for start > max(dot-maxMention, 0) && isPathByte(text[start-1]) {
			start--
		}
		name := textfile.Composed(strings.ReplaceAll(strings.ReplaceAll(string(text[start:offset]), `\`, "/"), "%20", " "))
		dir, last := path.Split(name)
		if last = strings.TrimLeft(last, "<>{"); strings.ContainsAny(last, "*}>$%") && !strings.HasPrefix(last, "**") {
			last = anyName
		}
		if last = strings.TrimPrefix(last, "**"); found == nil {
			found = mentions{}
		}
		found.add(dir, last)
	}
}

func (m mentions) add(dir, name string) {
	switch last := path.Base(dir); {
	case name == anyName:
		for folder := range strings.SplitSeq(dir, "/") {
			m[mentionKey{folder, anyName}] = true
		}
	case strings.Trim(last, "./") == "" || strings.ContainsAny(last, "*{<$%"):
		m[mentionKey{anyName, name}] = true
	default:
		m[mentionKey{last, name}], m[mentionKey{topFolder, name}] = true, true
	}
}

// keysOf returns the mentions that can mean f.
func keysOf(f *workspace.File) []mentionKey {
	if f.Parent.Parent == nil {
		return []mentionKey{{anyName, f.Name}, {topFolder, f.Name}}
	}
	return []mentionKey{{anyName, f.Name}, {f.Parent.Name, f.Name}, {f.Parent.Name, anyName}}
}

func isPathByte(c byte) bool {
	switch c {
	case '-', '_', '.', '/', '\\', '%', '*', '{', '}', '<', '>', '$', '+':
		return true
	}
	return isWordByte(c)
}

func isWordByte(c byte) bool {
	return c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// name reports whether one of the paths can mean f: its last folder, if it has one, is f's.
func (m mentions) name(f *workspace.File) bool {
	return slices.ContainsFunc(keysOf(f), func(key mentionKey) bool { return m[key] })
}

// mayMention leaves out the files that are not worth reading for paths.
func mayMention(f *workspace.File) bool {
	switch strings.ToLower(path.Ext(f.Name)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".svg", ".pdf", ".woff", ".woff2", ".ttf", ".otf", ".eot", ".mp3", ".mp4",
		".mov", ".ogg", ".wav", ".webm", ".zip", ".gz", ".tgz", ".jar", ".wasm", ".so", ".dll", ".exe", ".bin", ".db", ".lock", ".map", ".sum",
		".docx", ".pptx", ".xlsx", ".xsd", ".psd", ".vsix":
		return false
	}
	return f.IsRegular() && !strings.Contains(f.Name, "-lock.") && !strings.Contains(f.Name, ".min.")
}

// mayNameInOtherEncoding reports whether a file that is not UTF-8 may spell a name that then cannot be recognised.
func mayNameInOtherEncoding(from, f *workspace.File) bool {
	doc, err := from.Document()
	return err == nil && !textfile.IsASCII(f.Name) && !doc.IsUTF8()
}
