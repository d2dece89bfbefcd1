- name: WidgetRetries
  versionedSpecs:
    - {version: "1.1", preRelease: Alpha, default: false}
