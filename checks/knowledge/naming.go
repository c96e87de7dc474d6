package knowledge

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var conventionPercent = config.Threshold{
	Name: "convention-percent", Default: 80, Min: 51, Max: 100,
	Meaning: "the share of a folder's names that must join words one way for that to be its convention",
}

// minConvention is how many names must follow a convention for it to be one.
const minConvention = 3

var (
	datedName  = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	separators = regexp.MustCompile(`[ _-]+`)
)

func naming() *checks.Check {
	return &checks.Check{
		ID:         "naming",
		Severity:   checks.Info,
		Summary:    "File names that break the convention of their folder",
		Manual:     checks.ReadManual(docs, "naming"),
		Thresholds: []config.Threshold{conventionPercent},
		Run:        runNaming,
	}
}

// dateInName returns the YYYY-MM-DD that starts a file's name, or "".
func dateInName(f *workspace.File) string {
	date := datedName.FindString(f.Name)
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return ""
	}
	return date
}

// joiner returns the character that a name joins its words with, or "" for a single word or a SHOUTED name.
// A name with spaces may have hyphens too.
var joiner = workspace.ContentFact(func(f *workspace.File) string {
	name, _, _ := strings.Cut(datedName.ReplaceAllString(f.Stem(), ""), ".")
	if name = strings.Trim(name, "_-"); name == strings.ToUpper(name) || role.IsEntryPage(f) || role.IsConventional(f) {
		return ""
	}
	for _, c := range []string{" ", "_", "-"} {
		if strings.Contains(name, c) {
			return c
		}
	}
	return ""
})

func joinerName(c string) string {
	return map[string]string{" ": "spaces", "_": "underscores", "-": "hyphens"}[c]
}

// convention returns the joiner that most of a folder's documents use, or "".
func convention(dir *workspace.File, percent int) string {
	counts, all := map[string]int{}, 0
	for _, f := range dir.Children() {
		if !f.IsDocument() {
			continue
		}
		if c := joiner(f); c != "" {
			counts[c]++
			all++
		}
	}
	for c, n := range counts {
		if n >= minConvention && n*100 >= all*percent {
			return c
		}
	}
	return ""
}

func runNaming(p *checks.Pass) {
	s, conventions := p.Workspace, map[*workspace.File]string{}
	for _, f := range p.Documents(func(f *workspace.File) bool { return role.IsCurrent(f.Parent) }) {
		if _, known := conventions[f.Parent]; !known {
			conventions[f.Parent] = convention(f.Parent, p.Threshold(conventionPercent))
		}
		place := nodes.Of(s).Locate(f)
		stem, fault := f.Stem(), ""
		switch own, usual := joiner(f), conventions[f.Parent]; {
		case place.Node != nil || place.Kind == nodes.Page:
			stem, fault = nodeName(f, place)
		case isLayoutName(s, f):
		// Where names have spaces, a hyphen is a part of a word.
		case own != "" && usual != "" && own != usual && (usual != " " || own == "_"):
			date := dateInName(f)
			stem, fault = date+separators.ReplaceAllString(stem[len(date):], usual), "uses "+joinerName(own)+", but the names in its folder use "+joinerName(usual)
		}
		ext := path.Ext(f.Name)
		if ext != strings.ToLower(ext) {
			fault = cmp.Or(fault, "has an uppercase extension ("+ext+")")
		}
		if fault == "" {
			continue
		}
		finding := checks.Finding{Path: f.Path, Message: fault}
		name := stem + strings.ToLower(ext)
		// The name of a published page or an agent file is its address, which others may rely on.
		isAddress := place.Kind == nodes.Other && (refs.SiteOf(s, f) != nil || refs.WikiOf(f) != nil || isToolInput(s, f))
		if name != f.Name && stem != "" && f.Parent.Child(name) == nil && !isAddress {
			finding.Message += "; it would be " + name
			finding.Fix = &checks.Fix{Rename: path.Join(f.Parent.Path, name)}
		}
		p.Report(finding)
	}
}

// nodeName holds a file to a knowledge base's rules, and returns the stem that it should have.
func nodeName(f *workspace.File, place nodes.Place) (stem, fault string) {
	if role.IsEntryPage(f) || role.IsConventional(f) || nodes.IsSummary(f) {
		return f.Stem(), ""
	}
	stem = strings.Join(strings.FieldsFunc(strings.ToLower(f.Stem()), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '.'
	}), "-")
	switch {
	case strings.Contains(f.Stem(), " "):
		return stem, "uses spaces instead of hyphens"
	case stem != f.Stem():
		return stem, "is not kebab-case"
	case place.Kind == nodes.Signal && dateInName(f) == "":
		return stem, "is a signal, whose name should be YYYY-MM-DD-slug.md"
	}
	return stem, ""
}
