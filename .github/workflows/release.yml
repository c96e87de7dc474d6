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
      contents: write # the two commits, the tags and the release
      packages: write # the image
    env:
      VERSION: ${{ inputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Check the version
        env:
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        run: |
          [[ $GITHUB_REF == "refs/heads/$DEFAULT_BRANCH" ]] || { echo "::error::Release from the default branch."; exit 1; }
          [[ $VERSION =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]] || { echo "::error::The version must look like v1.2.3."; exit 1; }
          [[ -z $(git tag --list "$VERSION") ]] || { echo "::error::That version is released already."; exit 1; }
          echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}:$VERSION" >>"$GITHUB_ENV"
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go test ./...
      - run: .ci/release "$VERSION" "$RUNNER_TEMP/dist"
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - name: Push the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          docker login "${IMAGE%%/*}" --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx build --platform linux/amd64,linux/arm64 --build-arg "VERSION=$VERSION" --tag "$IMAGE" --push .
      # A new package is private, and a user's job pulls without a login.
      - name: Pull the image as a user would
        run: |
          DOCKER_CONFIG=$(mktemp -d) docker pull "$IMAGE" ||
            { echo "::error::The image is not public. Make it so in the package's settings, and run this workflow again."; exit 1; }
      - name: Tag a commit whose action uses the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          .ci/tag "$VERSION" "$IMAGE"
          gh release create "$VERSION" --verify-tag --generate-notes "$RUNNER_TEMP"/dist/*
