name: dreamcheck
description: Finds dead links, rotten agent instructions and stale notes, and reports them on the pull request.
branding:
  icon: moon
  color: purple

inputs:
  path:
    description: Folder to check, relative to the workspace.
    default: .
  fail-on:
    description: "Lowest severity that fails the step: error, warn, info or never."
    default: error
  min-score:
    description: Fail the step when the score is below this number.
    default: "0"
  token:
    description: Token for the comment and the SARIF upload.
    default: ${{ github.token }}
  comment:
    description: Keep one comment on the pull request.
    default: "true"
  upload-sarif:
    description: Upload the findings to code scanning.
    default: "true"
  upload-artifact:
    description: Store the report as an artifact.
    default: "true"
  artifact-name:
    description: Name of the artifact. The default is dream-report, followed by the category.
    default: ""
  report-path:
    description: Where to write the report, relative to the workspace.
    default: .github/quality/dream-report.json
  sarif-path:
    description: Where to write the SARIF file, relative to the workspace.
    default: .github/quality/dreamcheck.sarif

outputs:
  status:
    description: healthy, attention or critical.
  score:
    description: The score from 0 to 100. Empty when there was nothing to read.
  errors:
    description: Number of errors.
  warnings:
    description: Number of warnings.
  new-findings:
    description: Number of findings that the base does not have. Without a base, all of them.
  report-path:
    description: The report file, relative to the workspace.
  sarif-path:
    description: The SARIF file, relative to the workspace.

runs:
  using: docker
  image: Dockerfile
  args: [action]
