package hermit

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

const (
	schemaName = "knowledge-schema.md"
	noAge      = "—"
	// These three are Hermit's defaults. Its own config.json changes them.
	rawRetentionDays, compiledBudget, workingSetWarn = 14, 2500, 20
)

var (
	compiledDays  = config.Threshold{Name: "hermit-compiled-days", Default: 60, Min: 1, Max: 36500, Meaning: "the age above which a compiled page is stale"}
	compiledLines = config.Threshold{Name: "hermit-compiled-lines", Default: 150, Min: 1, Max: 1_000_000, Meaning: "the most lines that a compiled page should have"}

	comment     = regexp.MustCompile(`(?s)<!--.*?-->`)
	declaration = regexp.MustCompile(`^-[ \t]+(?:\*\*)?([\w-]+)(?:\*\*)?:`)
)

func lintThresholds() []config.Threshold { return []config.Threshold{compiledDays, compiledLines} }

// page is a file that the lint reads.
type page struct {
	file  *workspace.File
	name  string
	front yamldoc.Value
	body  []byte
}

func (p page) text(key string) string { return p.front.Get(key).Text() }

// shelf is raw/ or compiled/, with the schema's section for it.
type shelf struct {
	folder, section string
	pages           []page
	declared        []string
}

func (st *state) readKnowledge() {
	raw, compiled := &shelf{folder: "raw", section: "## Raw Captures"}, &shelf{folder: "compiled", section: "## Work Products"}
	var counts report.Knowledge
	for s, count := range map[*shelf]*int{raw: &counts.Raw, compiled: &counts.Compiled} {
		dir := st.dir.Lookup(s.folder)
		if dir.IsDir() {
			st.Knowledge = &counts
		}
		for f := range dir.Descendants() {
			if !f.IsRegular() || f.Name[0] == '.' {
				continue
			}
			if dir.Child(".archive").Holds(f) {
				counts.Archived++
				continue
			}
			*count++
			if front := frontmatter(f); f.Parent == dir && path.Ext(f.Name) == ".md" && front.Exists() {
				s.pages = append(s.pages, page{f, st.below(f), front, f.Text()[f.Front().End:]})
				st.examine(idLint, st.below(f))
			}
		}
	}
	st.Lint = report.Lint{Knowledge: report.Knowledge{Raw: len(raw.pages), Compiled: len(compiled.pages), Archived: counts.Archived}, Findings: []report.LintFinding{}}
	st.lintSchema(raw, compiled)
	st.lintRaw(raw, compiled)
	st.lintTypes(raw, compiled)
	st.lintCompiled(compiled)
}

func (st *state) lint(kind, name, age, reason string) {
	reason = st.clean(reason)
	st.Lint.Findings = append(st.Lint.Findings, report.LintFinding{Type: kind, File: st.clean(name), Age: age, Reason: reason})
	st.reportBriefly(idLint, name, 0, kind, "("+kind+") "+reason, "has a fault of the kind "+kind)
}

func (st *state) lintSchema(shelves ...*shelf) {
	schema := st.dir.Lookup(schemaName)
	var current *shelf
	for line := range strings.Lines(string(comment.ReplaceAll(schema.Text(), nil))) {
		if strings.HasPrefix(line, "##") {
			current = nil
			if i := slices.IndexFunc(shelves, func(s *shelf) bool { return strings.Join(strings.Fields(line), " ") == s.section }); i >= 0 {
				current = shelves[i]
			}
		} else if m := declaration.FindStringSubmatch(line); m != nil && current != nil {
			current.declared = append(current.declared, m[1])
		}
	}
	switch {
	case st.Lint.Raw+st.Lint.Compiled == 0:
	case schema == nil:
		st.lint("schema-missing", schemaName, noAge, "knowledge-schema.md not found — type declarations not enforced. Run /hatch or create the file.")
	case !declaresAny(shelves):
		st.lint("schema-empty", schemaName, noAge, "knowledge-schema.md has no declared types — add entries under ## Work Products and ## Raw Captures.")
	}
}

func declaresAny(shelves []*shelf) bool {
	return slices.ContainsFunc(shelves, func(s *shelf) bool { return s.declared != nil })
}

// age returns a date's age as the lint shows it, and whether that is over a number of days.
func (st *state) age(p page, date yamldoc.Value, limit int) (string, bool) {
	t := st.time(p.name, date)
	if t.IsZero() {
		return "unknown", false
	}
	return fmt.Sprintf("%dd", *st.daysSince(t)), t.Add(time.Duration(limit) * 24 * time.Hour).Before(st.Now)
}

func (st *state) lintRaw(raw, compiled *shelf) {
	retention := min(st.settings.Get("knowledge", "raw_retention_days").Int(rawRetentionDays), compiledDays.Max)
	for _, p := range raw.pages {
		if slices.ContainsFunc(compiled.pages, func(other page) bool {
			return !strings.HasPrefix(other.file.Name, "review-weekly-") && bytes.Contains(other.body, []byte(p.file.Name))
		}) {
			continue
		}
		if age, past := st.age(p, p.front.Get("created"), retention); past {
			st.lint("stale", p.name, age, fmt.Sprintf("Past retention (>%dd) and unreferenced.", retention))
		} else {
			st.lint("unreferenced", p.name, age, "Possibly unreferenced — no compiled/ body mentions this filename.")
		}
	}
}

func (st *state) lintTypes(shelves ...*shelf) {
	for _, s := range shelves {
		for _, p := range s.pages {
			if kind := p.text("type"); kind != "" && declaresAny(shelves) && !slices.Contains(s.declared, kind) {
				st.lint("undeclared-type", p.name, noAge, fmt.Sprintf("Type `%s` not declared in knowledge-schema.md %s.", kind, s.section))
			}
		}
		for _, kind := range s.declared {
			if !slices.ContainsFunc(s.pages, func(p page) bool { return p.text("type") == kind }) {
				st.Lint.Unused = append(st.Lint.Unused, report.LintFinding{Type: "unused-declaration", File: schemaName, Age: noAge, Reason: fmt.Sprintf("Type `%s` declared in knowledge-schema.md but no %s/ files use it.", st.clean(kind), s.folder)})
			}
		}
	}
}

func (st *state) lintCompiled(compiled *shelf) {
	newest := map[string]page{} // the working set
	for _, p := range compiled.pages {
		if p.text("created") > newest[p.text("type")].text("created") {
			newest[p.text("type")] = p
		}
	}
	if limit := st.settings.Get("knowledge", "working_set_warn").Int(workingSetWarn); len(newest) > limit {
		st.lint("working-set", "compiled/", noAge, fmt.Sprintf("Working set has %d active types (warn threshold: %d).", len(newest), limit))
	}
	budget := st.settings.Get("knowledge", "compiled_budget_chars").Int(compiledBudget)
	for _, p := range compiled.pages {
		kind, tags, days := p.text("type"), tagsOf(p.front), st.Threshold(compiledDays)
		date := p.front.Get("updated")
		if date.IsEmpty() {
			date = p.front.Get("created")
		}
		if age, past := st.age(p, date, days); past && (kind == "topic" || newest[kind].file == p.file) && !slices.Contains(tags, "foundational") {
			st.lint("stale-compiled", p.name, age, fmt.Sprintf("Stale (>%dd, not foundational).", days))
		}
		if kind == "" {
			st.lint("missing-type", p.name, noAge, "No `type` field in frontmatter — won't be grouped at session start.")
		}
		if kind == "topic" && p.text("updated") == "" {
			st.lint("topic-missing-updated", p.name, noAge, "Topic pages are update-in-place — add an `updated` field.")
		}
		body := bytes.ReplaceAll(bytes.TrimLeft(p.body, " \t\r\n"), []byte("\r\n"), []byte("\n"))
		if size := textfile.UTF16Length(body); size > budget && p.text("injection_stub") == "" {
			st.lint("oversized", p.name, noAge, fmt.Sprintf("Body is %d chars (budget: %d). Shorten it, or add an `injection_stub`.", size, budget))
		}
		if lines := bytes.Count(p.file.Text(), []byte("\n")) + 1; lines > st.Threshold(compiledLines) {
			st.lint("line-limit", p.name, noAge, fmt.Sprintf("%d lines (limit: %d).", lines, st.Threshold(compiledLines)))
		}
		variants := slices.DeleteFunc(tags, func(tag string) bool {
			return !slices.Contains([]string{"foundation", "core", "important", "essential", "permanent"}, tag)
		})
		if len(variants) > 0 {
			st.lint("tag-variant", p.name, noAge, fmt.Sprintf("Tag [%s] — did you mean `foundational`?", strings.Join(variants, ", ")))
		}
	}
}
