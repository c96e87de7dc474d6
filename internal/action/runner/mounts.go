package runner

import (
	"cmp"
	"path"
	"strings"
)

// HostPath turns a path of this step into one that later steps can open. It is false for one that only a container has.
// The runner translates the paths in inputs for a container, and does not translate outputs back.
func (r *Runner) HostPath(name string) (string, bool) {
	if r.getenv("GITHUB_WORKSPACE") != "/github/workspace" || !path.IsAbs(name) {
		return name, true
	}
	// The runner keeps _temp beside RUNNER_WORKSPACE, which is the folder above the workspace and is passed on as it is.
	temp := path.Join(cmp.Or(r.getenv("RUNNER_WORKSPACE"), ".."), "..", "_temp")
	for mount, below := range map[string]string{"/github/runner_temp/": ".", "/github/home/": "_github_home", "/github/workflow/": "_github_workflow"} {
		if rest, ok := strings.CutPrefix(path.Clean(name), mount); ok {
			return path.Join(temp, below, rest), true
		}
	}
	return name, false
}
