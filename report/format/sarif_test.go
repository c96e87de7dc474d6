package format_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func TestSARIF(t *testing.T) {
	repo := testrepo.NewGit(t, 1, "-- sub/a:b c#1%é.md --\n# Title\n\nsee [x](y.md)\n-- sub/v.md --\n[x](v[0].md)\n-- clean/a.md --\n")
	var logs [][]byte
	for _, dir := range []string{"sub", "clean"} {
		log, err := format.SARIF(checktest.Run(t, repo.Path(dir)), format.SARIFOptions{Category: "docs"})
		if err != nil {
			t.Fatal(err)
		}
		logs = append(logs, log)
	}
	for _, want := range []string{`"uri": "sub/a%3Ab%20c%231%25%C3%A9.md"`, `"primaryLocationLineHash": "799edeedac47c117:1"`, `"id": "dreamcheck/docs/"`, `v\\[0\\].md`} {
		if !strings.Contains(string(logs[0]), want) {
			t.Errorf("the log lacks %s", want)
		}
	}
	t.Run("OASIS schema", func(t *testing.T) {
		const schema = "../../../shared/reference/sarif-schema-2.1.0.json"
		if _, err := os.Stat(schema); err != nil {
			t.Skip("the OASIS schema is not part of this repository, and is not at " + schema)
		}
		for _, log := range logs {
			if err := checktest.Validate(t, schema, log); err != nil {
				t.Error(err)
			}
		}
	})
}
