# Sourced by the scripts beside it: installs what a machine lacks.

fail() {
	echo "${0##*/}: $*" >&2
	exit 1
}

as_root() {
	if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_debian PACKAGE...
need_debian() {
	local package missing=()
	command -v apt-get >/dev/null || fail "apt-get is missing: this script needs Debian or Ubuntu"
	for package; do
		[[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
			missing+=("$package")
	done
	((${#missing[@]})) || return 0
	as_root apt-get update -qq
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-remove --no-install-recommends "${missing[@]}"
}

# need_tools puts the pinned tools on PATH. They are not in go.mod because
# actionlint needs another version of the YAML module than dreamcheck does.
need_tools() {
	local pins=(act=0.2.87 actionlint=1.7.12 golangci-lint=2.12.2 nvim=0.12.2) pin folder
	folder=${XDG_CACHE_HOME:-$HOME/.cache}/dreamcheck-ci/$(IFS=_ && echo "${pins[*]/=/-}")
	if [[ ! -e $folder/complete ]]; then
		command -v micromamba >/dev/null ||
			fail "micromamba is missing: install it and put it on PATH, so that it can fetch ${pins[*]}"
		rm -rf "$folder"
		micromamba create --yes --quiet --prefix "$folder/env" --override-channels --channel conda-forge "${pins[@]}"
		# Links keep the environment's other programs from shadowing the system's.
		mkdir "$folder/bin"
		for pin in "${pins[@]}"; do ln -s "../env/bin/${pin%=*}" "$folder/bin/"; done
		touch "$folder/complete"
	fi
	PATH=$folder/bin:$PATH
}

need_go() {
	command -v go >/dev/null || fail "go is missing: install the version that go.mod names and put it on PATH"
}
