package pack_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/git/pack"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// FuzzIndexAndEntries holds that an object is refused, or has one of git's types and the size that Size gives.
func FuzzIndexAndEntries(f *testing.F) {
	text := strings.Repeat("a line that stays\n", 9)
	repo := testrepo.NewGit(f, 9, "-- a.md --\n"+text)
	repo.Write("a.md", text+"and one more\n")
	repo.Commit("edit")
	ids := objects(f, repo)
	read := func(extension string) []byte {
		data, err := os.ReadFile(packFile(f, repo, extension))
		if err != nil {
			f.Fatal(err)
		}
		return data
	}
	for _, setting := range []string{"repack.useDeltaBaseOffset=true", "repack.useDeltaBaseOffset=false"} {
		repo.Git("-c", setting, "repack", "-adFq")
		f.Add(read(".idx"), read(".pack"))
	}
	folder := f.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "pack"), 0o755); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, index, entries []byte) {
		for name, data := range map[string][]byte{"a.idx": index, "a.pack": entries} {
			if err := os.WriteFile(filepath.Join(folder, "pack", name), data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		store := pack.Open([]string{folder})
		for id := range ids {
			size, _ := store.Size(id)
			if object, ok := store.Read(id); ok && (object.Type < 1 || object.Type > 4 || size != int64(len(object.Data))) {
				t.Errorf("%x has type %d and %d bytes, but size %d", id, object.Type, len(object.Data), size)
			}
		}
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
}
