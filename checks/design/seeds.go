package design

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

const (
	seedsPath = ".design/SEEDS.md"
	// minTriggerWord is the length of the shortest word that counts in a trigger.
	minTriggerWord = 3
)

var entryField = regexp.MustCompile(`^\*\*(\w+)(?:\*\*:|:\*\*)\s*(.*)$`)

func seeds() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/seeds", Severity: checks.Info, Summary: "Dormant seeds whose trigger has come",
		Advice: "Take up the seeds that are ready", Minutes: 5,
	}, judgeSeeds)
}

// entry is a second-level section of SEEDS.md or CYCLES.md.
type entry struct {
	line    int
	heading string
	fields  map[string]string
}

func (p *pipeline) entries(name string) []entry {
	var entries []entry
	doc, err := p.file(name).Document()
	for n := 1; err == nil && n <= doc.Lines().Count(); n++ {
		text := strings.TrimSpace(string(doc.Lines().Text(n)))
		if heading, ok := markdown.CutMarker(text, "##"); ok {
			entries = append(entries, entry{n, heading, map[string]string{}})
		} else if m := entryField.FindStringSubmatch(text); m != nil && entries != nil {
			entries[len(entries)-1].fields[m[1]] = m[2]
		}
	}
	return entries
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func judgeSeeds(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	v := p.start(seedsPath)
	if v.skipped != "" {
		return v
	}
	present := map[string]bool{}
	for _, word := range wordsOf(string(p.file("CYCLES.md").Text()) + " " + p.values()) {
		present[word] = true
	}
	var lastCycle time.Time
	for _, cycle := range p.entries("CYCLES.md") {
		if started, _ := textfile.ParseTime(cycle.fields["Started"], time.UTC); started.After(lastCycle) {
			lastCycle = started
		}
	}
	for _, seed := range p.entries("SEEDS.md") {
		idea, isSeed := strings.CutPrefix(seed.heading, "Seed:")
		words := slices.DeleteFunc(wordsOf(seed.fields["Trigger"]), isFiller)
		ready := len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !present[word] })
		if strings.Contains(strings.ToLower(seed.fields["Trigger"]), "next cycle") {
			planted, dated := textfile.ParseTime(seed.fields["Planted"], time.UTC)
			ready = dated && lastCycle.After(planted)
		}
		if status := seed.fields["Status"]; isSeed && ready && (status == "" || strings.EqualFold(status, "dormant")) {
			v.add(checks.Info, seedsPath, seed.line, idea, "Seed ready: "+strings.TrimSpace(idea))
		}
	}
	return v
}

func isFiller(word string) bool {
	return utf8.RuneCountInString(word) < minTriggerWord ||
		slices.Contains([]string{"when", "the", "and", "add", "once", "after", "next", "start", "with", "for", "our", "are"}, word)
}
