package refs

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isAmongWrittenPages reports whether a missing page would stand beside others that people wrote. A build puts its own
// at the top, or in a folder that has at most an index.
func (rd reader) isAmongWrittenPages(l Ref) bool {
	dir := rd.snapshot.Lookup(path.Dir(l.Path))
	return !rd.site.IsContentRoot(dir) && slices.ContainsFunc(dir.Children(), func(f *workspace.File) bool {
		return f.IsDocument() && f.Stem() != "index" && f.Stem() != "README" && f.Stem() != "SUMMARY"
	})
}

var (
	pageScript = regexp.MustCompile(`[\w./-]+\.py\b`)
	// otherPages shows that pages come from more than the scripts' own words.
	otherPages = regexp.MustCompile(`(?m)^INHERIT:|monorepo|multirepo|api-autonav|\*\.(?:md|ipynb|\*)|iterdir|listdir`)
)

// readPageScripts returns the scripts that the gen-files plugin of MkDocs runs, or nil if pages may come from elsewhere.
func readPageScripts(dir *workspace.File, settings []byte) (text []byte) {
	_, plugin, found := bytes.Cut(settings, []byte("gen-files"))
	if !found || otherPages.Match(settings) {
		return nil
	}
	for _, name := range pageScript.FindAll(plugin, maxPageScripts) {
		text = append(text, dir.Lookup(string(name)).Text()...)
	}
	if otherPages.Match(text) {
		return nil
	}
	return bytes.ToLower(text)
}

const maxPageScripts = 8

// isBeyondScripts reports whether no script spells the folder or the file at the top of the content, where a path starts.
func (site *Site) isBeyondScripts(name string) bool {
	for _, root := range site.content {
		if rest, ok := strings.CutPrefix(name, root.Path+"/"); ok && len(site.pageScripts) > 0 {
			top := strings.ToLower(firstName(rest))
			return !bytes.Contains(site.pageScripts, []byte(strings.TrimSuffix(top, path.Ext(top))))
		}
	}
	return false
}
