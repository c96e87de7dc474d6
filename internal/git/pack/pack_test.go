package pack_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/git/pack"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// edited makes a history whose files change a little each time, so that git stores them as chains of deltas.
func edited(t *testing.T) *testrepo.Repo {
	repo, random := testrepo.NewGit(t, 9, "-- empty --\n"), rand.New(rand.NewPCG(1, 2))
	lines := make([]string, 9000) // over 64 KiB, the longest copy of one instruction
	for i := range lines {
		lines[i] = fmt.Sprint(random.Uint64())
	}
	for step := range 12 {
		lines[random.IntN(len(lines))] = "changed"
		repo.Write("a/long.md", strings.Join(lines, "\n"))
		repo.Write(fmt.Sprintf("a/%d.md", step), strings.Join(lines[:step*9], "\n"))
		repo.Commit("step")
	}
	repo.Git("tag", "--annotate", "--message=v1", "v1")
	return repo
}

// objects asks git for every object.
func objects(t testing.TB, repo *testrepo.Repo) map[pack.ID]pack.Object {
	out, err := exec.Command("git", "-C", repo.Dir, "cat-file", "--batch-all-objects", "--batch").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[pack.ID]pack.Object{}
	for len(out) > 0 {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		var name, kind string
		var size int
		if _, err := fmt.Sscan(string(header), &name, &kind, &size); err != nil {
			t.Fatal(err)
		}
		id, _ := hex.DecodeString(name)
		all[pack.ID(id)], out = pack.Object{Type: map[string]uint8{"commit": 1, "tree": 2, "blob": 3, "tag": 4}[kind], Data: rest[:size]}, rest[size+1:]
	}
	return all
}

func open(t *testing.T, repo *testrepo.Repo) *pack.Store {
	store := pack.Open([]string{filepath.Join(repo.Dir, ".git", "objects")})
	t.Cleanup(func() {
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
	return store
}

func packFile(t testing.TB, repo *testrepo.Repo, extension string) string {
	names, _ := filepath.Glob(filepath.Join(repo.Dir, ".git", "objects", "pack", "*"+extension))
	if len(names) != 1 || os.Chmod(names[0], 0o644) != nil {
		t.Fatalf("want one %s file, have %q", extension, names)
	}
	return names[0]
}

func TestEveryObjectEqualsGits(t *testing.T) {
	repo := edited(t)
	want := objects(t, repo)
	for _, setting := range []string{"repack.useDeltaBaseOffset=true", "repack.useDeltaBaseOffset=false", "pack.compression=0"} {
		repo.Git("-c", setting, "repack", "-adFq")
		if setting == "pack.compression=0" { // offsets from 100 on go into the table for large ones
			index := packFile(t, repo, ".idx")
			repo.Git("index-pack", "--no-rev-index", "--index-version=2,100", "-o", filepath.Join(repo.Dir, "new.idx"), packFile(t, repo, ".pack"))
			if err := os.Rename(filepath.Join(repo.Dir, "new.idx"), index); err != nil {
				t.Fatal(err)
			}
		}
		store := open(t, repo)
		for id, object := range want {
			size, _ := store.Size(id)
			if got, ok := store.Read(id); !ok || got.Type != object.Type || !bytes.Equal(got.Data, object.Data) || size != int64(len(object.Data)) {
				t.Errorf("%s, %x: got type %d and %d bytes, size %d; want %d and %d", setting, id, got.Type, len(got.Data), size, object.Type, len(object.Data))
			}
		}
		if _, ok := store.Read(pack.ID{0xff}); ok {
			t.Error("read an object that does not exist")
		}
	}
}

// Damage may cost objects, but neither a panic nor a hang.
func TestDamagedFilesAreSurvived(t *testing.T) {
	repo, random := edited(t), rand.New(rand.NewPCG(3, 4))
	repo.Git("repack", "-adq")
	want, refused := objects(t, repo), 0
	for _, name := range []string{packFile(t, repo, ".idx"), packFile(t, repo, ".pack")} {
		whole, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for round := range 100 {
			damaged := bytes.Clone(whole)
			if round%10 == 0 {
				damaged = damaged[:random.IntN(len(damaged))]
			}
			for range min(20, len(damaged)) {
				damaged[random.IntN(min(len(damaged), 4000))] = byte(random.Uint32())
			}
			if err := os.WriteFile(name, damaged, 0o644); err != nil {
				t.Fatal(err)
			}
			store := open(t, repo)
			for id := range want {
				store.Size(id)
				if _, ok := store.Read(id); !ok {
					refused++
				}
			}
		}
		if err := os.WriteFile(name, whole, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
