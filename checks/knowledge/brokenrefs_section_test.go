package knowledge_test

import (
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

const unreadPageWithSections = "-- help/stray.md --\n[a](guide.md#set-up)\n[b](guide.md#limits)\n[c](guide.md#never)\n-- help/guide.md --\n# Guide\n## Set up\n## Limits\n"

func TestGitShowsThatASectionOnceExisted(t *testing.T) {
	repo := large(t, unreadPageWithSections)
	renamed := repo.Add("-- help/guide.md --\n# Guide\n## Install\n## Limits\n").Commit("rename")
	removed := repo.Add("-- help/guide.md --\n# Guide\n## Install\n").Commit("remove")
	repo.Add("-- help/guide.md --\n# Guide\n## Install\nRun it.\n").Commit("edit")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"warn broken-refs help/stray.md:1 links to guide.md#set-up, but that file has no such section: the heading became #install in "+renamed[:7],
		"warn broken-refs help/stray.md:2 links to guide.md#limits, but that file has no such section: it was removed in "+removed[:7],
		"info broken-refs help/stray.md:3")
}

func TestTheSearchForASectionIsBounded(t *testing.T) {
	repo := large(t, "-- help/stray.md --\n[a](guide.md#old)\n-- help/guide.md --\n## Old\n")
	for i := range 30 {
		repo.Add("-- help/guide.md --\n" + strings.Repeat("More. ", i)).Commit("edit")
	}
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "warn broken-refs help/stray.md:1")
	repo.Add("-- help/guide.md --\nOne more\n").Commit("edit")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "info broken-refs help/stray.md:1")
}

func TestAChangeIsToldWhatItMadeOfAHeading(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- .obsidian/app.json --\n-- a.md --\n[a](b.md#set-up)\n[[b#Set up]]\n[b](b.md#limits)\n-- b.md --\n## Set up\n## Limits\n")
	repo.Write("b.md", "## First steps\n### Another level\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"error broken-refs a.md:1 links to b.md#set-up, but that file has no such section: the heading became #first-steps",
		"error broken-refs a.md:2 links to [[b#Set up]], but that file has no such section: the heading became #First steps",
		"error broken-refs a.md:3")
}

func TestAPageIsReadIfADeadLinkMeansIt(t *testing.T) {
	repo := withPast(large(t, "-- README.md --\n[a](setup.md)\n-- help/setup.md --\n[works](../README.md) [a](gone.md)\n"))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs README.md:1", "warn broken-refs help/setup.md:1 links to gone.md, which does not exist (it is not known")
}

func TestARewrittenOutlineNamesNoSuccessor(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- a.md --\n[a](b.md#limits)\n-- b.md --\n## Start\n## Limits\n## Thanks\n")
	repo.Write("b.md", "## Install\n## Usage\n## Licence\n")
	if got := checktest.Lines(checktest.Run(t, repo.Dir, "broken-refs").Findings); len(got) != 1 || strings.Contains(got[0], "became") {
		t.Errorf("got %q", got)
	}
}
