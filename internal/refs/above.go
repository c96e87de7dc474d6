package refs

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	versionBranch    = regexp.MustCompile(`^(?:v?\d+\.[\dx.]+|v\d+)$`)
	fileOfRepository = regexp.MustCompile(`/(?:blob|tree|raw|releases/download)/`)
)

// climb splits a clean path into the levels that it goes up, and the rest.
func climb(name string) (levels int, rest string) {
	for rest = name; strings.HasPrefix(rest, "../"); levels++ {
		rest = rest[len("../"):]
	}
	return levels, rest
}

// AboveRoot returns what a dead link names after it has climbed out of the repository, or "" if it stays inside.
func AboveRoot(l Ref) string {
	levels, rest := climb(path.Join(l.From.Parent.RepoPath(), l.Name()))
	if levels == 0 || l.State != Missing || l.ByName() || l.Target[0] == '/' {
		return ""
	}
	return rest
}

// aboveRoot judges a link that climbs out of the repository. GitHub serves a file at
// /owner/repo/blob/branch/path, so each level reaches something else: a branch, a page, another repository.
func (rd reader) aboveRoot(l Ref, repoPath, target string) Ref {
	levels, rest := climb(repoPath + "/")
	first, _, _ := strings.Cut(rest, "/")
	l.Path = ""
	switch {
	case levels == 1 && (slices.Contains([]string{"main", "master", "develop", "dev", "trunk", "HEAD", "gh-pages"}, first) || strings.HasPrefix(first, "release-")),
		levels == 1 && rd.snapshot.Root().Child(first) == nil && (versionBranch.MatchString(first) || strings.HasSuffix(l.Target, "?raw=true") || strings.HasPrefix(l.Target, "/../")),
		levels == 2 && (first == "" || IsGitHubPage(first)):
		return l.unchecked(reasonGitHubPage)
	case levels > 2 && rd.snapshot.Root().Lookup(rest) == nil && (!hasExtension(target) || fileOfRepository.MatchString(rest)):
		return l.unchecked("links to other repositories")
	}
	l.Note, l.Doubt = "it climbs above the repository's root", MayLieOutside
	switch {
	case !rd.snapshot.InGit():
		l.Note = "it climbs above the checked folder"
	case levels == 1 && rest == first+"/" && IsGitHubPage(first):
		l.Note, l.Doubt = "that page of GitHub needs one more ../", Certain
	case rd.snapshot.Root().Lookup(rest) != nil && rd.snapshot.Root().Lookup(rest) != rd.from: // it has a ../ too many
		l.Doubt = Certain
	}
	return l
}

// IsGitHubPage reports whether a name is that of a page which a forge gives each repository, such as its releases.
func IsGitHubPage(name string) bool {
	return slices.Contains([]string{
		"actions", "activity", "archive", "assets", "blame", "blob", "branches", "codespaces", "commit", "commits", "community", "compare",
		"contribute", "contributors", "deployments", "discussions", "edit", "fork", "forks", "generate", "graphs", "issues",
		"labels", "milestone", "milestones", "network", "new", "packages", "pkgs", "projects", "pull", "pulls", "pulse", "raw",
		"releases", "search", "security", "settings", "stargazers", "subscription", "tags", "tarball", "tree", "watchers", "wiki", "workflows", "zipball",
		"-", "merge_requests", "wikis", "pipelines", "badges",
	}, strings.TrimSuffix(name, ".atom"))
}
