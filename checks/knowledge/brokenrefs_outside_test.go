package knowledge_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
)

func TestOldLinksToWhatNoCheckoutHolds(t *testing.T) {
	repo := withPast(large(t, `
-- CLAUDE.md --
[a](../CLAUDE.md)
[b](/C:/work/docs/a.md)
[c](/home/al/work/docs/a.md)
[d](.rubocop.yml)
-- README.md --
[a](../docs/a.md)
[b](../NOTES.md)
[c](/home/al/work/docs/a.md)
[a stand-in](docs/TOOL.md)
-- docs/a.md --
-- skills/a/SKILL.md --
# Steps
[a](chart.md)
## Output format
![a](chart.png)
[b](references/format.md)
-- .github/copilot-instructions.md --
<!DOCTYPE html>
<script></script>

<a href="/owner/repo/blob/main/a.md">a</a>

[b](gone.md)
-- site/make.jl --
makedocs()
-- site/src/a.md --
~~~@setup a
save("drawn.svg")
~~~
![a](drawn.svg) [b](b.md)
![c](missing.svg)
-- site/src/b.md --
`))
	repo.Write("docs/new.md", "[a](../../ELSEWHERE.md)\n")
	checktest.Want(t, checktest.Run(t, repo.Dir, "broken-refs").Findings,
		"info broken-refs CLAUDE.md:1", "warn broken-refs CLAUDE.md:2", "warn broken-refs CLAUDE.md:3", "warn broken-refs CLAUDE.md:4",
		"error broken-refs README.md:1 links to ../docs/a.md, which does not exist; it climbs above the repository's root; did you mean docs/a.md?",
		"warn broken-refs README.md:2", "warn broken-refs README.md:3", "error broken-refs docs/new.md:1",
		"info broken-refs .github/copilot-instructions.md:4", "warn broken-refs .github/copilot-instructions.md:6",
		"warn broken-refs skills/a/SKILL.md:2", "info broken-refs skills/a/SKILL.md:4", "warn broken-refs skills/a/SKILL.md:5",
		"info broken-refs site/src/a.md:4", "warn broken-refs site/src/a.md:5")
}

func TestAChangeAnswersOnlyForTheLinksThatItSendsOutside(t *testing.T) {
	repo := withPast(large(t, "-- README.md --\n[a](file:///srv/tool/PLAN.md)\n-- docs/deep/guide.md --\n[a](../v1/api.md)\n-- docs/v1/api.md --\n-- intro.md --\n[a](PAST.md)\n-- PAST.md --\n"))
	repo.Move("docs/deep/guide.md", "guide.md").Move("intro.md", "profile/README.md").Write("PLAN.md", "# Plan\n")
	checktest.Want(t, checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs"}}).Findings,
		"error broken-refs guide.md:1", "error broken-refs profile/README.md:1")
}

func TestOldLinksThatAreMeantForLaterOrElsewhere(t *testing.T) {
	const files = `
-- README.md --
Write "see [the rules](RULES.md)" there, unlike [here](HERE.md).
For the 27" screen see [a](A.md), and read "[b](B.md)".
-- SHOTS.md --
![a](gone.png)
<!-- Drop a screenshot here. -->
![b](later.png)
-- help/README.md --
[works](../README.md)
[a](later/)
[b](../tools/)
[c](../../workspace/docs/a.md)
[d](../../releases)
-- .github/prompts/plan-addLogin.prompt.md --
[a](login.md)
-- .github/prompts/plan-release.prompt.md --
[a](release.md)
-- docs/upgrade-v2.0.0/README.md --
[a](gone.md)
-- lib/tool-1.2.3/package.json --
-- lib/tool-1.2.3/README.md --
[a](gone.md)
-- chart/Chart.yaml --
-- chart/charts/redis/README.md --
[a](gone.md)
-- chart/README.md --
[a](gone.md)
`
	checktest.Want(t, checktest.Run(t, withPast(amongCode(t, files)).Dir, "broken-refs").Findings,
		"info broken-refs README.md:1 links to RULES.md, which does not exist (in a quotation)", "warn broken-refs README.md:1 links to HERE.md,",
		"warn broken-refs README.md:2", "warn broken-refs README.md:2", "warn broken-refs docs/upgrade-v2.0.0/README.md:1",
		"warn broken-refs SHOTS.md:1", "info broken-refs SHOTS.md:3",
		"info broken-refs help/README.md:2", "warn broken-refs help/README.md:3", "info broken-refs help/README.md:4",
		"warn broken-refs help/README.md:5 links to ../../releases, which does not exist; that page of GitHub needs one more ../",
		"info broken-refs .github/prompts/plan-addLogin.prompt.md:1", "warn broken-refs .github/prompts/plan-release.prompt.md:1",
		"info broken-refs lib/tool-1.2.3/README.md:1", "info broken-refs chart/charts/redis/README.md:1", "warn broken-refs chart/README.md:1")
}
