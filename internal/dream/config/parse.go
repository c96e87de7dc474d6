package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/git/history"
	"github.com/dreamcheck/dreamcheck/internal/text/glob"
	"github.com/dreamcheck/dreamcheck/internal/text/suggest"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

const (
	formatVersion = "1"
	// maxValues bounds the work that aliases can multiply.
	maxValues = 20_000
	maxSize   = yamldoc.MaxSize
)

// Vocabulary is the names that a configuration may use.
type Vocabulary struct {
	// Suites maps each suite's name to its checks' ids.
	Suites     map[string][]string
	Thresholds []Threshold
	Roles      []string
}

// Threshold is a number that a check compares with.
type Threshold struct {
	Name              string
	Default, Min, Max int
	// Meaning completes the sentence "This is ...".
	Meaning string
}

// Names returns the suites and check ids, sorted.
func (v Vocabulary) Names() []string {
	names := slices.Collect(maps.Keys(v.Suites))
	for _, ids := range v.Suites {
		names = append(names, ids...)
	}
	slices.Sort(names)
	return names
}

// CheckName returns an error, with the nearest valid name, unless name is a check's or a suite's.
func (v Vocabulary) CheckName(name string) error {
	if slices.Contains(v.Names(), name) {
		return nil
	}
	nearest := suggest.Nearest(name, v.Names())
	var meant []string
	for _, known := range v.Names() {
		if known == nearest || path.Base(known) == name { // two suites may have a check of one name
			meant = append(meant, strconv.Quote(known))
		}
	}
	return fmt.Errorf("there is no check or suite %q; did you mean %s?", name, strings.Join(meant, " or "))
}

func levels() []string { return []string{"error", "warn", "info", string(Off)} }

// fileKinds are the kinds that required keys can be set for.
func fileKinds() []string {
	return []string{"context", "status", "signal", "wiki", "skill", "instruction", "prompt", "agent"}
}

// parser collects every fault, so that one run shows them all.
type parser struct {
	Vocabulary
	name   string
	faults []error
	values int
}

// Parse reads a configuration. Its errors start with name and the line.
func Parse(name string, raw []byte, known Vocabulary) (*Config, error) {
	if len(raw) > maxSize {
		return nil, fmt.Errorf("%s: it is larger than the limit of 1 MiB", name)
	}
	text := textfile.Decode(raw)
	root, fault := yamldoc.Parse(text)
	if fault != nil {
		return nil, fmt.Errorf("%s:%d: %s", name, fault.Line, fault.Cause)
	}
	p, c := &parser{Vocabulary: known, name: name}, &Config{Thresholds: map[string]int{}}
	p.fields(root, "key", fields{
		"version": func(v yamldoc.Value) {
			if v.Text() != formatVersion {
				p.fail(v, "version %q is not known to this release, which reads version %s", v.Text(), formatVersion)
			}
		},
		"exclude":        func(v yamldoc.Value) { c.exclude = p.paths(v) },
		"checks":         func(v yamldoc.Value) { c.levels = p.levels(v) },
		"overrides":      func(v yamldoc.Value) { c.overrides = each(p, v, p.override) },
		"roles":          func(v yamldoc.Value) { c.roles = p.roles(v) },
		"thresholds":     func(v yamldoc.Value) { p.thresholds(v, c.Thresholds) },
		"frontmatter":    func(v yamldoc.Value) { c.Required = each(p, v, p.required) },
		"cross-refs":     func(v yamldoc.Value) { c.CrossRefs = each(p, v, p.crossRef) },
		"indexes":        func(v yamldoc.Value) { c.Indexes = each(p, v, p.index) },
		"repository":     func(v yamldoc.Value) { c.Repository = p.repository(v) },
		"default-branch": func(v yamldoc.Value) { c.DefaultBranch = p.text(v) },
		"site":           func(v yamldoc.Value) { c.Site = p.address(v) },
		"rituals":        func(v yamldoc.Value) { c.Rituals = new(p.choice(v, "value", []string{"true", "false"}) == "true") },
	})
	const shown = 20
	return c, errors.Join(p.faults[:min(len(p.faults), shown)]...)
}

func (p *parser) fail(at yamldoc.Value, format string, args ...any) {
	p.faults = append(p.faults, fmt.Errorf("%s:%d: %s", p.name, max(at.Line(), 1), fmt.Sprintf(format, args...)))
}

func (p *parser) spend(at yamldoc.Value) bool {
	if p.values++; p.values == maxValues {
		p.fail(at, "it has more than the limit of %d values", maxValues)
	}
	return p.values < maxValues
}

// fields maps the keys of one map to their readers.
type fields map[string]func(yamldoc.Value)

func (p *parser) fields(v yamldoc.Value, what string, readers fields, required ...string) {
	if !v.IsMap() && !v.IsEmpty() {
		p.fail(v, "expected a map of keys here")
		return
	}
	for key, value := range v.Fields() {
		if !p.spend(value) {
			return
		}
		if read := readers[key]; read != nil {
			read(value)
		} else {
			p.fail(value, "unknown %s %q; did you mean %q?", what, key, suggest.Nearest(key, slices.Sorted(maps.Keys(readers))))
		}
	}
	for _, key := range required {
		if !v.Get(key).Exists() {
			p.fail(v, "this entry needs the key %q", key)
		}
	}
}

func each[T any](p *parser, list yamldoc.Value, read func(yamldoc.Value) T) []T {
	var all []T
	for _, item := range list.Items() {
		if !p.spend(item) {
			break
		}
		all = append(all, read(item))
	}
	return all
}

func (p *parser) roles(v yamldoc.Value) (declared []declaredRole) {
	readers := fields{}
	for _, name := range p.Roles {
		readers[name] = func(v yamldoc.Value) { declared = append(declared, declaredRole{name, p.paths(v)}) }
	}
	p.fields(v, "role", readers)
	return declared
}

func (p *parser) text(v yamldoc.Value) string {
	if v.Text() == "" {
		p.fail(v, "expected text here")
	}
	return v.Text()
}

func (p *parser) repository(v yamldoc.Value) string {
	name := cmp.Or(history.Hosted(v.Text()), history.Hosted("github.com/"+v.Text()))
	if name == "" {
		p.fail(v, "%q is not a repository; write OWNER/NAME, or its address", v.Text())
	}
	return name
}

func (p *parser) address(v yamldoc.Value) string {
	if !strings.HasPrefix(v.Text(), "https://") && !strings.HasPrefix(v.Text(), "http://") {
		p.fail(v, "%q is not an address; start it with https://", v.Text())
	}
	return v.Text()
}

func (p *parser) choice(v yamldoc.Value, what string, choices []string) string {
	text := strings.ToLower(v.Text())
	if !slices.Contains(choices, text) {
		p.fail(v, "unknown %s %q; did you mean %q? The choices are %s", what, v.Text(), suggest.Nearest(text, choices), strings.Join(choices, ", "))
	}
	return text
}

func (p *parser) path(v yamldoc.Value) string {
	name := path.Clean(strings.ReplaceAll(p.text(v), `\`, "/"))
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		p.fail(v, "%q is not a path inside the checked folder", v.Text())
	}
	return name
}

func (p *parser) paths(v yamldoc.Value) Paths {
	return each(p, v, func(item yamldoc.Value) glob.Glob {
		pattern := p.text(item)
		// As in .gitignore, a pattern without a folder part matches at any depth.
		if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		g, err := glob.Compile(pattern)
		if strings.HasPrefix(item.Text(), "!") {
			err = errors.New("negation is not supported; use overrides to turn checks back on")
		}
		if err != nil {
			p.fail(item, "%q: %v", item.Text(), err)
		}
		for range g.Len() - 1 { // each alternative costs as a pattern of its own
			p.spend(item)
		}
		return g
	})
}

// levels lets a check's own setting win over its suite's, in either order.
func (p *parser) levels(v yamldoc.Value) map[string]Level {
	set, readers := map[string]Level{}, fields{}
	for _, name := range p.Names() {
		readers[name] = func(value yamldoc.Value) {
			level := Off
			if !strings.EqualFold(value.Text(), "false") { // what YAML 1.1 tools make of off
				level = Level(p.choice(value, "level", levels()))
			}
			for _, id := range p.Suites[name] {
				if !v.Get(id).Exists() {
					set[id] = level
				}
			}
			set[name] = level
		}
	}
	p.fields(v, "check", readers)
	return set
}

func (p *parser) thresholds(v yamldoc.Value, set map[string]int) {
	readers := fields{}
	for _, t := range p.Thresholds {
		readers[t.Name] = func(value yamldoc.Value) {
			n, err := strconv.Atoi(value.Text())
			if err != nil || n < t.Min || n > t.Max {
				p.fail(value, "%s must be a whole number from %d to %d, not %q", t.Name, t.Min, t.Max, value.Text())
			}
			set[t.Name] = n
		}
	}
	p.fields(v, "threshold", readers)
}

func (p *parser) override(v yamldoc.Value) (o override) {
	p.fields(v, "key", fields{
		"paths":  func(v yamldoc.Value) { o.paths = p.paths(v) },
		"checks": func(v yamldoc.Value) { o.levels = p.levels(v) },
	}, "paths", "checks")
	return o
}

func (p *parser) required(v yamldoc.Value) (r RequiredKeys) {
	p.fields(v, "key", fields{
		"kind":     func(v yamldoc.Value) { r.Kind = p.choice(v, "kind", fileKinds()) },
		"paths":    func(v yamldoc.Value) { r.Paths = p.paths(v) },
		"required": func(v yamldoc.Value) { r.Keys = each(p, v, p.text) },
	}, "required")
	if v.IsMap() && v.Get("kind").Exists() == v.Get("paths").Exists() {
		p.fail(v, `this entry needs either "kind" or "paths"`)
	}
	return r
}

func (p *parser) crossRef(v yamldoc.Value) (r CrossRef) {
	p.fields(v, "key", fields{
		"match": func(v yamldoc.Value) {
			var err error
			if r.Match, err = regexp.Compile(p.text(v)); err != nil {
				p.fail(v, "%v", err)
			}
		},
		"paths": func(v yamldoc.Value) { r.Paths = p.paths(v) },
		"from":  func(v yamldoc.Value) { r.From = p.path(v) },
	}, "match", "from")
	return r
}

func (p *parser) index(v yamldoc.Value) (index Index) {
	if v.Text() != "" {
		return Index{File: p.path(v)}
	}
	p.fields(v, "key", fields{
		"file":   func(v yamldoc.Value) { index.File = p.path(v) },
		"covers": func(v yamldoc.Value) { index.Covers = p.paths(v) },
	}, "file")
	return index
}
