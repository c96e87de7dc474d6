package knowledge

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// buildScripts hold the Markdown files that a build's programs name: all of them, and those that fetch pages.
type buildScripts struct{ all, fetching []mentions }

var (
	buildName = regexp.MustCompile(`(?i)gen(?:$|[^dt])|build|sync|import|fetch|pull`)
	fetches   = regexp.MustCompile(`raw\.githubusercontent\.com|git clone`)
)

// isMadeByBuild reports whether a missing page is HTML, or a build script names it together with its folder.
func isMadeByBuild(s *workspace.Snapshot, l refs.Link) bool {
	if l.State != refs.Missing || l.Path == "" {
		return false
	}
	dir, name := path.Split(l.Path)
	inFolder := func(named string) bool {
		return named != "" && strings.HasSuffix("/"+dir, "/"+strings.TrimLeft(named, "./"))
	}
	return path.Ext(name) == ".html" || name == strings.ToLower(name) &&
		slices.ContainsFunc(workspace.Memo(s, readBuildScripts).all, func(m mentions) bool { return slices.ContainsFunc(m[name], inFolder) })
}

// mayBeFetched reports whether a missing route stands on a site whose build brings in other repositories' pages.
func mayBeFetched(s *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.Missing && l.Doubtful && l.Kind == markdown.Link && refs.SiteOf(s, l.From) != nil && workspace.Memo(s, readBuildScripts).fetching != nil
}

// isFilledByBuild reports whether a missing section belongs to a site's page that the build fetches text for.
func isFilledByBuild(s *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.NoSection && refs.SiteOf(s, l.To) != nil && !isEntryPage(l.To) &&
		slices.ContainsFunc(workspace.Memo(s, readBuildScripts).fetching, func(m mentions) bool { return m.name(l.To) })
}

// isOwnCode leaves out tests, and other projects' code.
func isOwnCode(s *workspace.Snapshot, f *workspace.File) bool {
	return isCode(f.Name) && !strings.Contains(f.Name, "test") && !role.Of(s, f.Parent).Foreign()
}

func readBuildScripts(s *workspace.Snapshot) (scripts buildScripts) {
	for _, f := range s.Files() {
		if isOwnCode(s, f) && buildName.MatchString(f.Stem()) {
			named := mentionsIn(f)
			if scripts.all = append(scripts.all, named); named != nil && fetches.Match(f.Text()) {
				scripts.fetching = append(scripts.fetching, named)
			}
		}
	}
	return scripts
}

// madeFolders are the last names of the folders that a page's commands make.
type madeFolders map[string]bool

var makesFolder = regexp.MustCompile(`\bmkdir +(?:-\w+ +)*([\w./-]+)`)

func isMadeByReader(_ *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.Missing && path.Ext(l.Path) == "" && workspace.MemoFile(l.From, func(f *workspace.File) madeFolders {
		made := madeFolders{}
		for _, m := range makesFolder.FindAllSubmatch(f.Text(), -1) {
			made[path.Base(string(m[1]))] = true
		}
		return made
	})[path.Base(l.Path)]
}

// drawnImages are the file names that a page's programs have in quotes.
type drawnImages map[string]bool

var quotedImage = regexp.MustCompile(`["'/]([\w.-]+\.(?:png|svg|jpg|gif))["']`)

// isDrawnByCode is for a site, whose build may run the page's code.
func isDrawnByCode(s *workspace.Snapshot, l refs.Link) bool {
	return l.State == refs.Missing && l.Kind == markdown.Image && refs.SiteOf(s, l.From) != nil && workspace.MemoFile(l.From, func(f *workspace.File) drawnImages {
		doc, _ := f.Document()
		drawn := drawnImages{}
		for _, block := range doc.CodeBlocks() {
			if strings.HasPrefix(block.Language, "@") || strings.HasPrefix(block.Language, "{") || slices.Contains([]string{"python", "julia", "r"}, block.Language) {
				for _, m := range quotedImage.FindAllSubmatch(doc.Text[block.Start:block.End], -1) {
					drawn[string(m[1])] = true
				}
			}
		}
		return drawn
	})[path.Base(l.Name())]
}

// isAddedToPackage reports whether the package.json beside a page names a file that only the root has, such as the licence.
func isAddedToPackage(_ *workspace.Snapshot, l refs.Link) bool {
	manifest := l.From.Parent.Child("package.json")
	if l.State != refs.WrongStart || !manifest.IsRegular() {
		return false
	}
	value, _ := manifest.JSON() // what cannot be parsed lists nothing
	return slices.Contains(value.Get("files").Texts(), path.Clean(l.Name()))
}

// isAddedToSkill reports whether a list beside SKILL.md names the folder that the skill lacks.
func isAddedToSkill(s *workspace.Snapshot, l refs.Link) bool {
	skill, folder := inventory.SkillFolder(l.From), path.Dir(l.Path)
	if l.State != refs.Missing || skill == nil || !strings.HasPrefix(folder, skill.Path+"/") || s.Lookup(folder) != nil {
		return false
	}
	return workspace.Memo(s, func(*workspace.Snapshot) *listedFolders { return &listedFolders{} }).Of(skill, func() map[string]bool { return foldersListedIn(skill) })[path.Base(folder)]
}

type listedFolders struct {
	workspace.PerFile[map[string]bool]
}

var folderName = regexp.MustCompile(`[\w.-]+/`)

func foldersListedIn(skill *workspace.File) map[string]bool {
	const longestList = 64 << 10
	names := map[string]bool{}
	for _, f := range skill.Children() {
		if slices.Contains([]string{".yml", ".yaml", ".toml"}, path.Ext(f.Name)) && len(f.Text()) <= longestList {
			for _, name := range folderName.FindAll(f.Text(), -1) {
				names[string(name[:len(name)-1])] = true
			}
		}
	}
	return names
}

// isInSourceOfCopy recognises a page that names a folder above itself as the source of what is generated, and whose
// link works from a folder at the top.
func isInSourceOfCopy(s *workspace.Snapshot, l refs.Link) bool {
	rest, climbs := strings.CutPrefix(l.Name(), "../")
	if l.State != refs.Missing || !climbs || s.Root().Lookup(rest) == nil || refs.Of(s).IsNewlyWritten(l) {
		return false
	}
	const reach = 600
	head := string(l.From.Text()[:min(len(l.From.Text()), reach)])
	for dir := l.From.Parent; strings.Contains(dir.RepoPath(), "/") && strings.Contains(head, "generated"); dir = dir.Parent {
		if strings.Contains(head, dir.RepoPath()+"/`") {
			return true
		}
	}
	return false
}
