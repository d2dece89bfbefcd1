# Sample data.
- name: voyage_retries_total
  subsystem: planner
  help: Number of times that a failed voyage was started again.
  type: Counter
  stabilityLevel: BETA
  labels: [harbor, reason]
- name: queue_wait_seconds
  subsystem: planner
  help: Time between the moment a voyage is due and its start.
  type: Histogram
  stabilityLevel: STABLE
