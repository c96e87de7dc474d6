name: dreamcheck
description: Finds dead links, rotten agent instructions and stale notes, and reports them on the pull request.
branding:
  icon: moon
  color: purple

inputs:
  path:
    description: Folder to check, relative to the workspace.
    default: .
  config:
    description: Configuration file to read instead of .dreamcheck.yml in the checked folder.
    default: ""
  checks:
    description: Check ids or suite names to run, separated by commas. The default is all.
    default: ""
  scope:
    description: "What to report on: all, recent, node:NAME, or a path in the checked folder."
    default: all
  quick:
    description: Leave out the slow checks.
    default: "false"
  severity:
    description: "Lowest severity to list: all, info, warn or error. Unless it is set, everything is listed and info is not uploaded."
    default: ""
  fail-on:
    description: "Lowest severity that fails the step: error, warn, info or never."
    default: error
  min-score:
    description: Fail the step when the score is below this number.
    default: "0"
  token:
    description: Token for the comment, the SARIF upload, the tracking issue, the base commit and earlier artifacts.
    default: ${{ github.token }}
  comment:
    description: Keep one comment on the pull request.
    default: "true"
  suggest:
    description: Offer the fixes of new findings in the diff as review suggestions.
    default: "true"
  fix:
    description: "none, or pull-request to keep one pull request with all fixes. That needs contents: write and pull-requests: write."
    default: none
  upload-sarif:
    description: Upload the findings to code scanning.
    default: "true"
  upload-artifact:
    description: Store the report as an artifact.
    default: "true"
  issue:
    description: Keep one tracking issue, open while the status is not healthy.
    default: "false"
  artifact-name:
    description: Name of the artifact. The default is dream-report, followed by the category.
    default: ""
  category:
    description: Tells several uses of the action on one commit apart. Each gets its own comment, alerts, artifact and issue.
    default: ""
  report-path:
    description: Where to write the report, relative to the workspace.
    default: .github/quality/dream-report.json
  sarif-path:
    description: Where to write the SARIF file, relative to the workspace.
    default: .github/quality/dreamcheck.sarif
  report-shape:
    description: flat, or nested for the Alex extension.
    default: flat
  base:
    description: Revision to compare with, or none. The default is the base of the pull request, merge group or push.
    default: ""
  from-report:
    description: Publish this stored report instead of checking.
    default: ""
  memory-dir:
    description: Chat memory folder to audit, instead of memories in the checked folder.
    default: ""
  extension-version:
    description: Version of the installed Alex extension, for the sync rule.
    default: ""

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
    description: Number of findings that the base, or else the last dream, does not have. With neither, all of them.
  report-path:
    description: The report file, relative to the workspace.
  sarif-path:
    description: The SARIF file, relative to the workspace.

runs:
  using: docker
  image: Dockerfile
  args: [action]
