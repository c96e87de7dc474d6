- id: dreamcheck
  name: dreamcheck
  description: Fails when the commit breaks a link, a skill or an agent instruction.
  language: golang
  entry: dreamcheck --staged --base HEAD --quick --severity warn
  # Moving any file can break a document that the commit does not touch.
  pass_filenames: false
  always_run: true
