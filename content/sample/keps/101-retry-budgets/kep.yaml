# Sample data.
title: Retry budgets
kep-number: 101
owning-sig: sig-scheduling
participating-sigs: [sig-cli]
authors: ["@sample-dev-a"]
status: implementable
stage: beta
milestone: {alpha: v1.1, beta: v1.2}
feature-gates:
  - name: RetryBudgets
metrics: [planner_voyage_retries_total]
