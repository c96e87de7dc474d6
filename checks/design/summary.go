package design

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

// maxBanner is the most bytes kept of the update banner.
const maxBanner = 2000

// SummaryOf returns the workspace's summary.
func SummaryOf(in checks.Input) *report.Design {
	p := pipelineOf(in.Workspace)
	s := &report.Design{
		NoPipeline: p.absent, Artifacts: []report.Artifact{}, Checks: []report.DesignRow{}, ReadySeeds: []string{},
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
	s.Stage, s.DesignCounts, s.Artifacts = p.stage().text, p.counts(), artifacts(in.Workspace.Local(), p.dir)
	ready := judgeSeeds(in)
	for _, f := range ready.findings {
		s.ReadySeeds = append(s.ReadySeeds, strings.TrimSpace(f.Key))
	}
	score(s, "Missing artifacts", judgeArtifacts(in))
	score(s, "Token drift", judgeTokens(in))
	score(s, "Aged DESIGN-DEBT", judgeDebt(in))
	score(s, "State transitions", judgeTransitions(in))
	score(s, "Sketch/spike wrap-ups", judgeWrapUps(in))
	score(s, "Seed germination", ready)
	return s
}

func score(s *report.Design, name string, v verdict) {
	worst := checks.Info
	for _, f := range v.findings {
		worst = max(worst, f.Severity)
	}
	s.Checks = append(s.Checks, report.DesignRow{Name: name + v.label, Result: map[checks.Severity]string{checks.Info: "PASS", checks.Warn: "WARN", checks.Error: "FAIL"}[worst]})
	if worst == checks.Info {
		s.Passing++
	}
}

func artifacts(local *workspace.Snapshot, dir *workspace.File) []report.Artifact {
	files := slices.DeleteFunc(slices.Clone(dir.Children()), func(f *workspace.File) bool { return !f.IsRegular() || path.Ext(f.Name) != ".md" })
	slices.SortFunc(files, func(a, b *workspace.File) int { return strings.Compare(a.Stem(), b.Stem()) })
	all := make([]report.Artifact, len(files))
	for i, date := range local.Dates(files, time.Time{}) {
		if all[i] = (report.Artifact{Name: files[i].Name, Bytes: sizeOf(files[i])}); date.Unknown == nil {
			all[i].Date = date.Time.Format(time.DateOnly)
		}
	}
	return all
}
