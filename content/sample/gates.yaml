# Sample data.
- name: RetryBudgets
  versionedSpecs:
    - {version: "1.1", preRelease: Alpha, default: false}
    - {version: "1.2", preRelease: Beta, default: true}
- name: QuietHours
  versionedSpecs:
    - {version: "1.0", preRelease: Alpha, default: false}
    - {version: "1.1", preRelease: Beta, default: true}
    - {version: "1.2", preRelease: GA, default: true, lockToDefault: true}
