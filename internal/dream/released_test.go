package dream_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// holds reports whether now has all that stored has. It may have more keys.
func holds(now, stored any) bool {
	switch stored := stored.(type) {
	case map[string]any:
		keys, _ := now.(map[string]any)
		for key, value := range stored {
			if !holds(keys[key], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := now.([]any)
		return slices.EqualFunc(items, stored, holds)
	}
	return reflect.DeepEqual(now, stored)
}

func TestReleasedFilesOpenWhole(t *testing.T) {
	versions, _ := filepath.Glob("testdata/released/*")
	if len(versions) == 0 {
		t.Fatal("there are no released files")
	}
	for _, dir := range versions {
		read := func(name string) []byte {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		if _, err := config.Parse(dir, read("dreamcheck.yml"), dream.Vocabulary(dream.Suites())); err != nil {
			t.Error(err)
		}
		if err := checktest.Validate(t, checktest.ReportSchema(), read("flat.json")); err != nil {
			t.Error(err)
		}
		for _, shape := range []string{"flat", "nested"} {
			r, err := dream.ReadOwnReport(filepath.Join(dir, shape+".json"))
			if err != nil {
				t.Fatal(err)
			}
			encode, _ := dream.ParseShape(shape)
			again, err := encode(r)
			var now, stored any
			if err = errors.Join(err, json.Unmarshal(again, &now), json.Unmarshal(read(shape+".json"), &stored)); err != nil || !holds(now, stored) {
				t.Errorf("%s/%s.json lost something on being read (%v):\n%s", dir, shape, err, again)
			}
			if _, err := format.HTML(r); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestAReleasedDreamGoesOn(t *testing.T) {
	stored, err := dream.ReadOwnReport("testdata/released/1/flat.json")
	if err != nil {
		t.Fatal(err)
	}
	repo := testrepo.NewGit(t, 9, "-- README.md --\n[a](gone.md)\n-- skills/charts/SKILL.md --\nSee assets/dashboard.json for the layout.\n")
	outcome, err := checktest.Open(t, dream.Options{Dir: repo.Dir}).Run()
	if err != nil {
		t.Fatal(err)
	}
	r := outcome.Report
	outcome.CompareDream(stored)
	r.CarryTrend(stored)
	for _, check := range []string{"broken-refs", "agents/manifest", "agents/dead-path"} {
		now := r.Findings[slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Check == check })]
		if !slices.ContainsFunc(stored.Findings, func(f report.Finding) bool { return f.Fingerprint == now.Fingerprint }) {
			t.Errorf("the fingerprint of %s is not the released one", checktest.Lines([]report.Finding{now}))
		}
	}
	if len(r.Trend) != len(stored.Trend)+1 || *r.Score == *stored.Score {
		t.Fatalf("the score is %d and the trend %v", *r.Score, r.Trend)
	}
	page := string(format.Markdown(r, format.MarkdownOptions{}))
	if strings.Contains(page, "/100 (") || !strings.Contains(page, fmt.Sprintf("Trend: █ %d (3 runs", *r.Score)) {
		t.Errorf("two formulas are set against each other in:\n%s", page)
	}
}
