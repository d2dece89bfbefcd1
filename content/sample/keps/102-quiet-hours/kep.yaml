# Sample data.
title: Quiet hours for harbors
kep-number: 102
owning-sig: sig-scheduling
authors: ["@sample-dev-b"]
status: implemented
stage: stable
milestone: {alpha: v1.0, beta: v1.1, stable: v1.2}
feature-gates:
  - name: QuietHours
