# Sample data.
sigs:
  - dir: sig-scheduling
    label: scheduling
    name: Scheduling
    mission_statement: Decides when and where each voyage runs, and what happens when one fails.
    contact:
      mailing_list: https://example.com/lists/scheduling
    subprojects:
      - name: planner
      - name: retries
  - dir: sig-cli
    label: cli
    name: CLI
    mission_statement: Looks after `ferryctl`, the command that people use every day.
  - dir: sig-storage
    label: storage
    name: Storage
    mission_statement: Keeps the cargo of a voyage safe between its runs.
