name: dreamcheck

on:
  pull_request:
  merge_group:
  push:
    branches: [$BRANCH]

permissions: {}

# One run per pull request at a time, so that an older run cannot overwrite the comment.
concurrency:
  group: dreamcheck-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  dreamcheck:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: write # the comment
      security-events: write # the SARIF upload
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # file dates and renames come from history
          persist-credentials: false
      - uses: $ACTION
