//go:build unix

package main

import "fmt"

// otherShapes each grow in one way that is not documents.
func otherShapes() map[string]func(*history, int) {
	return map[string]func(*history, int){"skills": skills, "packages": packages, "sources": sources, "mentions": mentions, "commits": commits, "moves": moves}
}

// finish adds a last small commit, so that there is a base to compare with.
func finish(h *history) {
	h.commit(9, 10)
	h.put("README.md", "# Home\n\nSee [the rules](AGENTS.md).\n")
	h.put("AGENTS.md", "Start at `src/0/0/file0.go`.\n")
}

func skills(h *history, n int) {
	h.commit(0, 10)
	for i := range n {
		h.put(fmt.Sprintf(".claude/skills/task-%d/SKILL.md", i), fmt.Sprintf("---\nname: task-%d\ndescription: Does the task number %[1]d.\n---\n# Task %[1]d\n\n"+
			"See `references/steps.md`, then skills/task-%d/SKILL.md and [the next](../task-%[2]d/SKILL.md).\nRun `scripts/run-%[1]d.sh`.\n", i, (i+1)%n))
		h.put(fmt.Sprintf(".claude/skills/task-%d/references/steps.md", i), fmt.Sprintf("# Steps\n\nStep %d.\n", i))
	}
	finish(h)
}

// packages each lose one of the scripts that their instructions name.
func packages(h *history, n int) {
	for round, scripts := range []string{`"test": "jest", "lint": "eslint ."`, `"test": "jest"`} {
		h.commit(round, 10)
		h.put("package.json", `{"workspaces": ["packages/*"]}`)
		for i := range n {
			h.put(fmt.Sprintf("packages/p%d/package.json", i), fmt.Sprintf(`{"name": "p%d", "scripts": {%s}}`, i, scripts))
			h.put(fmt.Sprintf("packages/p%d/AGENTS.md", i), fmt.Sprintf("# p%d\n\nRun `npm test`, `npm run lint`, `npm run never` and `pnpm --filter p%[1]d test`.\n", i))
		}
	}
	finish(h)
}

func sourcePath(i int) string { return fmt.Sprintf("src/%d/%d/file%d.go", i/2500, i/50%50, i) }

func sources(h *history, n int) {
	h.commit(0, 10)
	for i := range n {
		h.put(sourcePath(i), fmt.Sprintf("package p\n\nfunc HandleCase%d() {}\n", i))
	}
	finish(h)
}

// mentions has a document for every ten files that were then deleted, which cites them and their functions.
func mentions(h *history, n int) {
	const perDocument = 10
	h.commit(0, 10)
	h.put("src/kept.go", "package p\n")
	text := ""
	for i := range n {
		h.put(sourcePath(i), fmt.Sprintf("package p\n\nfunc HandleCase%d() {}\n", i))
		if text += fmt.Sprintf("- `%s` has `HandleCase%d()`.\n", sourcePath(i), i); i%perDocument == perDocument-1 {
			h.put(fmt.Sprintf("docs/part-%d.md", i/perDocument), "# Part\n\n"+text)
			text = ""
		}
	}
	h.commit(1, 10)
	for i := range n {
		fmt.Fprintf(&h.Buffer, "D %s\n", sourcePath(i))
	}
	finish(h)
}

// commits edit 500 source files in turn, beside a page with a link that never worked.
func commits(h *history, n int) {
	for i := range n {
		h.commit(i, n*2)
		h.put("docs/page.md", "# Page\n\n[Never](never.md) and `HandleCase0()`.\n")
		h.put(sourcePath(i%500), fmt.Sprintf("package p\n\nfunc HandleCase%d() {}\n", i))
	}
	finish(h)
}

// moves has packages whose files share their names. Half lose one, and then one commit moves and rewrites every guide.
func moves(h *history, n int) {
	guide := func(i int) string {
		return fmt.Sprintf("# Package %d\n\nIts shapes are in `types.ts`, and `lib/util.ts` helps. See [the code](/packages/p%[1]d/types.ts).\n", i)
	}
	h.commit(0, 10)
	for i := range n {
		h.put(fmt.Sprintf("packages/p%d/guide.md", i), guide(i))
		h.put(fmt.Sprintf("packages/p%d/types.ts", i), fmt.Sprintf("export type Shape%d = string\n", i))
		h.put(fmt.Sprintf("packages/p%d/lib/util.ts", i), fmt.Sprintf("export const help%d = 1\n", i))
	}
	h.commit(1, 10)
	for i := 0; i < n; i += 2 {
		fmt.Fprintf(&h.Buffer, "D packages/p%d/types.ts\nD packages/p%[1]d/lib/util.ts\n", i)
	}
	h.commit(2, 10)
	for i := range n {
		fmt.Fprintf(&h.Buffer, "D packages/p%d/guide.md\n", i)
		h.put(fmt.Sprintf("packages/p%d/README.md", i), guide(i)+fmt.Sprintf("\nVersion %d.\n", i))
		h.put(fmt.Sprintf("docs/p%d.md", i), fmt.Sprintf("# About %d\n\nYours may start from `packages/p%[1]d/types.ts`.\n", i))
	}
	finish(h)
}
