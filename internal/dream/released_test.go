package dream_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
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
