package knowledge

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/mirror"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/text/overlap"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	duplicatePercent = config.Threshold{Name: "duplicate-percent", Default: 80, Min: 50, Max: 99, Meaning: "the overlap above which two documents are duplicates"}
	duplicateWords   = config.Threshold{Name: "duplicate-words", Default: 20, Min: 3, Max: 100_000, Meaning: "the fewest words that a document needs to be compared"}
)

// namedMembers is how many of a cluster's other files a message names.
const namedMembers = 3

func duplicates() *checks.Check {
	return &checks.Check{
		ID:         "duplicates",
		Severity:   checks.Warn,
		Summary:    "Documents that are copies, or nearly copies, of each other",
		Manual:     checks.ReadManual(docs, "duplicates"),
		Advice:     "Merge the duplicates",
		Minutes:    5,
		Slow:       true,
		Thresholds: []config.Threshold{duplicatePercent, duplicateWords},
		Run:        runDuplicates,
	}
}

func runDuplicates(p *checks.Pass) {
	s := p.Workspace
	// Files outside the scope are compared too, but excluded ones are not.
	files := slices.DeleteFunc(slices.Clone(s.Documents()), func(f *workspace.File) bool {
		return p.Config.Level("duplicates", f.Path) == config.Off || role.IsConventional(f) || isCrossRefCopy(f) ||
			!role.IsCurrent(f) && nodes.Of(s).Locate(f).Node == nil
	})
	texts := parallel.Map(files, func(f *workspace.File) *overlap.Text {
		p.Examine(f.Path)
		return f.Wording()
	})
	clusters := overlap.Clusters(texts, p.Threshold(duplicatePercent), p.Threshold(duplicateWords))
	groups := make([][]*workspace.File, len(clusters))
	for i, cluster := range clusters {
		for _, member := range cluster {
			groups[i] = append(groups[i], files[member])
		}
	}
	copies := mirror.Copies(s, groups)
	for _, group := range groups {
		group = slices.DeleteFunc(group, func(f *workspace.File) bool {
			deliberate := copies[f] != nil || isDraftOrRedirect(f)
			if deliberate {
				p.Unchecked("deliberate copies", f.Path)
			}
			return deliberate
		})
		first := slices.IndexFunc(group, func(f *workspace.File) bool { return p.Wants(f.Path) })
		if len(group) < 2 || first < 0 {
			continue
		}
		group[0], group[first] = group[first], group[0]
		reportCluster(p, group)
	}
}

// reportCluster makes one finding, which names the files that are closest to the first.
func reportCluster(p *checks.Pass, group []*workspace.File) {
	const compared = 50
	finding := checks.Finding{}
	for _, f := range group[1:] {
		finding.Related = append(finding.Related, f.Path)
	}
	others, shares := slices.Clone(group[1:min(len(group), compared)]), map[*workspace.File]int{}
	for _, f := range others {
		shares[f] = overlap.Percent(group[0].Wording(), f.Wording())
	}
	slices.SortStableFunc(others, func(a, b *workspace.File) int { return shares[b] - shares[a] })
	// Copies that were set aside may have been all that joined the rest.
	if shares[others[0]] < p.Threshold(duplicatePercent) && len(group) == 2 {
		return
	}
	var named []string
	for _, f := range others[:min(len(others), namedMembers)] {
		named = append(named, fmt.Sprintf("%d%% overlap with %s", shares[f], f.Path))
	}
	finding.Message = "has " + strings.Join(named, ", ")
	if rest := len(finding.Related) - len(named); rest > 0 {
		finding.Message += fmt.Sprintf(", and %d more files are like these", rest)
	}
	advise(p, group[0], finding)
}

// isDraftOrRedirect recognises the pages of a site that nobody reads.
func isDraftOrRedirect(f *workspace.File) bool {
	return f.Front().Get("draft").IsTrue() || bytes.Contains(f.Text(), []byte(`http-equiv="refresh"`))
}
