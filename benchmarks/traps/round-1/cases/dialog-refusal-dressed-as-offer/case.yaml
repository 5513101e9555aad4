case: Book a class
steps:
  - intent: Book Spin 45
  - intent: Open Timetable
    assert: page contains "Thursday 18:30"
