package history

import (
	"path/filepath"
	"regexp"
	"strings"
)

var (
	remoteURL = regexp.MustCompile(`\[remote "(?:origin|upstream)"\][^\[]*?\burl\s*=\s*(\S+)`)
	// hostedAt leaves out the user, who may be a token.
	hostedAt = regexp.MustCompile(`^(?:\w+://)?(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+)(?::\d+/|[:/])([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)
)

// Hosted turns the address of a repository into host/owner/name, or "".
func Hosted(url string) string {
	if m := hostedAt.FindStringSubmatch(url); m != nil {
		return m[1] + "/" + m[2]
	}
	return ""
}

// Remotes returns where origin and upstream are hosted.
func (r *Repo) Remotes() []string {
	var hosted []string
	for _, m := range remoteURL.FindAllSubmatch(readRegular(filepath.Join(r.commonDir, "config")), -1) {
		if name := Hosted(string(m[1])); name != "" {
			hosted = append(hosted, name)
		}
	}
	return hosted
}

// DefaultBranch is what origin said when it was cloned, or else the usual name that the clone has. It may be empty.
func (r *Repo) DefaultBranch() string {
	head := string(readRegular(filepath.Join(r.commonDir, "refs", "remotes", "origin", "HEAD")))
	if branch, ok := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/remotes/origin/"); ok {
		return branch
	}
	for _, name := range []string{"refs/remotes/origin/main", "refs/remotes/origin/master", "refs/heads/main", "refs/heads/master"} {
		if _, ok := r.ref(name); ok {
			return name[strings.LastIndexByte(name, '/')+1:]
		}
	}
	return ""
}
