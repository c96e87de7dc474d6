package config_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
)

const schemaPath = "../../../schema/config.schema.json"

func parse(text string) (*config.Config, error) {
	return config.Parse("c.yml", []byte(text), dream.Vocabulary(dream.Suites()))
}

func againstSchema(t *testing.T, text string) error {
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	data, _ := json.Marshal(value)
	return checktest.Validate(t, schemaPath, data)
}

func TestSchemaIsCurrent(t *testing.T) {
	schema, err := dream.Vocabulary(dream.Suites()).Schema()
	if err != nil {
		t.Fatal(err)
	}
	checktest.Golden(t, schemaPath, string(schema))
}

func TestDocumentedExampleIsValidAndHasEveryKey(t *testing.T) {
	page, _ := os.ReadFile("../../../docs/configuration.md")
	_, example, _ := strings.Cut(string(page), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	if _, err := parse(example); err != nil {
		t.Error(err)
	}
	if err := againstSchema(t, example); err != nil {
		t.Error(err)
	}
	var schema struct{ Properties map[string]any }
	data, _ := os.ReadFile(schemaPath)
	if err := json.Unmarshal(data, &schema); err != nil || len(schema.Properties) == 0 {
		t.Fatal("the schema has no keys", err)
	}
	for key := range schema.Properties {
		if !strings.Contains(example, "\n"+key+":") {
			t.Errorf("the documented example lacks %s", key)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"exlude: [a]":                              `c.yml:1: unknown key "exlude"; did you mean "exclude"?`,
		"checks:\n\n  orphan: off":                 `c.yml:3: unknown check "orphan"; did you mean "orphans"?`,
		"checks: {stale: warning}":                 `unknown level "warning"; did you mean "warn"?`,
		"thresholds:\n  stale_days: 9":             `c.yml:2: unknown threshold "stale_days"; did you mean "stale-days"?`,
		"thresholds: {stale-days: 0}":              "stale-days must be a whole number from 1",
		"overrides:\n- paths: [a]":                 `c.yml:2: this entry needs the key "checks"`,
		"frontmatter:\n- required: [a]":            `needs either "kind" or "paths"`,
		"version: 2":                               "not known to this release",
		"- a":                                      "expected a map",
		"checks:\n  stale: off\n  stale: warn":     "c.yml:3: the key stale is given twice",
		"cross-refs: [{match: a, form: b}]":        `did you mean "from"?`,
		"indexes: [{file: a.md, cover: ['*.md']}]": `did you mean "covers"?`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
		if againstSchema(t, text) == nil {
			t.Errorf("%q passes the schema", text)
		}
	}
	for text, want := range map[string]string{
		"indexes: [../../etc/passwd]":                      "not a path inside",
		"cross-refs: [{match: a, from: /etc}]":             "not a path inside",
		"cross-refs: [{match: '(', from: a}]":              "missing closing )",
		"exclude: ['[']":                                   "not a valid glob",
		"exclude: ['" + strings.Repeat("{a,b}", 30) + "']": "limit of 1000",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLevels(t *testing.T) {
	c, err := parse("exclude: [drafts/, '*.gen.md']\nchecks: {stale: error, knowledge: off}\noverrides:\n- {paths: docs, checks: {orphans: info}}\n- {paths: [docs/old/**], checks: {knowledge: warn}}")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range [][3]string{
		{"stale", "a.md", "error"}, {"orphans", "a.md", "off"}, {"orphans", "docs/a.md", "info"}, {"orphans", "docs/old/a.md", "warn"},
		{"stale", "x/drafts/a.md", "off"}, {"stale", "docs/a.gen.md", "off"},
	} {
		if got := c.Level(want[0], want[1]); string(got) != want[2] {
			t.Errorf("%s at %s is %q, want %s", want[0], want[1], got, want[2])
		}
	}
}
