// Package filetype says from its name what a file holds.
package filetype

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
)

// IsCode reports whether a file is a program's source. Manifests and data are not.
func IsCode(name string) bool {
	switch path.Ext(name) {
	case ".go", ".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".rs", ".java", ".kt", ".scala", ".swift", ".c", ".h", ".cc", ".cpp", ".hpp",
		".cs", ".rb", ".php", ".ex", ".exs", ".erl", ".hs", ".lua", ".dart", ".zig", ".sh", ".bash", ".ps1", ".sql", ".proto", ".tf", ".vue", ".svelte":
		return true
	}
	return false
}

// IsProse reports whether a file is a document, in Markdown or another markup.
func IsProse(name string) bool {
	ext := path.Ext(name)
	return markdown.IsMarkdown(name) || ext == ".rst" || ext == ".adoc"
}

// Build is a kind of file that defines the targets of a command.
type Build string

// The kinds of build file.
const (
	PackageJSON Build = "package.json"
	Makefile    Build = "Makefile"
	Justfile    Build = "justfile"
	Taskfile    Build = "Taskfile"
)

// BuildOf returns the kind of a build file, or of a part that one may include. It is empty for any other file.
func BuildOf(name string) Build {
	name = strings.ToLower(name)
	switch ext := path.Ext(name); {
	case name == "package.json":
		return PackageJSON
	case IsProse(name):
	case name == "makefile", name == "gnumakefile", ext == ".mk", ext == ".mak", ext == ".make", ext == ".makefile",
		strings.HasPrefix(name, "makefile."), strings.HasPrefix(name, "makefile-"):
		return Makefile
	case name == "justfile", ext == ".justfile", ext == ".just":
		return Justfile
	case strings.HasPrefix(name, "taskfile") && (ext == ".yml" || ext == ".yaml"):
		return Taskfile
	}
	return ""
}

// IsWritten reports whether a file is a document, source or build file.
func IsWritten(name string) bool { return IsCode(name) || IsProse(name) || BuildOf(name) != "" }

// IsMedia reports whether a file is a picture, a recording, a font or an archive.
func IsMedia(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".svg", ".excalidraw", ".drawio", ".pdf", ".mp3", ".mp4", ".mov", ".woff", ".woff2", ".ttf", ".zip", ".gz", ".tgz", ".jar":
		return true
	}
	return false
}
