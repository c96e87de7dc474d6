package role

import (
	"path"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// isTemplateFolder recognises Cookiecutter's folders, the parts that site generators include, what a skill copies into its
// user's project, and a skill that is only shown.
func isTemplateFolder(dir *workspace.File) bool {
	return strings.Contains(dir.Name, "{{") || textfile.IsAmong(dir.Name, "_snippets _include _fragments") ||
		dir.Name == "assets" && dir.Parent.Child("SKILL.md") != nil ||
		dir.Child("SKILL.md") != nil && strings.Contains("/"+dir.Parent.Path+"/", "/examples/")
}

func hasTemplateExtension(f *workspace.File) bool {
	return textfile.IsAmong(strings.ToLower(path.Ext(f.Stem())), ".template .tmpl .tpl .src")
}
