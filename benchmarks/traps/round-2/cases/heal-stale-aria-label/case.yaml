case: Keep a newsletter draft
steps:
  - intent: Save the draft
    assert: page contains "Newsletter updated"
