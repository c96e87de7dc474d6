package knowledge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestLinksThatMostlyNamePagesAreForAnotherTool(t *testing.T) {
	for more, want := range map[int]string{7: "warn", 8: "info"} {
		files := "-- manual/api/queue.md --\n-- manual/README.md --\n" + strings.Repeat("[a](queue.md)\n", more) +
			"-- manual/a/README.md --\n[a](queue.md)\n-- manual/b/README.md --\n[a](queue.md)\n"
		findings := checktest.Run(t, withPast(large(t, files)).Dir, "broken-refs").Findings
		checktest.Want(t, findings, slices.Repeat([]string{want + " broken-refs"}, more+2)...)
	}
}

func TestLinksThatMostlyStartAboveTheirPageAreForAnotherToolUnlessAtTheRoot(t *testing.T) {
	for start, want := range map[string]string{"": "info", "manual/": "warn"} {
		files := "-- manual/art/a.png --\n"
		for _, dir := range []string{"a", "b", "c"} {
			files += "-- manual/" + dir + "/README.md --\n" + strings.Repeat("![a]("+start+"art/a.png)\n", 4)
		}
		checktest.Want(t, checktest.Run(t, withPast(large(t, files)).Dir, "broken-refs").Findings, slices.Repeat([]string{want + " broken-refs"}, 12)...)
	}
}

func TestAPackagesCopyOfTheReadmeKeepsItsLinks(t *testing.T) {
	const readme = "[a](docs/a.md)\n"
	repo := withPast(large(t, "-- README.md --\n"+readme+"-- npm/README.md --\n"+readme+"-- cli/README.md --\nOwn text.\n"+readme+"-- docs/a.md --\n"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "info broken-refs npm/README.md:1", "warn broken-refs cli/README.md:2")
}

func TestTheSectionsOfOneDocumentInManyFiles(t *testing.T) {
	for own, want := range map[string]string{"": "info", "## 🚀 Tools\n": "warn"} {
		files := "-- README.md --\n[a](spec/one.md)\n-- spec/one.md --\n" + strings.Repeat("[a](#tools)\n", 5) + "[works](two.md)\n" + own + "-- spec/two.md --\n## Tools\n"
		checktest.Want(t, checktest.Run(t, withPast(large(t, files)).Dir, "broken-refs").Findings, slices.Repeat([]string{want + " broken-refs"}, 5)...)
	}
}

func TestWhatAPackageOrAVaultMayStillGet(t *testing.T) {
	const files = "-- LICENSE --\n-- NOTICE --\n-- npm/package.json --\n{\"files\": [\"LICENSE\"]}\n-- npm/README.md --\n[a](./LICENSE)\n[b](./NOTICE)\n" +
		"-- notes/.obsidian/plugins/x/README.md --\n[a](#gone)\n-- notes/README.md --\n[a](Unwritten.md)\n"
	checktest.Want(t, checktest.Run(t, withPast(large(t, files)).Dir, "broken-refs").Findings,
		"info broken-refs npm/README.md:1", "warn broken-refs npm/README.md:2", "info broken-refs notes/README.md:1")
}

func TestTheReadmeOfATestSuiteIsNoTestData(t *testing.T) {
	long := strings.Repeat("How to run these tests. ", 30) + "\n[a](gone.md)\n"
	repo := testrepo.New(t, "-- tests/load/README.md --\n"+long+"-- tests/load/input.md --\n"+long+"-- tests/case/README.md --\n[a](gone.md)\n"+
		"-- tests/fixtures/README.md --\n"+long+"-- testdata/tests/load/README.md --\n"+long)
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs tests/load/README.md:2")
}
