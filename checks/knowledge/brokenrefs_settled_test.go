package knowledge_test

import (
	"slices"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

// Each of these pages links to a file and a heading that breakTargets takes away.
const linkers = `
-- README.md --
[a](help/old.md) [b](help/kept.md#part) [near](help/) [site](site/docs/a.md) [record](archive/a.md)
-- help/README.md --
[a](old.md) [b](kept.md#part) [far](deep/a.md)
-- help/deep/a.md --
[a](../old.md) [b](../kept.md#part)
-- archive/a.md --
[copy](../copy/README.md)
-- copy/README.md --
[a](../help/old.md) [b](../help/kept.md#part)
-- site/mkdocs.yml --
-- site/docs/a.md --
[a](../../help/old.md)
-- help/old.md --
Old.
-- help/kept.md --
## Part
`

func breakTargets(repo *testrepo.Repo) *testrepo.Repo {
	return repo.Remove("help/old.md").Add("-- help/kept.md --\nText.\n")
}

func TestASettledLinkIsAnErrorOnlyWhereItsReadersAreKnownAndComeBy(t *testing.T) {
	repo := breakTargets(large(t, linkers))
	allErrors := slices.Repeat([]string{"error broken-refs"}, 9)
	checktest.Want(t, checktest.Run(t, breakTargets(withPast(large(t, linkers))).Dir, "broken-refs").Findings, allErrors...)
	repo.Commit("break")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, allErrors...)

	settled := []string{
		"error broken-refs README.md:1", "error broken-refs README.md:1", "error broken-refs help/README.md:1", "error broken-refs help/README.md:1",
		"error broken-refs help/deep/a.md:1", "error broken-refs help/deep/a.md:1",
		"warn broken-refs copy/README.md:1 links to ../help/old.md,", "warn broken-refs copy/README.md:1 links to ../help/kept.md#part,",
		"warn broken-refs site/docs/a.md:1",
	}
	checktest.Want(t, checktest.Run(t, withPast(repo).Dir, "broken-refs").Findings, settled...)

	since := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~2", Checks: []string{"broken-refs"}})
	checktest.Want(t, since.NewFirst()[:since.Comparison.New], allErrors...)
	unchanged := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD~1", Checks: []string{"broken-refs"}})
	if checktest.Want(t, unchanged.Findings, settled...); *unchanged.Comparison.Score != *unchanged.Comparison.HeadScore {
		t.Error("the base is weighed otherwise than the head")
	}
}

func TestLinkingAPageDoesNotBlameAChangeForItsOldFaults(t *testing.T) {
	repo := breakTargets(large(t, linkers))
	repo.Commit("break")
	withPast(repo).Write("MORE.md", "[a](copy/)\n")
	r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs"}})
	if r.Counts.Errors != 8 || r.Comparison.New != 0 {
		t.Errorf("%d are new of %q", r.Comparison.New, checktest.Lines(r.Findings))
	}
}

func TestASettledLinkNeedsSomethingThatItMeans(t *testing.T) {
	const files = "-- README.md --\n[a](never.md)\n[b](setup.md)\n[c](help/setpu.md)\n[d](help/setup)\n[e](#never)\n[f](www.kernel.org)\n![g](file:///home/al/a.png)\n-- help/setup.md --\n" +
		"-- notes/.obsidian/app.json --\n-- docs/a.md --\n[a](../notes/a.md)\n-- notes/a.md --\n[[a#Never]]\n[a](#never) [works](../README.md)\n"
	repo := justCommitted(t, files)
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, slices.Repeat([]string{"error broken-refs"}, 9)...)
	want := []string{
		"warn broken-refs README.md:1 links to never.md, which does not exist (it is not known to have worked)", "error broken-refs README.md:2",
		"warn broken-refs README.md:3", "warn broken-refs README.md:4", "error broken-refs README.md:5", "error broken-refs README.md:6",
		"warn broken-refs README.md:7", "warn broken-refs notes/a.md:1", "warn broken-refs notes/a.md:2",
	}
	checktest.Want(t, checktest.Run(t, withPast(repo).Dir, "broken-refs").Findings, want...)

	// A shallow clone cannot show that a file never existed.
	want[0], want[2], want[3] = "error broken-refs README.md:1", "error broken-refs README.md:3", "error broken-refs README.md:4"
	checktest.Want(t, checktest.Run(t, repo.Clone("--depth=1").Dir, "broken-refs").Findings, want...)
}

func TestASettledSlugMayBeAnotherRenderers(t *testing.T) {
	const page = "[a](#start) [works](/README.md)\n## 🚀 Start\n"
	repo := withPast(large(t, "-- README.md --\n"+page+"-- docs/a.md --\n"+page))
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs README.md:1", "warn broken-refs docs/a.md:1")
}

func TestMovingAPageBreaksItsLinksWhereverItStands(t *testing.T) {
	repo := withPast(large(t, "-- x/a.md --\n# A page that nothing links to\n[a](b.md)\n-- x/b.md --\n")).Move("x/a.md", "y/z/a.md")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs y/z/a.md:2")
}

func TestAFileThatIsNotTextIsAnErrorUntilItHasSettled(t *testing.T) {
	const binary = "\x00\x01\x02\x00"
	repo := large(t, "-- .gitattributes --\nsecret.md filter=git-crypt\n")
	for name, text := range map[string]string{"old.md": binary, "edited.md": binary, ".app/state.mdc": binary, "secret.md": "\x00GITCRYPT\x00" + binary} {
		repo.Write(name, text)
	}
	repo.Commit("add")
	withPast(repo).Write("edited.md", binary+binary)
	repo.Write(".cursor/rules/a.mdc", binary)
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"warn broken-refs old.md was not checked: it is not text, or is UTF-16 without a byte order mark", "error broken-refs edited.md", "error broken-refs .cursor/rules/a.mdc")
}

func TestARenameInTheLastCommitAnswersOnlyForWhatItBroke(t *testing.T) {
	repo := withPast(large(t, "-- docs/a.md --\n[a](never.md)\n[b](b.md)\n-- docs/b.md --\n[a](../README.md)\n-- README.md --\n[b](docs/b.md)\n"))
	repo.Move("docs/a.md", "A.md").Commit("rename")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "warn broken-refs A.md:1", "error broken-refs A.md:2 links to b.md, which broke when")
}

func TestTheLastCommitAnswersForWhatItDeletedFromAFolderThatItRenamed(t *testing.T) {
	repo := withPast(large(t, "-- docs/a.md --\n[b](b.md)\n-- docs/b.md --\nB.\n-- README.md --\n[a](docs/a.md)\n"))
	repo.Move("docs", "guide").Remove("guide/b.md").Add("-- README.md --\n[a](guide/a.md)\n").Commit("rename")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs guide/a.md:1")
}

func TestAWikisLinkIsKnownByThePageAfterItsBar(t *testing.T) {
	repo := withPast(large(t, "-- wiki/Home.md --\n[[old|Server#gone]]\n[[new|Server#setup]]\n-- wiki/Server.md --\n# Setup\n"))
	repo.Write("wiki/Home.md", "[[old|Server#gone]]\n[[new|Server#nope]]\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "warn broken-refs wiki/Home.md:1", "error broken-refs wiki/Home.md:2 links to [[Server#nope]],")
}

func TestASearchPluginFollowsAMovedPageButNoNamesakeOfADeletedOne(t *testing.T) {
	repo := testrepo.NewGit(t, 9, "-- mkdocs.yml --\nplugins:\n  - ezlinks\n-- docs/a/index.md --\n[a](moved.md)\n[b](install.md)\n"+
		"-- docs/a/moved.md --\nMoved.\n-- docs/a/install.md --\nOurs.\n-- docs/b/install.md --\nTheirs.\n")
	repo.Move("docs/a/moved.md", "docs/b/moved.md").Remove("docs/a/install.md")
	for _, base := range []string{"", "HEAD"} {
		checktest.Want(t, checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: base, Checks: []string{"broken-refs"}}).Findings, "error broken-refs docs/a/index.md:2")
	}
}

func TestAnEditTakesNoSectionThatOnlyGollumMakes(t *testing.T) {
	const page = "# Server\n\n##Edge file\n<a name=\"Edge-file?\" />\n\n"
	repo := testrepo.NewGit(t, 9, "-- wiki/Gemfile --\ngem 'gollum'\n-- wiki/Home.md --\n[[a|Server#edge-file]]\n[[b|Server#gone]]\n-- wiki/Server.md --\n"+page)
	repo.Write("wiki/Server.md", page+"More.\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings, "error broken-refs wiki/Home.md:2")
}
