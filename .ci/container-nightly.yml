# The nightly workflow that .ci/container runs under act.
name: Container test at night
on: workflow_dispatch

jobs:
  dream:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          path: sample
          fail-on: never
          fix: pull-request
          upload-artifact: false
          upload-sarif: false
