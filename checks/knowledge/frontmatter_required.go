package knowledge

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var siblingPercent = config.Threshold{
	Name: "frontmatter-percent", Default: 90, Min: 51, Max: 100,
	Meaning: "the share of a file's siblings that must have frontmatter for its absence to be a finding",
}

// minSiblings is how many siblings must have frontmatter for it to be the folder's custom.
const minSiblings = 4

// requiredKeys returns a file's keys, each with its alternatives joined by "|". A configured kind replaces the built-in keys.
func requiredKeys(p *checks.Pass, f *workspace.File) []string {
	kind := nodes.Of(p.Workspace).Locate(f).Kind
	var byKind, byPath []string
	switch kind {
	case nodes.Context:
		byKind = []string{"type|kind"}
	case nodes.Status:
		byKind = []string{"date|week_of"}
	case nodes.Signal:
		byKind = []string{"title", "genre|signal.genre", "date|authored_at|created_at"}
	case nodes.Page:
		byKind = []string{"slug", "title", "audience"}
	}
	it := inventory.Of(p.Workspace).Item(f)
	for _, rule := range p.Config.Required {
		switch {
		case rule.Kind == "":
			if rule.Paths.Covers(f.Path) {
				byPath = append(byPath, rule.Keys...)
			}
		case rule.Kind == string(kind), it != nil && rule.Kind == it.Kind.String():
			byKind = rule.Keys
		}
	}
	return slices.Concat(byKind, byPath)
}

// reportMissingKeys reports whether the file has required keys at all.
func reportMissingKeys(p *checks.Pass, f *workspace.File, doc *markdown.Document) bool {
	required := requiredKeys(p, f)
	var missing []string
	for _, alternatives := range required {
		keys := strings.Split(alternatives, "|")
		present := func(key string) bool { return !doc.Front.Get(strings.Split(strings.TrimSpace(key), ".")...).IsEmpty() }
		if !slices.ContainsFunc(keys, present) && !slices.Contains(missing, keys[0]) {
			missing = append(missing, keys[0])
		}
	}
	for _, key := range missing {
		finding := checks.Finding{
			Path: f.Path, Line: 1, Key: key, Message: "is missing the required " + key + " field", Group: "files are missing the required " + key + " field",
		}
		if key == "date" && dateInName(f) != "" && !doc.Front.Get("date").Exists() {
			finding.Fix = addKey(doc, "date: "+dateInName(f))
		}
		p.Report(finding)
	}
	return len(required) > 0
}

// addKey puts a line at the end of the block, or makes the block. It keeps the file's line ends.
func addKey(doc *markdown.Document, line string) *checks.Fix {
	eol := "\n"
	if first := doc.Text[:doc.Lines().Start(2)]; bytes.HasSuffix(first, []byte("\r\n")) {
		eol = "\r\n"
	} else if bytes.HasSuffix(first, []byte("\r")) {
		eol = "\r"
	}
	if doc.Front == nil {
		return checks.Replace(textfile.Span{}, "---"+eol+line+eol+"---"+eol)
	}
	// Only a block of plain keys in the first column can take one more.
	first := bytes.TrimLeft(doc.Text[len("---"):], "\r\n")
	if doc.Text[0] != '-' || bytes.ContainsAny(first[:1], " \t{") {
		return nil
	}
	return checks.Replace(textfile.Span{Start: doc.Front.Close, End: doc.Front.Close}, line+eol)
}

// isOrdinary leaves out the files that stand beside a folder's documents without being one of their kind.
func isOrdinary(f *workspace.File) bool {
	return f.IsDocument() && !role.IsEntryPage(f) && !role.IsConventional(f) && f.Name[0] != '_' &&
		!isShouted(f) && role.Of(f) < role.Template
}

// custom counts a folder's documents, and those of them with frontmatter.
type custom struct{ with, all int }

// siblings are the documents of one folder with one extension.
type siblings struct {
	dir       *workspace.File
	extension string
}

func customOf(among siblings) (c custom) {
	for _, f := range among.dir.Children() {
		if isOrdinary(f) && path.Ext(f.Name) == among.extension {
			if c.all++; f.Front() != nil {
				c.with++
			}
		}
	}
	return c
}

// reportMissingBlocks judges the files without frontmatter by their siblings. It passes over nil files.
func reportMissingBlocks(p *checks.Pass, bare []*workspace.File) {
	customs := map[siblings]custom{}
	for _, f := range bare {
		// An agent file answers to its host's rules, which agents/manifest knows.
		if !isOrdinary(f) || !role.IsCurrent(f.Parent) || inventory.Of(p.Workspace).IsForAgents(f) {
			continue
		}
		among := siblings{f.Parent, path.Ext(f.Name)}
		c, known := customs[among]
		if !known {
			c = customOf(among)
			customs[among] = c
		}
		if others := c.all - 1; c.with >= minSiblings && c.with*100 >= others*p.Threshold(siblingPercent) {
			finding := checks.Finding{
				Path: f.Path, Line: 1, Key: "missing",
				Message: fmt.Sprintf("has no frontmatter, but %d of the %d other documents in its folder do", c.with, others),
			}
			if startsLate(f) {
				finding.Message = "has space before its frontmatter, which only some tools accept"
			}
			if mayGoWithout(p.Workspace, f) {
				finding.Lower(checks.Info, checks.LenientHost)
			}
			p.Report(finding)
		}
	}
}

func startsLate(f *workspace.File) bool {
	text := f.Text()
	rest := bytes.TrimLeft(text, " \t\r\n")
	return len(rest) < len(text) && (bytes.HasPrefix(rest, []byte("---")) || bytes.HasPrefix(rest, []byte("+++")))
}

// mayGoWithout reports whether a page's generator needs no block, or reads one that starts late.
func mayGoWithout(s *workspace.Snapshot, f *workspace.File) bool {
	site := refs.SiteOf(s, f)
	return site != nil && (!site.NeedsFrontmatter() || (site.Generator == "Hugo" || site.Generator == "Astro") && startsLate(f))
}
