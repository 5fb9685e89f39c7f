# Both hooks run the ctyck that is on the PATH.
- id: ctyck
  name: ctyck
  description: Check the whole project, and across its files, when a C file or a header has changed.
  entry: ctyck .
  language: system
  files: \.[ch]$
  pass_filenames: false

- id: ctyck-changed
  name: ctyck (changed files)
  description: Check the changed files, and every unit that includes one of them.
  entry: ctyck --affected
  language: system
  files: \.[ch]$
  require_serial: true
