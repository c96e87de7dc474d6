package design

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// maxBanner is the most bytes kept of the update banner.
const maxBanner = 2000

// Summary is all that the design card shows.
type Summary struct {
	// NoPipeline says why the fields up to Counts are empty, as they are in the plugin's own tree.
	NoPipeline string     `json:"noPipeline,omitempty"`
	Stage      string     `json:"stage"`
	Artifacts  []Artifact `json:"artifacts"`
	// Checks are the six that are scored, and Passing counts those that pass.
	Checks     []Row    `json:"checks"`
	Passing    int      `json:"passing"`
	ReadySeeds []string `json:"readySeeds"`
	Counts

	// These are the specification's lines. MCP is empty once it is dismissed.
	FigmaExtract     string `json:"figmaExtract"`
	SkillDiscipline  string `json:"skillDiscipline"`
	HarnessFreshness string `json:"harnessFreshness"`
	MCP              string `json:"mcp,omitempty"`
	// Update is the plugin's own text.
	Update      string       `json:"update,omitempty"`
	SkillLength *SkillLength `json:"skillLength,omitempty"`
	Composition *Composition `json:"composition,omitempty"`
}

// Counts are taken from STATE.md.
type Counts struct {
	Connections int `json:"availableConnections"`
	Blockers    int `json:"openBlockers"`
	MustHaves   int `json:"pendingMustHaves"`
}

// Artifact is a Markdown file at the top of .design.
type Artifact struct {
	Name  string `json:"name"`
	Bytes int    `json:"bytes"`
	// Date is empty where it is unknown.
	Date string `json:"date"`
}

// Row is one scored check.
type Row struct {
	Name string `json:"name"`
	// Result is PASS, WARN or FAIL.
	Result string `json:"result"`
}

// SummaryOf returns the workspace's summary.
func SummaryOf(in checks.Input) *Summary {
	p := pipelineOf(in.Workspace)
	s := &Summary{
		NoPipeline: p.absent, Artifacts: []Artifact{}, Checks: []Row{}, ReadySeeds: []string{},
		FigmaExtract: judgeFigma(in).label, SkillDiscipline: judgeDiscipline(in).label, HarnessFreshness: judgeHarnesses(in).label,
		MCP: registration(p.root),
	}
	banner := p.file("update-available.md").Text()
	s.Update = strings.ToValidUTF8(strings.TrimRight(string(banner[:min(len(banner), maxBanner)]), " \r\n"), "")
	s.SkillLength, _ = measureSkills(in)
	s.Composition, _ = compose(in)
	if p.absent != "" {
		return s
	}
	s.Stage, s.Counts, s.Artifacts = p.stage().text, p.counts(), artifacts(in.Workspace.Local(), p.dir)
	ready := judgeSeeds(in)
	for _, f := range ready.findings {
		s.ReadySeeds = append(s.ReadySeeds, strings.TrimSpace(f.Key))
	}
	s.score("Missing artifacts", judgeArtifacts(in))
	s.score("Token drift", judgeTokens(in))
	s.score("Aged DESIGN-DEBT", judgeDebt(in))
	s.score("State transitions", judgeTransitions(in))
	s.score("Sketch/spike wrap-ups", judgeWrapUps(in))
	s.score("Seed germination", ready)
	return s
}

func (s *Summary) score(name string, v verdict) {
	worst := checks.Info
	for _, f := range v.findings {
		worst = max(worst, f.Severity)
	}
	s.Checks = append(s.Checks, Row{name + v.label, map[checks.Severity]string{checks.Info: "PASS", checks.Warn: "WARN", checks.Error: "FAIL"}[worst]})
	if worst == checks.Info {
		s.Passing++
	}
}

func artifacts(local *workspace.Snapshot, dir *workspace.File) []Artifact {
	files := slices.DeleteFunc(slices.Clone(dir.Children()), func(f *workspace.File) bool { return !f.IsRegular() || path.Ext(f.Name) != ".md" })
	slices.SortFunc(files, func(a, b *workspace.File) int { return strings.Compare(a.Stem(), b.Stem()) })
	all := make([]Artifact, len(files))
	for i, date := range local.Dates(files, time.Time{}) {
		if all[i] = (Artifact{Name: files[i].Name, Bytes: sizeOf(files[i])}); date.Unknown == nil {
			all[i].Date = date.Time.Format(time.DateOnly)
		}
	}
	return all
}
