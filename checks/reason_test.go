package checks_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

func TestEveryReasonIsDocumented(t *testing.T) {
	source, _ := os.ReadFile("reason.go")
	page, _ := os.ReadFile("../docs/levels.md")
	ids := role.Names()
	for _, m := range regexp.MustCompile(`\sReason = "(.+)"`).FindAllSubmatch(source, -1) {
		ids = append(ids, string(m[1]))
	}
	if len(ids) == len(role.Names()) {
		t.Fatal("reason.go declares no reason")
	}
	for _, id := range ids {
		if !strings.Contains(string(page), "\n| `"+id+"` | ") {
			t.Errorf("docs/levels.md has no row for %s", id)
		}
	}
}
