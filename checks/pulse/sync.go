package pulse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const syncManifest = ".github/.sync-manifest.json"

func syncCheck() *checks.Check {
	return &checks.Check{
		ID:       "pulse/sync",
		Severity: checks.Warn,
		Summary:  "Agent files that were last synced from another version, or over a week ago",
		Manual:   checks.ReadManual(docs, "sync"),
		Advice:   "Sync the agent files",
		Minutes:  2,
		Run:      runSync,
	}
}

func runSync(p *checks.Pass) {
	switch state := readSync(p.Input); {
	case !state.exists:
		p.Skip("there is no sync manifest")
	case !p.Examine(syncManifest):
	case state.fault != nil:
		what := "is not valid JSON"
		if state.fault.PastLimit {
			what = "was not read"
		}
		p.Report(checks.Finding{Path: syncManifest, Line: state.fault.Line, Key: "malformed", Message: what + ", so the sync was not judged: " + state.fault.Cause})
	case state.stale != "":
		p.Report(checks.Finding{
			Path: syncManifest, Message: "shows a stale sync: " + state.stale,
			IsPrivate: HasIgnoredVersion(p.Workspace), Public: checks.Public{Message: "shows a stale sync"},
		})
	}
}

type syncState struct {
	exists bool
	fault  *yamldoc.SyntaxError
	// stale says why the sync is stale, if it is.
	stale string
}

func readSync(in checks.Input) syncState {
	s := in.Workspace
	manifest, fault := s.Local().Lookup(syncManifest).JSON()
	state := syncState{exists: manifest.Exists() || fault != nil, fault: fault}
	synced, current := manifest.Get("brainVersion").Text(), cmp.Or(s.Outside().ExtensionVersion, architectureVersion(s))
	stamp := manifest.Get("lastSync").Text()
	switch last, dated := textfile.ParseTime(stamp, time.UTC); {
	case !manifest.Exists():
	case current != "" && synced != current:
		state.stale = fmt.Sprintf("it was made from version %s, and the current one is %s", cmp.Or(synced, "none"), current)
	case stamp == "":
		state.stale = "it has no lastSync"
	case !dated:
		state.stale = "its lastSync " + textfile.DateFault(stamp)
	case in.Now.Sub(last).Abs() > dueDays*24*time.Hour: // unlike a dream's age, this one is not rounded down
		state.stale = "the last was on " + last.UTC().Format(time.DateOnly)
	}
	return state
}

// HasIgnoredVersion reports whether the architecture's version may come from a git-ignored file.
func HasIgnoredVersion(s *workspace.Snapshot) bool {
	return slices.ContainsFunc([]string{".github/brain-version.json", ".github/.alex-brain-version", ".github/config/alex-manifest.json"}, s.IsLocal)
}

func architectureVersion(s *workspace.Snapshot) string {
	github := s.Local().Lookup(".github")
	// A file that cannot be parsed gives way to the next, older one.
	current, _ := github.Lookup("brain-version.json").JSON()
	oldest, _ := github.Lookup("config/alex-manifest.json").JSON()
	plain, _, _ := strings.Cut(strings.TrimSpace(string(github.Lookup(".alex-brain-version").Text())), "\n")
	return cmp.Or(current.Get("version").Text(), strings.TrimSpace(plain), oldest.Get("version").Text())
}
