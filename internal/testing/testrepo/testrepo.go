// Package testrepo builds folders and real git repositories for tests.
package testrepo

import (
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	_ "modernc.org/sqlite" // for files with the marker sql
)

// Now is the clock of all tests.
func Now() time.Time { return time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC) }

// Repo is a temporary folder.
type Repo struct {
	Dir string
	// Time is given to the files and commits made from now on. It starts a day before Now.
	Time time.Time
	t    testing.TB
}

// New returns a folder, outside git, with the files of a txtar archive.
func New(t testing.TB, archive string) *Repo {
	t.Helper()
	r := &Repo{Dir: t.TempDir(), Time: Now().AddDate(0, 0, -1), t: t}
	return r.Add(archive)
}

// NewGit returns a repository whose first commit, some days before Now, holds the files of an archive.
func NewGit(t testing.TB, daysAgo int, archive string) *Repo {
	t.Helper()
	r := New(t, "").At(daysAgo).Add(archive)
	r.Git("init", "--quiet", "--initial-branch=main")
	r.Commit("first")
	return r
}

// At sets Time to some days before Now.
func (r *Repo) At(daysAgo int) *Repo {
	r.Time = Now().AddDate(0, 0, -daysAgo)
	return r
}

// Add writes the files of an archive. Markers after a name, as in "a.md | bom crlf", say how to store a file:
// bom, crlf, cr, utf16, utf16be, cp1252, unescape (as a Go string), executable,
// symlink (the content is the target), or sql (a database's statements).
func (r *Repo) Add(archive string) *Repo {
	r.t.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		r.Write(f.Name, string(f.Data))
	}
	return r
}

// Write writes one file. Its name may have the markers of Add.
func (r *Repo) Write(name, content string) {
	r.t.Helper()
	name, list, _ := strings.Cut(name, " | ")
	markers, file := strings.Fields(list), r.Path(name)
	r.must(os.MkdirAll(filepath.Dir(file), 0o755))
	switch {
	case slices.Contains(markers, "symlink"):
		r.must(os.Symlink(strings.TrimSpace(content), file))
		return
	case slices.Contains(markers, "sql"):
		db, err := sql.Open("sqlite", file)
		r.must(err)
		_, err = db.Exec(content)
		r.must(err)
		r.must(db.Close())
	default:
		r.must(os.WriteFile(file, []byte(r.encode(content, markers)), 0o644))
		if slices.Contains(markers, "executable") {
			r.must(os.Chmod(file, 0o755))
		}
	}
	r.must(os.Chtimes(file, r.Time, r.Time))
}

func (r *Repo) encode(content string, markers []string) string {
	var err error
	for _, marker := range markers {
		switch marker {
		case "bom":
			content = "\ufeff" + content
		case "crlf":
			content = strings.ReplaceAll(content, "\n", "\r\n")
		case "cr":
			content = strings.ReplaceAll(content, "\n", "\r")
		case "utf16":
			content, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		case "utf16be":
			content, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(content)
		case "unescape":
			content, err = strconv.Unquote(`"` + strings.ReplaceAll(content, "\n", `\n`) + `"`)
		case "executable":
		case "cp1252":
			content, err = charmap.Windows1252.NewEncoder().String(content)
		default:
			r.t.Fatalf("unknown marker %q", marker)
		}
		r.must(err)
	}
	return content
}

// Path returns where a file of the folder lies.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Read returns a file's bytes.
func (r *Repo) Read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.Path(name))
	r.must(err)
	return string(data)
}

// Remove deletes files or folders.
func (r *Repo) Remove(names ...string) *Repo {
	r.t.Helper()
	for _, name := range names {
		r.must(os.RemoveAll(r.Path(name)))
	}
	return r
}

// Move renames a file or folder, making the folders that it needs.
func (r *Repo) Move(from, to string) *Repo {
	r.t.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.Path(to)), 0o755))
	r.must(os.Rename(r.Path(from), r.Path(to)))
	return r
}

// Git runs git in the folder, apart from the user's settings, and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "protocol.file.allow=always", "-c", "maintenance.auto=false"}, args...)...)
	date := r.Time.Format(time.RFC3339)
	cmd.Dir, cmd.Env = r.Dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_AUTHOR_DATE="+date,
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com", "GIT_COMMITTER_DATE="+date)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, out, stderr.String())
	}
	return strings.TrimSpace(string(out))
}

// Commit commits everything, and returns the commit's id.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.Git("rev-parse", "HEAD")
}

// Clone returns a clone made with extra arguments, such as --depth=1.
func (r *Repo) Clone(args ...string) *Repo {
	r.t.Helper()
	clone := &Repo{Dir: r.t.TempDir(), Time: r.Time, t: r.t}
	clone.Git(slices.Concat([]string{"clone", "--quiet"}, args, []string{"file://" + r.Dir, "."})...)
	return clone
}

func (r *Repo) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// For returns the same folder, reporting to another test.
func (r *Repo) For(t testing.TB) *Repo { return &Repo{Dir: r.Dir, Time: r.Time, t: t} }
