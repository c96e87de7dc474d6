package brokenrefs_test

import (
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestAFolderThatWasEmptiedIntoAnotherWasNotRenamed(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[a](drafts/)\n[b](old/guides/)\n-- drafts/a.md --\na\n-- old/guides/b.md --\nb\n-- guides/c.md --\nc\n")
	repo.Remove("drafts").Remove("old").Add("-- guides/a.md --\na\n-- guides/b.md --\nb\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"error broken-refs README.md:1 links to drafts/, which was deleted", "error broken-refs README.md:2 links to old/guides/, which was renamed to guides/")
}

func TestMovingAPageBreaksItsLinksWhereverItStands(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- x/a.md --\n# A page that nothing links to\n[a](b.md)\n-- x/b.md --\n").Move("x/a.md", "y/z/a.md")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs y/z/a.md:2")
}

func TestTheLastCommitAnswersForWhatItDeletedFromAFolderThatItRenamed(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- docs/a.md --\n[b](b.md)\n-- docs/b.md --\nB.\n-- README.md --\n[a](docs/a.md)\n")
	repo.Move("docs", "guide").Remove("guide/b.md").Add("-- README.md --\n[a](guide/a.md)\n").Commit("rename")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs guide/a.md:1")
}

func TestAnEditTakesNoSectionThatOnlyGollumMakes(t *testing.T) {
	const page = "# Server\n\n##Edge file\n<a name=\"Edge-file?\" />\n\n"
	repo := testrepo.NewGit(t, 9, "-- wiki/Gemfile --\ngem 'gollum'\n-- wiki/Home.md --\n[[a|Server#edge-file]]\n[[b|Server#gone]]\n-- wiki/Server.md --\n"+page)
	repo.Write("wiki/Server.md", page+"More.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs wiki/Home.md:2")
}

const pageWithSections = "-- help/stray.md --\n[a](guide.md#set-up)\n[b](guide.md#limits)\n[c](guide.md#never)\n-- help/guide.md --\n# Guide\n## Set up\n## Limits\n"

func TestGitShowsThatASectionOnceExisted(t *testing.T) {
	repo := testrepo.NewGit(t, 9, pageWithSections)
	renamed := repo.Add("-- help/guide.md --\n# Guide\n## Install\n## Limits\n").Commit("rename")
	removed := repo.Add("-- help/guide.md --\n# Guide\n## Install\n").Commit("remove")
	repo.Add("-- help/guide.md --\n# Guide\n## Install\nRun it.\n").Commit("edit")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"error broken-refs help/stray.md:1 links to guide.md#set-up, but that file has no such section: the heading became #install in "+renamed[:7],
		"error broken-refs help/stray.md:2 links to guide.md#limits, but that file has no such section: it was removed in "+removed[:7],
		"error broken-refs help/stray.md:3")
}

func TestTheSearchForASectionIsBounded(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- a.md --\n[a](guide.md#old)\n-- guide.md --\n## Old\n")
	for i := range 31 {
		repo.Add("-- guide.md --\n" + strings.Repeat("More. ", i)).Commit("edit")
		if i < 29 {
			continue
		}
		if f := checktest.Run(t, repo.Dir, "broken-refs").Findings[0]; f.Severity != checks.Error || strings.Contains(f.Message, "removed in") != (i == 29) {
			t.Errorf("after %d edits: %s %s", i+1, f.Severity, f.Message)
		}
	}
}

func TestAChangeIsToldWhatItMadeOfAHeading(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- .obsidian/app.json --\n-- a.md --\n[a](b.md#set-up)\n[[b#Set up]]\n[b](b.md#limits)\n-- b.md --\n## Set up\n## Limits\n")
	repo.Write("b.md", "## First steps\n### Another level\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"error broken-refs a.md:1 links to b.md#set-up, but that file has no such section: the heading became #first-steps",
		"error broken-refs a.md:2 links to [[b#Set up]], but that file has no such section: the heading became #First steps",
		"error broken-refs a.md:3")
}

func TestARewrittenOutlineNamesNoSuccessor(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- a.md --\n[a](b.md#limits)\n-- b.md --\n## Start\n## Limits\n## Thanks\n")
	repo.Write("b.md", "## Install\n## Usage\n## Licence\n")
	if got := checktest.Lines(checktest.Run(t, repo.Dir, "broken-refs").Findings); len(got) != 1 || strings.Contains(got[0], "became") {
		t.Errorf("got %q", got)
	}
}
