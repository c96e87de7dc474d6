package history

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testrepo"
)

func TestPlainIndexEqualsGoGits(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- é/ü.md --\n-- link | symlink --\nx\n")
	for n := range 9 { // every amount of padding
		repo.Write("d/"+strings.Repeat("x", n+1), "")
	}
	repo.Commit("more")
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("a", 40)+",module")
	read := func() []byte {
		data, err := os.ReadFile(filepath.Join(repo.Dir, ".git", "index"))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	data := read()
	if want, err := decodeIndex(data); err != nil || len(want) != 12 || !slices.Equal(plainIndex(data), want) {
		t.Errorf("got %v, want %v (%v)", plainIndex(data), want, err)
	}
	for n := range len(data) - 1 {
		if files := plainIndex(data[:n]); files != nil && len(files) != 12 {
			t.Errorf("took %d files from the first %d bytes", len(files), n)
		}
	}
	repo.Git("update-index", "--split-index")
	if plainIndex(read()) != nil {
		t.Error("took a split index for a whole one")
	}
}
