package action

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/action/github"
	"github.com/dreamcheck/dreamcheck/internal/action/runner"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/ospath"
	"github.com/dreamcheck/dreamcheck/report"
)

const defaultSARIFPath = ".github/quality/dreamcheck.sarif"

// inputs are the step's settings. Each has its default here too, since only a runner reads action.yml.
type inputs struct {
	dream  dream.Options
	gate   report.Gate
	encode func(*report.Report) ([]byte, error)
	// least is the least severity to list. It is zero when the workflow does not say.
	least                                checks.Severity
	token, category, artifactName        string
	base, fromReport                     string
	issue, suggest, fix                  bool
	reportPath, sarifPath                string
	comment, uploadSARIF, uploadArtifact bool
}

func readInputs(r *runner.Runner, workspace string) (inputs, error) {
	var faults []error
	flag := func(name string, fallback bool) bool {
		value, err := r.BoolInput(name, fallback)
		faults = append(faults, err)
		return value
	}
	path := func(name, fallback string) string { return inWorkspace(workspace, r.Input(name, fallback)) }
	source := func(name, fallback string) string {
		if leadsOut(workspace, path(name, fallback)) {
			faults = append(faults, fmt.Errorf("%s names %s, which a symlink leads out of the workspace; if that is meant, name its target", name, r.Input(name, fallback)))
		}
		return path(name, fallback)
	}
	in := inputs{
		dream: dream.Options{
			Dir: source("path", "."), ConfigPath: source("config", ""),
			Checks: []string{r.Input("checks", "")}, Scope: r.Input("scope", "all"), Quick: flag("quick", false),
			MemoryDir: source("memory-dir", ""), ExtensionVersion: r.Input("extension-version", ""),
		},
		token: r.Input("token", ""), category: r.Input("category", ""),
		reportPath: path("report-path", dream.ReportPath), sarifPath: path("sarif-path", defaultSARIFPath),
		base: r.Input("base", ""), fromReport: source("from-report", ""), issue: flag("issue", false),
		comment: flag("comment", true), uploadSARIF: flag("upload-sarif", true), uploadArtifact: flag("upload-artifact", true),
	}
	r.Hide(in.token)
	fix := r.Input("fix", "none")
	if in.suggest, in.fix = flag("suggest", true), fix == "pull-request"; !in.fix && fix != "none" {
		faults = append(faults, fmt.Errorf("fix must be none or pull-request, not %q", fix))
	}
	minScore, err := strconv.Atoi(r.Input("min-score", "0"))
	if err != nil {
		faults = append(faults, fmt.Errorf("min-score must be a whole number, not %q", r.Input("min-score", "")))
	}
	in.gate, err = dream.ParseGate(r.Input("fail-on", "error"), minScore)
	faults = append(faults, err)
	in.least, err = dream.ParseSeverity(r.Input("severity", ""))
	faults = append(faults, err)
	in.encode, err = dream.ParseShape(r.Input("report-shape", "flat"))
	faults = append(faults, err)
	in.artifactName = r.Input("artifact-name", strings.TrimSuffix("dream-report-"+nameSafe(in.category), "-"))
	return in, errors.Join(append(faults, github.CheckArtifactName(in.artifactName))...)
}

func inWorkspace(workspace, name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(workspace, name)
}

// leadsOut reports whether a path that is written as inside the workspace ends outside it. A pull request can turn any
// part of such a path into a symlink.
func leadsOut(workspace, name string) bool {
	root, errRoot := ospath.Real(workspace)
	target, err := ospath.Real(name) // opening a path that is not there says so
	return name != "" && errRoot == nil && err == nil && ospath.Holds(workspace, name) && !ospath.Holds(root, target)
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.]+`)

func nameSafe(text string) string { return unsafeInName.ReplaceAllString(text, "-") }
