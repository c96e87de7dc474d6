package refs

import (
	"reflect"
	"slices"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

func TestAListGivesBackWhatWasResolved(t *testing.T) {
	repo := testrepo.New(t, `-- mkdocs.yml --
nav: [a.md, gone.md]
-- .obsidian/app.json --
-- docs/a.md --
---
up: "[[b]]"
---
# Top
[1](b.md) [2](b.md#two%20words) [3](#top) [4](gone.md) [5](B.md) [6](b.md#none) [7](../b/) [8](.) [9](b.md?x#b)
[[b]] [[b# B ]] ![[b#two%20words]] [[gone]] <a href="b.md#b">x</a> ![](b.md) [ref] [](TODO)

<Card href="/b" />

[ref]: b.md
-- docs/b.md --
# B
<a name="two words"></a>
`)
	checkout, err := workspace.Open(repo.Dir, workspace.Outside{})
	if err != nil {
		t.Fatal(err)
	}
	short, whole := 0, 0
	for _, f := range checkout.Snapshot.Files() {
		if got, want := slices.Collect(From(f)), resolveAll(f); len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", f.Path, got, want)
		}
		short, whole = short+len(resolved(f).entries)-len(resolved(f).whole), whole+len(resolved(f).whole)
	}
	if short < 5 || whole < 5 {
		t.Errorf("%d references are kept short, and %d whole", short, whole)
	}
}
