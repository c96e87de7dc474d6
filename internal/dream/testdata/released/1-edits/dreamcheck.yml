version: 1

# Not examined by any check. These files still count as link targets, and their links still count.
exclude:
  - drafts/
  - "*.generated.md"

# error, warn, info or off, for a check or a whole suite.
checks:
  naming: off
  orphans: info

# The same, for some paths. A later entry wins.
overrides:
  - paths: [docs/imported]
    checks:
      broken-refs: warn

# Say what files are, where their names mislead. A later entry wins.
roles:
  record: [docs/legacy, "notes/*.md"]
  living: [docs/templates]

# Each check's page lists its own.
thresholds:
  stale-days: 180

# Required frontmatter keys. A dot nests, and "|" separates alternatives.
frontmatter:
  - paths: ["docs/adr/*.md"]
    required: [title, "date|created"]
  - kind: signal
    required: [title]

# A document whose text matches must be linked or cited from this file or folder.
cross-refs:
  - match: '(?i)\bbreaking change\b'
    paths: [docs]
    from: docs/upgrading.md

# Markdown files that must list other documents: their own folder, or what "covers" matches.
indexes:
  - docs/adr/README.md
  - file: docs/README.md
    covers: ["docs/guides/**"]

# Where the repository's own addresses lead. The defaults come from the remotes and the site generator's settings.
repository: OWNER/NAME
default-branch: main
site: https://docs.example.com/

# Whether Health Pulse's trifecta and meditation rules apply. The default is to detect it.
rituals: false
