package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

var (
	// standIn matches template syntax, and what people write in place of a real name.
	standIn = regexp.MustCompile(`[{}<>$*|…]|\.\.\.(?:$|/|\w)|^\[|%[sdv]\b|%\w+%|__[A-Z_]+__|@[A-Z_]+@|` +
		`(?i:(?:^|/)(?:path[/_-]to|abs(?:olute)?/path)(?:[/_-]|$)|(?:^|[/_-])(?:x{3,}|n{3,}|y{3,}|placeholder)(?:$|[/_.-])|(?:^|/)(?:your|insert)[_-])`)
	// usualPage is a name that manuals really have, though it starts as a stand-in does.
	usualPage = regexp.MustCompile(`(?i)your[_-](?:first|own)[_-]|insert[_-][a-z]+\.mdx?$|insert[_-][\w-]+\.(?:sql|py|go|rs|[jt]s)$`)
	// stockWord is a whole destination that only says what belongs there.
	stockWord = regexp.MustCompile(`(?i)^(?:\w|(?:[\w-]*[ _-])?(?:url|uri|link|href|path)s?(?:[ _-]?\d+|[ _-](?:to|here|if|of|for)\b.*|_(?:to|here)_?.*)?|` +
		`coming[ _-]soon|[\w-]+[ _-]goes[ _-]here|链接|連結|リンク|링크|ссылка|enlace|lien|todo|tbd|tba|n/a|none|null|here|text|target|source|src|image|img|file|filename|page|name|anchor|section|ref|destination|foo|bar|baz|\w+url)$`)
	labelledExample = regexp.MustCompile(`(?i)(?:example\**:|e\.g\.,?)[ *]*$`)
	madeUp          = regexp.MustCompile(`\b(?:[Pp]aths|[Ll]inks|[Ff]iles|[Nn]ames)\b[^.\n]{0,30} are (?:only )?(?:illustrative|fictional|fictitious|hypothetical|made up)`)
	variableName    = regexp.MustCompile(`^[A-Z]+(?:_[A-Z]+)*_(?:PAGE|FILE|NAME|HERE)$|^REPLACE_[A-Z_]+(?:\.\w+)?$|(?:^|/)ADD_(?:SCREENSHOT|IMAGE|YOUR)\w*\.(?:png|jpe?g|gif)$|(?:^|/)(?:TOOL|NAME|TOPIC|TITLE|SLUG|ID)\.md$`)
	// namelessFile is a stand-in in any folder.
	namelessFile = regexp.MustCompile(`/(?:filename|foo|baz)\.\w+$`)
	stockFile    = regexp.MustCompile(`(?i)^(?:\./)?(?:file|filename|foo|bar|baz|x|url|link|path|your\w*)\d?\.\w+$`)
)

// isPlaceholder reports whether a path is evidently not meant literally.
func isPlaceholder(target string) bool {
	return standIn.MatchString(target) && standIn.MatchString(usualPage.ReplaceAllString(target, ""))
}

// IsExamplePath reports whether a path in prose or code stands for a path of the reader's choosing.
func IsExamplePath(target string) bool {
	return isPlaceholder(target) || stockFile.MatchString(path.Base(target)) || strings.HasSuffix(target, "-N.md")
}

// isExample is asked only of a link that reaches nothing, so a real file of such a name is still checked.
func (rd reader) isExample(l Ref, target string) bool {
	isPattern := strings.HasPrefix(l.Target, "(?") // the group of a regular expression, after a class
	if isPattern || isPlaceholder(target) || stockWord.MatchString(target) || stockFile.MatchString(target) || variableName.MatchString(target) || rd.isDemonstration(l) || rd.isBareAnchor(l) || rd.doc.InNestedFence(l.At.Start) {
		return true
	}
	if inventory.Of(rd.snapshot).IsForAgents(rd.from) && (rd.isLabelledExample(l) || namelessFile.MatchString(target)) {
		return true
	}
	if !l.HTML && !hasExtension(target) && (rd.isInFormula(l) || bytes.HasPrefix(rd.doc.Text[l.At.Start:], []byte("[](")) && !strings.Contains(target, "/")) {
		return true
	}
	// handlers[name](event) is code that lost its backticks, and @[youtube](id) embeds a video.
	before, _ := utf8.DecodeLastRune(rd.doc.Text[:l.At.Start])
	attached := before < utf8.RuneSelf && (unicode.IsLetter(before) || unicode.IsDigit(before) || before == '@')
	return l.Kind == Link && !l.HTML && attached && !strings.ContainsAny(target, "./")
}

// formulaEnd is the rest of an inline formula. A dollar sign after a space or before a digit is a price's.
var formulaEnd = regexp.MustCompile(`^[^$\n]*[^$\s]\$(?:\D|$)`)

// isInFormula reports whether a link stands between $ and $ on its line, or after a $$ that its paragraph opens.
func (rd reader) isInFormula(l Ref) bool {
	const reach = 1000
	before, after := rd.doc.Text[max(l.At.Start-reach, 0):l.At.Start], rd.doc.Text[l.At.End:min(len(rd.doc.Text), l.At.End+reach)]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	paragraph := before[max(bytes.LastIndex(before, []byte("\n\n")), bytes.LastIndex(before, []byte("\n\r\n")))+1:]
	opens := func(text []byte, mark string) bool { // a dollar sign in backticks is a variable's
		return bytes.Count(text, []byte(mark))%2 == 1 && bytes.IndexByte(text, '`') < 0
	}
	return opens(line, "$") && formulaEnd.Match(after) || opens(paragraph, "$$") && bytes.Contains(after, []byte("$$"))
}

// isLabelledExample reports whether the words just before the link, or its section, say that it is made up.
func (rd reader) isLabelledExample(l Ref) bool {
	const label, reach = 20, 2000
	before := rd.doc.Text[max(l.At.Start-reach, 0):l.At.Start]
	section := before[bytes.LastIndex(before, []byte("\n#"))+1:]
	return labelledExample.Match(before[max(len(before)-label, 0):]) || bytes.Contains(section, []byte(" are ")) && madeUp.Match(section)
}

// isDemonstration reports whether the link's own syntax stands in backticks just before it, as in a guide to that syntax.
func (rd reader) isDemonstration(l Ref) bool {
	const reach = 200
	before := rd.doc.Text[max(l.At.Start-reach, 0):l.At.Start]
	return bytes.Contains(before[bytes.LastIndexByte(before, '\n')+1:], append([]byte("`"), rd.doc.Text[l.At.Start:l.At.End]...))
}

var emptyAnchor = regexp.MustCompile(`^["']?\s+(?:id|name)=[^<>]*></a>`)

// isBareAnchor recognises <a href="x" id="x"></a>, which only gives a heading its id, and has nothing to click.
func (rd reader) isBareAnchor(l Ref) bool {
	const reach = 300
	return l.HTML && emptyAnchor.Match(rd.doc.Text[l.At.End:min(len(rd.doc.Text), l.At.End+reach)])
}

var wrapsImage = regexp.MustCompile(`^(?:\[!\[|(?:<a|href)[^>]*>\s*<img\b)`)

// isBadge recognises the links within a page that exist only to carry an image or a tooltip: those around a badge,
// and those of an all-contributors table.
func (rd reader) isBadge(l Ref) bool {
	const reach = 300
	if l.To != rd.from || rd.doc.Anchors().Like(l.Fragment) != "" {
		return false
	}
	if text := rd.doc.Text[l.At.Start:]; wrapsImage.Match(text[:min(len(text), reach)]) {
		return true
	}
	if !l.HTML {
		return false
	}
	comments := rd.doc.Comments()
	after, _ := slices.BinarySearchFunc(comments, l.At.Start, func(at textfile.Span, offset int) int { return at.Start - offset })
	const linterSwitches = 2 // the generator puts these between the table and its end
	return slices.ContainsFunc(comments[after:min(len(comments), after+linterSwitches+1)], func(at textfile.Span) bool {
		return bytes.Contains(rd.doc.Text[at.Start:at.End], []byte("ALL-CONTRIBUTORS-LIST:END"))
	})
}
