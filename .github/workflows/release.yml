name: Release

on:
  workflow_dispatch:
    inputs:
      version:
        description: The version to release, such as v1.2.3
        required: true

permissions: {}

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write # the tags and the release
      packages: write # the image
    env:
      VERSION: ${{ inputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Check the version
        run: |
          [[ $VERSION =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]] || { echo "::error::The version must look like v1.2.3."; exit 1; }
          [[ -z $(git tag --list "$VERSION") ]] || { echo "::error::That version is released already."; exit 1; }
          echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}:$VERSION" >>"$GITHUB_ENV"
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go test ./...
      - run: .ci/release "$VERSION" "$RUNNER_TEMP/dist"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Push the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          docker login "${IMAGE%%/*}" --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx build --platform linux/amd64,linux/arm64 --build-arg "VERSION=$VERSION" --tag "$IMAGE" --push .
      # The commit is on no branch, so main keeps building from the Dockerfile.
      - name: Tag a commit whose action uses the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git switch --detach
          sed -i "s|^  image: Dockerfile$|  image: docker://$IMAGE|" action.yml
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "Release $VERSION" action.yml
          git tag "$VERSION"
          git push --atomic origin "refs/tags/$VERSION" "+HEAD:refs/tags/${VERSION%%.*}"
          gh release create "$VERSION" --verify-tag --generate-notes "$RUNNER_TEMP"/dist/*
