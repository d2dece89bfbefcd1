# Sample data.
releases:
  - {releaseCycle: "1.2", eoas: 2026-09-09, eol: 2027-03-09}
  - {releaseCycle: "1.1", eoas: 2026-05-06, eol: 2026-11-06}
  - {releaseCycle: "1.0", eoas: 2025-07-14, eol: 2026-01-14}
