package action_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
)

func TestRepositoryTextForgesNoCommand(t *testing.T) {
	w := newWorld(t, clean)
	s := w.pullRequest(func(r *testrepo.Repo) {
		r.Write("a\n::add-mask::x,line=9::\r##[error]b.md", "# T\n[a](<%0A::warning::c ##[error]d.md>) [b]("+fakegithub.Token+".md)\n")
	}).use()
	// As the runner reads it: while paused, only the token counts.
	command := regexp.MustCompile(`^::(?:error|warning|notice) title=dreamcheck[^:]*::[^\r]*$`)
	pausedBy := ""
	for line := range strings.SplitSeq(strings.TrimSpace(s.log), "\n") {
		token, pauses := strings.CutPrefix(line, "::stop-commands::")
		switch {
		case pausedBy != "" && line == "::"+pausedBy+"::":
			pausedBy = ""
		case pausedBy != "":
		case pauses:
			pausedBy = token
		case (strings.Contains(line, "::") || strings.Contains(line, "##[")) && !command.MatchString(line):
			t.Errorf("the runner would read %q", line)
		}
	}
	files, _ := w.gh.Artifacts()[0].Files()
	if published := w.onlyComment().Body + string(w.gh.Analyses()[0].SARIF) + files["dream-report.json"]; strings.Contains(published, fakegithub.Token) || pausedBy != "" {
		t.Error("the token was published, or commands were left paused")
	}
}
