# The workflow that .ci/container runs under act.
name: Container test
on: pull_request

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: dreamcheck
        uses: ./
        with:
          path: sample
          fail-on: never
      - name: Read the score
        shell: sh
        env:
          SCORE: ${{ steps.dreamcheck.outputs.score }}
        run: echo "score output=[$SCORE]"
