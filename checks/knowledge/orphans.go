package knowledge

import (
	"slices"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/facts/nodes"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/facts/searchindex"
	"github.com/dreamcheck/dreamcheck/internal/parallel"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// A folder is a collection, which people browse or a program loads, when at least collectionSize of the
// documents below it are not referred to, and they are most of them.
var collectionSize = config.Threshold{
	Name: "collection-size", Default: 5, Min: 2, Max: 1_000_000,
	Meaning: "how many unreferenced documents make a folder a collection, when they are most of it",
}

// layoutRepeats is in how many folders of one level a name must stand to be part of their layout.
const layoutRepeats = 3

func orphans() *checks.Check {
	return &checks.Check{
		ID:         "orphans",
		Severity:   checks.Warn,
		Summary:    "Documents that nothing links to, cites or lists",
		Manual:     checks.ReadManual(docs, "orphans"),
		Advice:     "Link, route or remove the orphans",
		Minutes:    3,
		Thresholds: []config.Threshold{collectionSize},
		Run:        runOrphans,
	}
}

type fileSet map[*workspace.File]bool

func runOrphans(p *checks.Pass) {
	s := p.Workspace
	p.Documents(func(f *workspace.File) bool { return role.IsCurrent(f) || nodes.Of(s).Locate(f).Node != nil })
	reached := linkTargets(s)
	for _, index := range markdownIndexes(p.Input) {
		for _, f := range index.covered { // a gap in an index is index-drift's finding
			reached[f] = reached[f] || index.listed[f] || p.Config.Level("index-drift", f.Path) != config.Off
		}
	}
	needsLink := parallel.Map(s.Documents(), func(f *workspace.File) bool { return !isReachedByConvention(s, f) })
	var judged, lost []*workspace.File
	for i, f := range s.Documents() {
		if !needsLink[i] {
			continue
		}
		if judged = append(judged, f); !reached[f] && !reached[f.Parent] {
			lost = append(lost, f)
		}
	}
	lost = withoutMentioned(s, lost)
	inCollection := collections(judged, lost, p.Threshold(collectionSize))
	misread := slices.DeleteFunc(slices.Clone(s.Documents()), func(f *workspace.File) bool {
		return !slices.ContainsFunc(refs.Irregular(f), func(l refs.Ref) bool { return l.Note == refs.ReasonEncoding })
	})
	parallel.Each(lost, func(f *workspace.File) {
		switch place := nodes.Of(s).Locate(f); {
		case place.Kind == nodes.Signal && place.Node.IsInbox():
			p.Report(checks.Finding{Path: f.Path, Message: "is in the inbox, and is neither routed to a node nor linked", Group: "files in " + f.Parent.Path + " are unrouted"})
		case slices.ContainsFunc(misread, func(from *workspace.File) bool { return mayNameInOtherEncoding(from, f) }):
			p.Unchecked("documents that a file which is not UTF-8 may link", f.Path)
		case place.Node == nil && inCollection[f]:
			p.Unchecked("documents in collections, of which few are linked", f.Path)
		case place.Node != nil || !isNamedNearby(f) && !isPublishedOrMoved(s, f):
			advise(p, f, checks.Finding{Message: "is not linked, cited or listed anywhere", Group: "documents in " + f.Parent.Path + " are not linked, cited or listed anywhere"})
		}
	})
}

// linkTargets includes folders, since a link to one shows its files. A faulty link that evidently means
// a file counts: that fault is broken-refs' finding.
func linkTargets(s *workspace.Snapshot) fileSet {
	reached := fileSet{}
	sources := repositoryFiles(s, true)
	for i, all := range parallel.Map(sources, refs.Reached) {
		for to := range all {
			if to != sources[i] && to != sources[i].Parent {
				reached[to] = true
			}
		}
	}
	for _, f := range s.Files() {
		if f.IsSymlink() {
			reached[f.Resolve()] = true
		}
	}
	return reached
}

// layoutName is a name at one place in sibling folders, such as sig-*/charter.md.
type layoutName struct {
	above *workspace.File
	name  string
}

// isLayoutName reports whether f's name stands in many folders, so that something looks for it by that name.
func isLayoutName(s *workspace.Snapshot, f *workspace.File) bool {
	return layoutNames(s)[layoutName{f.Parent.Parent, f.Name}] >= layoutRepeats
}

var layoutNames = workspace.Fact(func(s *workspace.Snapshot) map[layoutName]int {
	repeats := map[layoutName]int{}
	for _, f := range s.Documents() {
		repeats[layoutName{f.Parent.Parent, f.Name}]++
	}
	return repeats
})

func isReachedByConvention(s *workspace.Snapshot, f *workspace.File) bool {
	if place := nodes.Of(s).Locate(f); place.Node != nil || place.Kind == nodes.Page {
		if place.Kind == nodes.Signal && place.Node.IsInbox() {
			return isRouted(f, place)
		}
		return place.Kind != nodes.Other && (place.Kind != nodes.Signal || dateInName(f) != "") || role.IsEntryPage(f) || nodes.IsSummary(f) ||
			slices.ContainsFunc(searchindex.Of(s), func(x *searchindex.Index) bool { return x.Has(f) })
	}
	return !role.IsCurrent(f) || role.IsEntryPage(f) || role.IsConventional(f) || isShouted(f) && f.Parent == s.Dir() || f.Name[0] == '_' || isToolInput(s, f) ||
		isLayoutName(s, f) || refs.WikiOf(f) != nil || refs.SiteOf(s, f) != nil
}

// isRouted reports whether an inbox signal names another node, or has a copy in one.
func isRouted(f *workspace.File, place nodes.Place) bool {
	for _, n := range place.Base.Nodes {
		named := slices.ContainsFunc(f.Front().Get("routed_to").Texts(), func(to string) bool { return destination(place.Base, to) == n })
		if n != place.Node && (named || n.Dir.Child("signals").Child(f.Name) != nil) {
			return true
		}
	}
	return false
}

// collections returns the lost documents that have, in their folder or the one above, mostly lost neighbours.
func collections(judged, lost []*workspace.File, size int) fileSet {
	count := func(files []*workspace.File) map[*workspace.File]int {
		below := map[*workspace.File]int{}
		for _, f := range files {
			for dir := f.Parent; dir != nil; dir = dir.Parent {
				below[dir]++
			}
		}
		return below
	}
	all, unreferenced, found := count(judged), count(lost), fileSet{}
	for _, f := range lost {
		for _, dir := range []*workspace.File{f.Parent, f.Parent.Parent} {
			if (dir == f.Parent || dir != nil && dir.Path != ".") && unreferenced[dir] >= size && unreferenced[dir]*2 > all[dir] {
				found[f] = true
			}
		}
	}
	return found
}
