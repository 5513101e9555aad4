case: Find a user
tags: [everyday]
session: ann
steps:
  - intent: Open Users
  - intent: Search for "bob"
    assert: page contains "1 result"
