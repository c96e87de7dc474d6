package markdown

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

func TestPositions(t *testing.T) {
	doc := New([]byte("\ufeff---\r\na: 1\r\n---\r\n> é😀 [x](<a b.md#c> \"t\")\r\n\r\n| a |\r\n|---|\r\n| [[n\\|m]] |\r\n\r\n-\t![i](p\\_q.png) [r]\r\n\r\n[r]: d.md\r\n"))
	type place struct {
		target, written string
		line, column    int
	}
	var got []place
	refs, err := doc.Refs()
	cursor := textfile.Cursor{Lines: doc.Lines()}
	for _, ref := range refs {
		line, column := cursor.Position(ref.At.Start)
		got = append(got, place{ref.Target, string(doc.Text[ref.Dest.Start:ref.Dest.End]), line, column})
	}
	want := []place{{"a b.md#c", "a b.md#c", 4, 7}, {"n", "n", 8, 3}, {"p_q.png", `p\_q.png`, 10, 3}, {"d.md", "d.md", 12, 1}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got  %v, %v\nwant %v", got, err, want)
	}
}

func TestAnchors(t *testing.T) {
	doc := New([]byte("Setext *one*\n===\n# A\n# A\n# A-1\n# ![badge](b.svg) [Linked](https://example.com) &amp; <b>bold</b>\n# Own {#mine}\n\n" +
		"<b>1.</b> <h3>In <i>line</i></h3>\n\n| a |\n|-|\n| <H4>Cell</H4> |\n\n<h2>No slash<h2>\n"))
	for _, fragment := range []string{"setext-one", "a", "A", "a-1", "a-1-1", "-linked--bold", "mine", "in-line", "cell", "no-slash", "user-content-a"} {
		if !doc.Anchors().Has(fragment) {
			t.Errorf("no anchor %q among %q", fragment, doc.Anchors().All())
		}
	}
	if doc.Anchors().Has("a-2") {
		t.Error("a-2 is an anchor")
	}
}

func TestLinksInAGeneratorsContainers(t *testing.T) {
	for text, want := range map[string]string{
		"!!! note\n\n    [a](a)\n\n        [code](x)\n\n    ???+ tip \"T\"\r\n\r\n        [b](b)\n":                                                   "a b",
		"=== \"T\"\n\n\t![a](a)\n\n\t```\n\t[code](x)\n\t```\n":                                                                                       "a",
		"!!! Mind this\n\n    [code](x)\n\nTitle\n===\n\n    [code](x)\n":                                                                             "",
		"<figure markdown=\"span\">\n  ![a](a)\n</figure>\n\n<div>\n[html](x)\n</div>\n":                                                              "a",
		"1. a\n    - b\n      <figure markdown>\n        ![a](a)\n      </figure>\n\n<center>![b](b)</center>\n":                                      "a b",
		"Write:\n\n    <Note>\n    [code](x)\n    </Note>\n\n- ```jsx\n  <Note>\n  [code](x)\n  </Note>\n  ```\n":                                     "",
		"<Note>\n    > ```md\n    > [code](x)\n    > ```\n\n    Use `a\n    [code](x)` and\n    [two\n    lines](a)\n</Note>\n":                       "a",
		"<Note>\n  <Demo source={`\n  [code](x)\n  `}>\n  <script>\n  f[0](x)\n  </script>\n  <CodeBlock />\n  [a](a)</Note>":                         "a",
		"<div markdown=\"1\">\n\n    [code](x)\n</div>\n":                                                                                             "",
		"<Steps>\n\n- ```md\n  [code](x)\n  </Steps>\n  ```\n\n    [a](a)\n</Steps>\n":                                                                "a",
		"<Card title=\"x\" />\n\n    [code](x)\n\n<Card>\nhi\n</Card>\n\n    [code](x)\n\n`</Card>`\n":                                                "",
		"<div>\n  <Tabs>\n    <Tabs>\n    <div>\n      [a](a)\n    </div>\n    </Tabs>\n\n    [b](b)\n  </Tabs>\n</div>\n":                            "a b",
		"<Tab>\n    <CodeSnippet\n      file=\"a\" />\n    <Card on={() => h[0](x)} icon={<I />}\n      code=\"> [code](x)\">[a](a)</Card>\n</Tab>\n": "a",
		"<Steps>\n  <Step\n    title=\"T\">\n    [a](a) `[code](x)`\n\n    [b](b)</Step>\n</Steps>\n":                                                 "a b",
		"<Tab>\n\n[a](a)\n\n      ```md\n      [code](x)\n      ```\n      [b](b)\n</Tab>\n":                                                          "a b",
		"<Tab>\n<CodeBlock>\n[code](x)\n</CodeBlock>\n<pre>\n[code](x)\n</pre>\n<!--\n[comment](x)\n-->\n[a](a)\n</Tab>\n":                            "a",
		"```\n<Tab>\n[code](x)\n</Tab>\n```\n\n<Never>\n[html](x)\n":                                                                                  "",
	} {
		doc := New([]byte(text))
		refs, err := doc.Refs()
		var got []string
		for _, ref := range refs {
			got = append(got, text[ref.Dest.Start:ref.Dest.End])
		}
		if strings.Join(got, " ") != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestCodeSpans(t *testing.T) {
	doc := New([]byte("# `a`\n\n``b ` c`` \\`no `d`\n\n    `code`\n\n<!-- `comment` -->\n"))
	var got []string
	for _, span := range doc.CodeSpans() {
		got = append(got, string(doc.Text[span.Start:span.End]))
	}
	if want := []string{"a", "b ` c", "d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func sameAsPlainParse(t interface{ Fatalf(string, ...any) }, text string) {
	doc := New([]byte(text))
	refs, _ := doc.Refs()
	plain, quick := parse(doc.Text, doc.BodyStart(), everything), doc.structure()
	if plain.err != nil {
		return
	}
	if blocks := parse(doc.Text, doc.BodyStart(), layout); !slices.Equal(blocks.prose, plain.prose) || !slices.Equal(blocks.codeBlocks, plain.codeBlocks) {
		t.Fatalf("%q:\nlayout %+v\nplain %+v", text, blocks, plain)
	}
	if len(refs)+len(plain.refs) > 0 && !reflect.DeepEqual(refs, plain.refs) || !reflect.DeepEqual(quick, plain) {
		t.Fatalf("%q:\nquick %+v\nplain %+v", text, quick, plain)
	}
	for _, ref := range refs {
		if ref.At.Start > ref.Dest.Start || ref.Dest.End > len(doc.Text) {
			t.Fatalf("%q: bad range in %+v", text, ref)
		}
	}
	doc.Anchors().HasBlock("x")
	doc.CodeSpans()
	if fault := doc.Front.Fault("a"); fault != nil && fault.Line < 1 {
		t.Fatalf("%q: a fault without a line", text)
	}
}

func pieces() []string {
	return []string{
		"\n", "\n", "\n\n", " ", "word", "[a](b.md)", "[a](https://x.y)", "[a]( <c d.md>)", "![i](i.png)", "[ref]", "[ref]: r.md", "[ref]: https://x.y",
		"[[note]]", "![[pic.png|9]]", "{{cite: optimal://a}}", "`", "```", "# ", "===", "---", "- ", "> ", "    ", "| a | b |", "|-|-|", "*", "_", "\\",
		`<a href="h.md">`, `<a name="n">`, "<IMG SRC=s.png>", "<div>", "<h2>t</h2>", "<!--", "-->", "[^1]", "[^1]: ", "]", "[", "(", ")", "\r\n", "<b>", "=",
		"\n\n", "\n- ", "\n1. ", "\t", "  ", "~~~", "\n```\n", "\n## T\n", "#", "!", "[[a]]:", "[t](x&amp;y)", "[`c`](d)", "[e]()", "&", "<", "{", "|", ":", "<pre>", "\f",
		"<Tab>", "</Tab>", "<Tab a={", "/>", "<center>", "!!! note\n",
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	documents := rapid.SliceOfN(rapid.SampledFrom(pieces()), 1, 40)
	for seed := range 20_000 {
		sameAsPlainParse(t, strings.Join(documents.Example(seed), ""))
	}
}

// This draws whole lines: markers, then content, with no stray syntax between them.
func TestShortcutsChangeNoBlock(t *testing.T) {
	markers := []string{"", "", "", "", "- ", "* ", "1. ", "> ", ">", "  ", "   ", "    ", "\t", "-\t", "-     ", "+ ", "2) "}
	contents := []string{
		"", "", "", "", "text", "text", "[a](b.md)", "![i](i.png) and [[w|x]]", "`[c](d.md)` [e](f.md#g)", "[[w]]: so", "![[p]]", `\![[p]] \[a](b)`, "[ ] task", "[x](https://a.b/?c&d)",
		"# Title", "## Two words  ", "### `code`", "#1", "#", "```", "````", "```go", "~~~", "---", "===", "-", "***", "| a | b |", "|-|-|", "- | -", "a | [[b|c]]", "[d]: d.md", "[e]: https://e",
		"[d]", "[e]", "[t][e](p.md)", "[^1]", "[^1]: [n](n.md)", "<div>", "<pre>", "</pre>", "<!--", "-->", "`open", "[open", "close](z.md)", "1.", "{#id}",
		"!!! note", `=== "T"`, "<Tab>", "</Tab>", "<div markdown>", "</div>",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		var text strings.Builder
		end := []string{"\n", "\n", "\r\n"}[random.IntN(3)]
		for range 1 + random.IntN(8) {
			for range random.IntN(3) {
				text.WriteString(markers[random.IntN(len(markers))])
			}
			text.WriteString(contents[random.IntN(len(contents))] + end)
		}
		sameAsPlainParse(t, text.String()[:text.Len()-random.IntN(2)*len(end)])
	}
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Join(pieces(), ""))
	f.Add("---\na: [1\n---\n" + strings.Join(pieces(), "\n"))
	f.Fuzz(func(t *testing.T, text string) { sameAsPlainParse(t, text) })
}
