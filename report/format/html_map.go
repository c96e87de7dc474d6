package format

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/report"
)

// The map's measures, in its own units.
const (
	mapWidth    = 960
	dotSpacing  = 7
	minCluster  = 96
	labelHeight = 22
	labelLength = 16
	// maxClusters is how many folders get a place of their own. Past it, subfolders join their parents.
	maxClusters = 40
)

// linkMap is the graph, laid out: each folder is a spiral of dots, and the folders stand in rows.
type linkMap struct {
	Width, Height   int
	Links           string // an SVG path
	Dots, Labels    []mark
	Broken, Orphans int
}

type mark struct {
	X, Y       int
	Text, Kind string
}

func drawLinks(r *report.Report) *linkMap {
	if r.Graph == nil || len(r.Graph.Nodes) == 0 {
		return nil
	}
	nodes, kinds := r.Graph.Nodes, map[string]string{}
	for _, f := range r.Findings {
		if f.Check == "broken-refs" {
			kinds[f.Path] = "broken"
		} else if f.Check == "orphans" && kinds[f.Path] == "" {
			kinds[f.Path] = "orphan"
		}
	}
	m := &linkMap{Width: mapWidth, Dots: make([]mark, len(nodes))}
	clusters := clustersOf(nodes)
	folders := slices.Sorted(maps.Keys(clusters))
	slices.SortStableFunc(folders, func(a, b string) int { return len(clusters[b]) - len(clusters[a]) })
	left, top := 0, 0
	for _, folder := range folders {
		members := clusters[folder]
		diameter := 2 * int(dotSpacing*(math.Sqrt(float64(len(members)))+2))
		width := max(diameter, minCluster)
		if left+width > mapWidth {
			left, top = 0, m.Height
		}
		m.Labels = append(m.Labels, mark{X: left + width/2, Y: top + labelHeight - 4, Text: shorten(path.Base(folder), labelLength) + "/"})
		for n, i := range members {
			sin, cos := math.Sincos(float64(n) * math.Pi * (3 - math.Sqrt(5))) // the golden angle spreads dots evenly
			radius := dotSpacing * math.Sqrt(float64(n)+0.5)
			m.Dots[i] = mark{left + width/2 + int(radius*cos), top + labelHeight + diameter/2 + int(radius*sin), nodes[i].Path, kinds[nodes[i].Path]}
		}
		left, m.Height = left+width, max(m.Height, top+labelHeight+diameter)
	}
	var lines strings.Builder
	for i, node := range nodes {
		switch m.Dots[i].Kind {
		case "broken":
			m.Broken++
		case "orphan":
			m.Orphans++
		}
		for _, to := range node.To {
			if to >= 0 && to < len(nodes) { // a stored report may hold anything
				fmt.Fprintf(&lines, "M%d %dL%d %d", m.Dots[i].X, m.Dots[i].Y, m.Dots[to].X, m.Dots[to].Y)
			}
		}
	}
	m.Links = lines.String()
	return m
}

// clustersOf groups the nodes by folder, as deep as maxClusters allows.
func clustersOf(nodes []report.Node) map[string][]int {
	const maxDepth = 3
	for depth := maxDepth; ; depth-- {
		clusters := map[string][]int{}
		for i, node := range nodes {
			parts := strings.Split(path.Dir(node.Path), "/")
			folder := strings.Join(parts[:min(len(parts), depth)], "/")
			clusters[folder] = append(clusters[folder], i)
		}
		if len(clusters) <= maxClusters || depth == 1 {
			return clusters
		}
	}
}
