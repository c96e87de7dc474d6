package knowledge

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

var (
	// colonInValue is a line whose plain value has a colon that YAML takes for a key's.
	colonInValue = regexp.MustCompile(`^([\w-]+): +([\pL\pN].*:(?:\s.*\S)?)\s*$`)
	// otherReading is a comment, an escape that its author may have meant, or a second key that slipped onto the line.
	otherReading = regexp.MustCompile(`\s#|\\|\s(?:name|description|title|date|tags|model|tools|author):\s`)
)

// quoteValue returns the fix for a line whose value needs quotes for its colon, if that is the block's only fault.
func quoteValue(doc *markdown.Document, line int, lenient []string) *checks.Fix {
	text := string(doc.Lines().Text(line))
	m := colonInValue.FindStringSubmatchIndex(text)
	if m == nil || otherReading.MatchString(text) || doc.Front.Fault(append(lenient, text[m[2]:m[3]])...) != nil {
		return nil
	}
	value, start := text[m[4]:m[5]], doc.Lines().Start(line)
	quoted := `"` + value + `"`
	if strings.Contains(value, `"`) {
		quoted = "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return checks.Replace(textfile.Span{Start: start + m[4], End: start + m[5]}, quoted)
}
