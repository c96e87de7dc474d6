name: nightly dream

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

# One run at a time, so that each continues the trend of the one before.
concurrency:
  group: nightly-dream-${{ github.ref }}

jobs:
  dream:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # the branch with fixes
      pull-requests: write # its pull request
      actions: read # the last dream's artifact
      issues: write # the tracking issue
      security-events: write # the SARIF upload
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # as in the push run, or alerts that need history would open and close daily
          persist-credentials: false
      - uses: ./
        with:
          fail-on: never
          issue: true
          fix: pull-request
          artifact-name: nightly-dream
