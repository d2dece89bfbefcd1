version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (hash.Hash).Write
        - (net/http.ResponseWriter).Write
  exclusions:
    # Printing, closing and removing are not checked; the writer checks its own.
    presets:
      - std-error-handling
    paths:
      - node_modules
    rules:
      # Tests hold misspelt words on purpose.
      - path: _test\.go
        linters: [misspell, unparam, bodyclose]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
