package knowledge

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/facts/inventory"
	"github.com/dreamcheck/dreamcheck/internal/facts/role"
	"github.com/dreamcheck/dreamcheck/internal/refs"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// doubtfulPages hold for every link of a page.
func doubtfulPages() []reason {
	return []reason{
		{checks.Info, "in a generated file", func(_ *workspace.Snapshot, l refs.Link) bool { return seemsGenerated(l.From) }},
		{checks.Info, "in a skill that is installed from elsewhere", func(_ *workspace.Snapshot, l refs.Link) bool { return inventory.IsInstalled(l.From) }},
		{checks.Info, "in a folder with a licence of its own", func(s *workspace.Snapshot, l refs.Link) bool {
			return role.IsLicensedApart(s, l.From) && inventory.SkillFolder(l.From) == nil
		}},
		{checks.Info, "in an unpacked or installed release of another project", func(_ *workspace.Snapshot, l refs.Link) bool { return role.IsUnpacked(l.From) }},
		{checks.Info, "in another project's README", func(s *workspace.Snapshot, l refs.Link) bool { return isOthersReadme(s, l.From) }},
		{checks.Info, "in a copy of a web page", func(s *workspace.Snapshot, l refs.Link) bool { return isClipped(l.From) && !isFrontPage(s, l.From) }},
	}
}

// doubtfulLinks are asked of each link.
func doubtfulLinks() []reason {
	return []reason{
		{checks.Info, "in a sample", isInSample},
		{checks.Info, "in a quotation", isInQuotation},
		{checks.Info, "in a saved web page", func(_ *workspace.Snapshot, l refs.Link) bool {
			return l.HTML && l.Target[0] != '.' && isSavedPage(l.From)
		}},
		{checks.Info, "in a copy of the README at the root", isInCopyOfReadme},
		{checks.Info, "it may mean the project that the skill is used in", leavesSkillForCode},
		{checks.Info, "it seems to show what the agent should write", showsOutput},
		{checks.Info, "the link still opens the page that it names", namesItsPage},
		{checks.Info, "in a translation", func(_ *workspace.Snapshot, l refs.Link) bool {
			return l.State == refs.NoSection && role.IsTranslation(l.From)
		}},
		{checks.Info, "the project's own program shows this page", isShownByProgram},
		{checks.Info, "a generator may start from the folder of the pages", isListedFromContent},
		{checks.Info, "Pandoc may start from a folder above", isFoundByPandoc},
		{checks.Info, "the page is marked as planned", isInPlannedPage},
		{checks.Info, "the image is marked as still to come", isImageToCome},
		{checks.Info, "the page has its reader make that folder", isMadeByReader},
		{checks.Info, "the page's code may make that image", isDrawnByCode},
		{checks.Info, "a build may make that page", isMadeByBuild},
		{checks.Info, "the site's build fetches pages from elsewhere", mayBeFetched},
		{checks.Info, "it may mean a checkout beside this one", refs.LeadsBesideRepository},
		{checks.Info, "it may mean the instructions of a workspace that holds this checkout", leadsToOuterInstructions},
		{checks.Info, "the package lists that file, so its build may add it", isAddedToPackage},
		{checks.Info, "a build may add that folder to the skill", isAddedToSkill},
		{checks.Info, "it may be a path on the agent's machine", isMachinePath},
		{checks.Info, "it works if this is one folder of a vault", isInLargerVault},
		{checks.Info, "the site may make anchors that no file shows", hasUnseenAnchors},
	}
}
