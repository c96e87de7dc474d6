# dreamcheck needs no configuration. Uncomment what you want; "dreamcheck explain CHECK" describes each check.
version: 1

# Files that no check examines.
# exclude:
#   - drafts/

# error, warn, info or off, for a check or a whole suite.
# checks:
#   orphans: info
#   stale: off

# Folders that nobody keeps true: their dead links are info.
# roles:
#   record: [docs/legacy]
