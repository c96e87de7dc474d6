package knowledge_test

import (
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
)

func TestAPageMayHaveAReaderOfTheProjectsOwn(t *testing.T) {
	const files = `
-- README.md --
[a](docs/guide.md) [b](docs/other.md) [c](book/text/one.md) [d](notes/text/one.md) [e](SUMMARY.md)
-- src/Help.svelte --
import guide from "../docs/guide.md?raw";
-- docs/guide.md --
[a](#start) [works](other.md)
[b](#gone)
## 🚀 Start
-- docs/other.md --
[a](#start) [works](guide.md)
## 🚀 Start
-- SUMMARY.md --
[a](guide.md)
[b](gone.md)
-- book/Makefile --
all: ; pandoc text/*.md
-- book/art/a.png --
-- book/text/one.md --
![a](art/a.png)
-- notes/art/b.png --
-- notes/text/one.md --
![a](art/b.png)
`
	checktest.Want(t, checktest.Run(t, justCommitted(t, files).Dir, "broken-refs").Findings,
		"info broken-refs docs/guide.md:1", "error broken-refs docs/guide.md:2", "error broken-refs docs/other.md:1",
		"info broken-refs SUMMARY.md:1", "error broken-refs SUMMARY.md:2", "info broken-refs book/text/one.md:1", "error broken-refs notes/text/one.md:1")
}

func TestAPageMaySayThatItIsUnfinishedOrAnothers(t *testing.T) {
	const badge = "![CI](https://github.com/them/theirs/actions/workflows/ci.yml/badge.svg)\n"
	const files = "-- README.md --\n![CI](https://github.com/us/ours/actions/workflows/ci.yml/badge.svg) [a](docs/saved.md)\n[b](certs) [c](keys)\n\n    mkdir -p certs\n" +
		"-- .cursor/rules/a.mdc --\n<img src=\"/images/a.png\">\n<a href=\"/gone.md\">\n" +
		"-- docs/synced.md --\n> Source: https://example.com/spec.md\n\n[a](gone.md) [works](../README.md)\n" +
		"-- later/README.md --\n> **Status: Coming Soon**\n\n[a](gone.md)\n-- lib/theirs/README.md --\n" + badge + "[a](gone.md)\n" +
		"-- lib/ours/README.md --\n![CI](https://github.com/us/ours/actions/workflows/lib.yml/badge.svg)\n[a](gone.md)\n" +
		"-- lib/merged/README.md --\n" + badge + "[a](gone.md) [works](../ours/README.md)\n" +
		"-- docs/saved.md --\n> Fetch the complete documentation index at: https://example.com/llms.txt\n\n[a](gone.md) [works](../README.md)\n"
	checktest.Want(t, checktest.Run(t, justCommitted(t, files).Dir, "broken-refs").Findings,
		"info broken-refs later/README.md:3", "info broken-refs lib/theirs/README.md:2", "warn broken-refs lib/ours/README.md:2",
		"warn broken-refs lib/merged/README.md:2", "info broken-refs docs/saved.md:3", "info broken-refs docs/synced.md:3",
		"info broken-refs .cursor/rules/a.mdc:1", "error broken-refs .cursor/rules/a.mdc:2", "info broken-refs README.md:2 links to certs,", "error broken-refs README.md:2 links to keys,")
}
