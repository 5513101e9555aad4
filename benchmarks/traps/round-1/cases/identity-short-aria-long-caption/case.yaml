case: Keep a newsletter draft
steps:
  - intent: Type the subject
    data: Rough notes for spring
  - intent: Save the draft
    assert: page contains "Saved"
