case: Archive a project
steps:
  - intent: Archive the project
    assert: page contains "Project list updated"
