case: Look at archived threads
steps:
  - intent: Switch over to the Archive tab
    assert: page contains "Archived"
